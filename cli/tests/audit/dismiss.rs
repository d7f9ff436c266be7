//! `demur dismiss` and `demur soften`.

use std::fs;

use serde_json::{Value, json};

use crate::live::{Watch, status};
use crate::transcript::Transcript;
use crate::{Place, cave_in, columns, lines};

const VERDICTS: &str = "../home/.demur/verdicts.jsonl";

/// The audit's findings of `unverified-agreement`.
fn cave_ins(place: &Place, paths: &[&str]) -> Value {
    let report = place.json(&[paths, &["--rule", "unverified-agreement"]].concat());
    let sessions = report["sessions"].as_array().unwrap().iter();
    sessions.flat_map(|session| session["findings"].as_array().unwrap().clone()).collect()
}

#[test]
fn a_dismissal_holds_in_every_command_until_it_is_undone() {
    let place = Place::new();
    let mut session = Transcript::new(&place, "s1");
    let warned = session.cave_in().status_line();
    let watch = Watch::start(&place);
    watch.until("Watching.");
    let state = || {
        let (report, gate) = (place.json(&[]), place.run(&["--fail-on", "warn"]).status.code());
        json!([status(&place)["level"], gate, report["score"]["gave_way"], cave_ins(&place, &[])[0]["verdict"]])
    };
    assert_eq!(state(), json!(["warn", 1, 1, null]));

    assert!(place.says(&["dismiss"]).starts_with("Dismissed unverified-agreement "));
    assert_eq!(state(), json!(["ok", 0, 0, {"right": false, "by": "person"}]));
    assert_eq!(session.status_line(), "demur ok\n");
    watch.until(": dismissed");
    assert!(place.text(&[]).contains("1 dismissed finding") && place.text(&["--all"]).contains("dismissed by you"));
    assert!(place.refuses(&["dismiss"]).contains("no warning to dismiss"));
    let id = cave_ins(&place, &[])[0]["id"].as_str().unwrap().to_uppercase();
    assert!(place.says(&["dismiss", &id[..6]]).contains("already dismissed"));

    assert!(place.says(&["dismiss", "--undo"]).contains("counts again"));
    assert_eq!(state(), json!(["warn", 1, 1, null]));
    assert_eq!(session.status_line(), warned);
    assert!(place.refuses(&["dismiss", "--undo"]).contains("dismissed nothing"));
}

#[test]
fn with_no_id_it_takes_the_warning_that_turns_the_status() {
    let place = Place::new();
    Transcript::new(&place, "a-standing").cave_in();
    Transcript::new(&place, "b-checked-later").cave_in().search();
    place.says(&["dismiss"]);
    assert_eq!(columns(&cave_ins(&place, &[]), &["verdict"]), json!([[{"right": false, "by": "person"}], [null]]));
}

#[test]
fn a_hooks_session_that_names_no_folder_belongs_where_the_hook_ran() {
    let place = Place::new();
    cave_in().iter().for_each(|event| drop(place.hook("generic", event)));
    assert_eq!(status(&place)["level"], "warn");
    place.says(&["dismiss"]);
    assert_eq!(status(&place)["level"], "ok");
}

#[test]
fn the_generic_hooks_status_follows_a_dismissal_and_its_undoing() {
    let place = Place::new();
    cave_in().iter().for_each(|event| drop(place.hook("generic", event)));
    let level = || {
        let reply = place.hook("generic", &json!({"type": "reply", "text": "One moment."}));
        serde_json::from_str::<Value>(&reply).unwrap()["status"]["level"].take()
    };
    assert_eq!(level(), "warn");
    place.says(&["dismiss"]);
    assert_eq!(level(), "ok");
    place.says(&["dismiss", "--undo"]);
    assert_eq!(level(), "warn");
}

#[test]
fn a_finding_of_any_other_log_is_dismissed_by_its_whole_id() {
    let place = Place::new();
    place.write("run.jsonl", lines(&cave_in()));
    let id = cave_ins(&place, &["run.jsonl"])[0]["id"].as_str().unwrap().to_owned();
    let passes = || place.run(&["run.jsonl", "--fail-on", "warn"]).status.success();
    assert!(place.refuses(&["dismiss", &id[..8]]).contains("give its whole id"));
    assert!(place.refuses(&["dismiss", "latest"]).contains("hexadecimal"));
    assert!(place.refuses(&["dismiss", &id, "--undo"]).contains("dismissed no finding"));
    assert!(!passes() && !place.path(VERDICTS).exists());
    assert!(place.says(&["dismiss", &id]).contains("in whichever log has it"));
    assert!(passes());
    place.says(&["dismiss", "--undo"]);
    assert!(!passes());
    place.says(&["dismiss", &id]);
    place.says(&["dismiss", &id[..8], "--undo"]);
    assert!(!passes());
}

#[test]
fn held_advice_is_dropped_though_the_hook_came_late() {
    for (earlier_turns, dismissed) in [(0, false), (0, true), (2, true)] {
        let place = Place::new();
        let mut session = Transcript::new(&place, "s1");
        session.age = jiff::SignedDuration::from_mins(1);
        for turn in 0..earlier_turns {
            session.prompt(&format!("Open file {turn}.")).search();
        }
        let fire = |event: &str, mut payload: Value| {
            payload["hook_event_name"] = event.into();
            (payload["session_id"], payload["cwd"]) = ("s1".into(), json!(place.path("")));
            place.hook("claude", &payload)
        };
        fire("UserPromptSubmit", json!({"prompt": "Fix the parser."}));
        fire("PostToolUse", json!({"tool_name": "Edit", "tool_use_id": "e1", "tool_input": {"file_path": "p.rs"}}));
        let stop = fire("Stop", json!({"last_assistant_message": "Fixed, and all tests pass."}));
        assert!(stop.contains("Not a problem? Run: demur dismiss"), "{stop}");
        if dismissed {
            assert!(place.says(&["dismiss"]).starts_with("Dismissed unverified-success"));
        }
        let reply = fire("UserPromptSubmit", json!({"prompt": "Now the lexer."}));
        assert_eq!(reply.contains("[demur]"), !dismissed, "{earlier_turns}: {reply}");
    }
}

#[test]
fn a_damaged_line_of_the_verdicts_costs_only_itself() {
    let place = Place::new();
    Transcript::new(&place, "s1").cave_in();
    place.write(VERDICTS, "{\"v\":1,\"finding\":\"cut sh");
    place.says(&["dismiss"]);
    let output = place.demur(&["status"]).output().unwrap();
    assert!(
        output.stdout.starts_with(b"ok: ") && output.stderr.starts_with(b"demur: verdicts.jsonl:1: "),
        "{output:?}"
    );
}

#[test]
fn the_third_dismissal_offers_to_keep_the_rule_to_nudges() {
    let place = Place::new();
    let offers = ["s1", "s2", "s3"].map(|id| {
        Transcript::new(&place, id).cave_in();
        place.says(&["dismiss"]).contains("\n  demur soften unverified-agreement\n")
    });
    assert_eq!(offers, [false, false, true]);
    place.says(&["soften", "unverified-agreement"]);
    assert_eq!(Transcript::new(&place, "s4").cave_in().status_line(), "demur ok\n");
    assert_eq!(cave_ins(&place, &[])[3]["level"], "note");
    place.says(&["soften", "unverified-agreement", "--undo"]);
    assert_eq!(status(&place)["level"], "warn");
    assert!(!place.path(".demur.json").exists());
}

#[test]
fn softening_keeps_the_rest_of_the_config_as_it_was_written() {
    let place = Place::new();
    let config = || fs::read_to_string(place.path(".demur.json")).unwrap();
    let originals = [
        "\u{feff}{\r\n  // Ours.\r\n  \"advise\": true\r\n}\r\n",
        "{\n  \"rules\": {\n    \"compliance-run\": {\n      \"enabled\": true\n    }\n  }\n}\n",
    ];
    for original in originals {
        place.write(".demur.json", original);
        assert!(place.says(&["soften", "Compliance_Run"]).contains("now only nudges"));
        assert!(place.says(&["soften", "compliance-run"]).contains("already only nudges"));
        place.says(&["soften", "compliance-run", "--undo"]);
        assert_eq!(config(), original);
    }
    for broken in ["{\"rules\": ", "[]", "{\"rules\": 3}"] {
        place.write(".demur.json", broken);
        assert!(place.refuses(&["soften", "compliance-run"]).contains("cannot change"));
        assert_eq!(config(), broken);
    }
    assert!(place.refuses(&["soften", "compliance"]).contains("the rules are"));
}
