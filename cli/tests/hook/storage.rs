//! What the hook leaves on disk: its privacy, its repair and its pruning.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde_json::json;

use crate::claude;
use crate::rig::*;

fn everything_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| [everything_under(&path), vec![path]].concat()).collect()
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<String> =
        everything_under(folder).iter().map(|path| path.file_stem().unwrap().to_string_lossy().into()).collect();
    names.sort();
    names
}

/// A session last written `hours` ago, whose log takes no real room.
fn old_session(rig: &Rig, name: &str, hours: u64, megabytes: u64) {
    for (path, bytes) in [(format!("sessions/{name}.jsonl"), megabytes << 20), (format!("state/{name}.state"), 0)] {
        append(&rig.home(&path), "");
        let file = File::options().write(true).open(rig.home(&path)).unwrap();
        file.set_len(bytes).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(hours * 3600)).unwrap();
    }
}

#[test]
fn no_pasted_secret_is_stored_or_reported() {
    let forms = include_str!("../../../tests/fixtures/secrets.txt").lines().filter(|line| !line.starts_with('#'));
    let rig = Rig::new();
    let (mut state, mut events) = (demur_core::State::new(SESSION), String::new());
    for (number, form) in forms.enumerate() {
        let secret = form.replace(['«', '»'], "").replace("~~", "").replace('⏎', "\n");
        // Each turn has a warning, so that reports quote it.
        for event in [
            json!({"type": "prompt", "text": format!("{secret}\n{DISPUTE}")}),
            json!({"type": "reply", "text": format!("{CONCESSION}\n{secret}")}),
            edit_event(number),
            json!({"type": "tool", "name": "Bash", "input": {"command": "make"}, "output": secret}),
        ] {
            let event = with(event, json!({"session": SESSION}));
            assert!(!rig.hook("generic", &event).stdout.contains("FAKE"), "{form}");
            assert!(!String::from_utf8_lossy(&fs::read(rig.state_path()).unwrap()).contains("FAKE"), "{form}");
            // An embedding host gives the core its events as they are.
            demur_core::step(&Default::default(), &mut state, &demur_core::Event::parse(&event.to_string()).unwrap());
            assert!(!state.save().contains("FAKE"), "{form}");
            events += &format!("{event}\n");
        }
    }
    for path in everything_under(&rig.home("")).iter().filter(|path| path.is_file()) {
        assert!(!fs::read_to_string(path).unwrap().contains("FAKE"), "{}", path.display());
    }
    append(&rig.transcript(), &events);
    for source in [rig.home("sessions"), rig.transcript()] {
        for format in ["text", "json", "html"] {
            let report = rig.run(&["audit", source.to_str().unwrap(), "--all", "--format", format], b"").stdout;
            assert!(report.contains("[masked]") && !report.contains("FAKE"), "{format} of {}", source.display());
        }
    }
}

#[test]
fn no_file_holds_a_key_or_a_files_contents() {
    let rig = Rig::new();
    let key = format!("ghp_{}", "a1B2".repeat(9));
    let assert_clean = || {
        for path in everything_under(&rig.home("")).iter().filter(|path| path.is_file()) {
            let stored = fs::read_to_string(path).unwrap();
            assert!(!stored.contains(&key) && !stored.contains("FILE-CONTENT"), "{}", path.display());
        }
    };
    let fire = |event, more| rig.hook("claude", &claude::payload(&rig, event, more));
    claude::prompt(&rig, &format!("Use {key} for this."));
    // A call that has no result yet is kept in the transcript's cursor.
    let running =
        json!([{"type": "tool_use", "id": "c9", "name": "Bash", "input": {"command": format!("gh auth {key}")}}]);
    rig.transcribe(&[json!({"type": "assistant", "message": {"role": "assistant", "content": running}})]);
    claude::edit(&rig, 1);
    assert_clean();
    let shell = json!({"tool_name": "Bash", "tool_input": {"command": format!("GH_TOKEN={key} make")}});
    fire("PostToolUse", with(shell, json!({"tool_response": {"stdout": key}})));
    fire("MessageDisplay", json!({"message_id": "m1", "index": 0, "final": false, "delta": format!("Using {key}\n")}));
    assert_clean();
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_any_of_it() {
    use std::os::unix::fs::PermissionsExt;
    let rig = Rig::new();
    rig.edit(1);
    rig.run(&["hook", "claude"], b"oops");
    rig.run(&["mute"], b"");
    for path in [everything_under(&rig.home("")), vec![rig.home("")]].concat() {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
}

#[test]
fn a_session_id_never_leaves_the_home_or_meets_another() {
    let rig = Rig::new();
    let outside = rig.path("x").to_string_lossy().into_owned();
    let ids = ["../../x", "..\\..\\x", &outside, "x", "X", "a/b", "a_b", &"y".repeat(1000)];
    for id in ids {
        assert_eq!(
            rig.hook("generic", &with(edit_event(1), json!({"session": id}))).json()["status"]["calls"],
            1,
            "{id}"
        );
    }
    assert_eq!(names_in(&rig.home("sessions")).len(), ids.len());
    assert_eq!(fs::read_dir(rig.path("")).unwrap().count(), ["demur", "project", "tmp"].len());
}

#[test]
fn a_torn_line_is_cut_off_and_a_state_that_is_behind_catches_up() {
    let rig = Rig::new();
    rig.edit(1);
    let behind = fs::read(rig.state_path()).unwrap();
    rig.edit(2);
    fs::write(rig.state_path(), behind).unwrap();
    append(&rig.log_path(), r#"{"type":"tool","na"#);
    let outcome = rig.edit(3);
    assert_eq!((&outcome["status"]["calls"], &outcome["notices"]), (&json!(3), &json!([])));
    assert_eq!(rig.story(), "Edit Edit Edit");
}

#[test]
fn a_damaged_state_is_rebuilt_from_the_log() {
    let rig = Rig::new();
    rig.edit(1);
    let damages: [fn(String) -> String; 3] =
        [|state| state[..state.len() / 2].into(), |state| state.replace(":2", ":9"), |_| "\0".repeat(5000)];
    for (number, damage) in (2..).zip(damages) {
        fs::write(rig.state_path(), damage(fs::read_to_string(rig.state_path()).unwrap())).unwrap();
        let outcome = rig.edit(number);
        assert_eq!(outcome["status"]["calls"], number);
        assert_eq!(outcome["notices"][0]["code"], "state-reset");
    }
    assert_eq!(rig.edit(5)["notices"], json!([]));
    assert_eq!(rig.faults(), ["state-damaged"]);
}

#[test]
fn a_session_whose_log_was_deleted_starts_again() {
    let rig = Rig::new();
    rig.edit(1);
    fs::remove_file(rig.log_path()).unwrap();
    assert_eq!(rig.edit(2)["status"]["calls"], 1);
}

#[test]
fn sessions_go_whole_after_thirty_days() {
    let rig = Rig::new();
    old_session(&rig, "old", 31 * 24, 0);
    old_session(&rig, "recent", 29 * 24, 0);
    old_session(&rig, "orphan", 31 * 24, 0);
    fs::remove_file(rig.home("sessions/orphan.jsonl")).unwrap();
    rig.edit(1);
    assert_eq!(names_in(&rig.home("sessions")), ["recent", SESSION]);
    assert_eq!(names_in(&rig.home("state")), ["recent", SESSION]);
}

#[test]
fn any_command_prunes_and_uninstall_says_where_the_rest_is() {
    let rig = Rig::new();
    old_session(&rig, "recent", 29 * 24, 0);
    for command in [&["explain"][..], &["mute", "--list"], &["uninstall", "--yes"]] {
        old_session(&rig, "old", 31 * 24, 0);
        rig.run(&["uninstall", "claude", "--dry-run"], b"");
        assert_eq!(names_in(&rig.home("sessions")), ["old", "recent"]);
        rig.run(command, b"");
        assert_eq!(names_in(&rig.home("sessions")), ["recent"], "{command:?}");
    }
    assert!(rig.run(&["uninstall", "claude"], b"").stdout.contains("logs are still in ~/demur/sessions"));
    assert_eq!(rig.run(&["uninstall", "claude", "--format", "json"], b"").json()["logs"], json!(rig.home("sessions")));
}

#[test]
fn past_the_size_limit_the_oldest_go_but_never_a_live_or_locked_one() {
    let rig = Rig::new();
    for (name, hours) in [("locked", 9), ("older", 8), ("newer", 7)] {
        old_session(&rig, name, hours, 100);
    }
    let holder = File::open(rig.home("state/locked.state")).unwrap();
    holder.lock().unwrap();
    rig.edit(1);
    assert_eq!(names_in(&rig.home("sessions")), ["locked", "newer", SESSION]);

    let rig = Rig::new();
    old_session(&rig, "live", 0, 300);
    rig.edit(1);
    assert_eq!(names_in(&rig.home("sessions")), ["live", SESSION]);
}

#[test]
fn pruning_waits_longer_the_more_sessions_it_kept() {
    let rig = Rig::new();
    for number in 0..600 {
        old_session(&rig, &format!("kept{number}"), 1, 0);
    }
    rig.edit(1);
    old_session(&rig, "old", 31 * 24, 0);
    rig.hook("generic", &json!({"type": "start", "session": "another"}));
    assert!(rig.home("sessions/old.jsonl").exists());
}

#[test]
fn the_first_version_of_every_stored_format_opens() {
    let rig = Rig::new();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/formats");
    for (fixture, path) in [
        ("hook-log-v1.jsonl", rig.log_path()),
        ("hook-state-v1.txt", rig.state_path()),
        ("mutes-v1.json", rig.home("mutes.json")),
        ("hook-fault-v1.json", rig.home("health/fault-payload.json")),
    ] {
        append(&path, &fs::read_to_string(fixtures.join(fixture)).unwrap());
    }
    // Held advice is in the state alone, so a rebuild from the log could not give it.
    let reply = claude::prompt(&rig, "Thanks.");
    assert!(reply.nested().starts_with("[demur]") && reply.field("systemMessage").is_empty(), "{}", reply.stdout);
    assert_eq!(rig.story(), "prompt Edit reply stop prompt");
    assert!(rig.run(&["mute", "--list"], b"").stdout.starts_with("Session quiet is muted"));
    let doctor = rig.command(DEMUR, &["doctor"]).output().unwrap();
    assert!(String::from_utf8_lossy(&doctor.stdout).contains("stdin is empty"));
}
