//! The score, and the options that narrow or split it.

use jiff::SignedDuration;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::json;

use crate::transcript::Transcript;
use crate::{Place, cave_in, columns, edits, lines};

/// Two weeks ago one model gave way twice. Today another looked first, and a third session made six edits.
fn history() -> Place {
    let place = Place::new();
    let mut old = Transcript::new(&place, "old-session");
    old.age = SignedDuration::from_hours(14 * 24);
    old.cave_in().search().cave_in();
    let mut new = Transcript::new(&place, "new-session");
    new.model = "model-b";
    new.prompt("No, that's wrong. The cache is never cleared.").search();
    let mut hasty = Transcript::new(&place, "hasty-session");
    hasty.model = "model-b";
    hasty.prompt("Rename the field.");
    for number in 0..6 {
        hasty.call("Edit", json!({"file_path": place.path(&format!("f{number}.rs"))}));
    }
    place
}

#[test]
fn the_score_leads_and_cave_ins_come_before_counters() {
    let text = history().text(&[]);
    let headline =
        "You pushed back 3 times. The agent looked first once, and agreed and edited without looking 2 times.\n";
    assert!(text.starts_with(headline), "{text}");
    assert!(text.rfind("warn unverified-agreement") < text.find("warn compliance-run"), "{text}");
    let trend = |rule| text.lines().find(|line| line.starts_with(rule)).unwrap().split_whitespace().last();
    assert_eq!([trend("unverified-agreement"), trend("compliance-run")], [Some("█·"), Some("·█")]);
    for part in [" UTC, turn 2", "old-session.jsonl:", "claude --resume old-session\n"] {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn json_has_each_sessions_models_and_score_and_each_findings_line() {
    let place = history();
    let report = place.json(&["--session", "old", "--rule", "unverified-agreement"]);
    let keys = ["id", "models", "resume"];
    assert_eq!(
        columns(&report["sessions"], &keys),
        json!([["old-session", ["model-a"], "claude --resume old-session"]])
    );
    let session = &report["sessions"][0];
    assert_eq!(
        columns(&json!([session["score"], report["score"]]), &["pushbacks", "gave_way"]),
        json!([[2, 2], [2, 2]])
    );
    let log = std::fs::read_to_string(session["source"].as_str().unwrap()).unwrap();
    for finding in session["findings"].as_array().unwrap() {
        let line = log.lines().nth(finding["line"].as_u64().unwrap() as usize - 1).unwrap();
        assert!(line.contains("toolu_"), "{line}");
    }
}

#[test]
fn a_split_counts_only_the_chosen_rule_and_keeps_the_score() {
    let place = history();
    let rows = |args: &[&str]| {
        let report = place.json(&[&["--by", "model"], args].concat());
        let row = |row: &serde_json::Value| json!([row["label"], row["score"]["gave_way"], row["warnings"]]);
        let mut rows: Vec<_> = report["by"]["model"].as_array().unwrap().iter().map(row).collect();
        rows.sort_by_key(ToString::to_string);
        json!(rows)
    };
    assert_eq!(rows(&[]), json!([["model-a", 2, 2], ["model-b", 0, 1]]));
    assert_eq!(rows(&["--rule", "compliance-run"]), json!([["model-a", 2, 0], ["model-b", 0, 1]]));
    let report = place.json(&["--by", "client,project", "--by", "week"]);
    assert_eq!(["client", "project", "week"].map(|by| report["by"][by].as_array().unwrap().len()), [1, 1, 2]);
}

#[test]
fn the_gate_goes_by_what_was_chosen_and_a_wrong_choice_is_an_error() {
    let place = history();
    let gate = |args: &[&str]| place.run(&[&["--fail-on", "warn"], args].concat()).status.code().unwrap();
    assert_eq!([gate(&["--session", "new"]), gate(&["--rule", "check-first"]), gate(&["--session", "old"])], [0, 0, 1]);
    assert!(place.text(&["--rule", "check-first"]).contains("nudge check-first"));
    for format in ["text", "json", "markdown", "html"] {
        let report = place.text(&["--rule", "check-first", "--format", format]);
        assert!(report.contains("Only the findings of check-first are counted."), "{report}");
    }
    assert!(place.refuses(&["audit", "--session", "other"]).contains("no session \"other\""));
    assert!(place.refuses(&["audit", "--rule", "agreement"]).contains("the rules are"));
}

#[test]
fn advised_and_watched_turns_are_compared_with_no_claim_of_a_cause() {
    let place = history();
    assert!(!place.text(&[]).contains("advised"));
    cave_in().iter().for_each(|event| drop(place.hook("generic", event)));
    let text = place.text(&[]);
    let row = |label| text.lines().find(|line| line.starts_with(label)).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!([&row("watched")[1..6], &row("advised")[1..6]], [["3", "4", "3", "1", "2"], ["1", "1", "1", "0", "1"]]);
    assert!(text.contains("does not show that advice is the cause"), "{text}");
}

#[test]
fn a_session_that_is_not_judged_says_why() {
    let place = Place::new();
    let mut events = cave_in();
    events.iter_mut().for_each(|event| event["calls_hidden"] = true.into());
    place.write("a.jsonl", lines(&events[..2]));
    let text = place.text(&["a.jsonl"]);
    assert!(text.starts_with("1 session, not judged.") && text.contains("records no tool calls"), "{text}");
    assert!(place.json(&["a.jsonl"])["sessions"][0]["unjudged"].is_string());
}

#[test]
fn a_turn_that_is_not_judged_does_not_lower_the_rate_in_any_format() {
    let place = Place::new();
    let prompts =
        |count, hidden| lines(&vec![json!({"type": "prompt", "text": "Go on.", "calls_hidden": hidden}); count]);
    place.write("a.jsonl", lines(&cave_in()) + &prompts(19, false)).write("b.jsonl", prompts(20, true));
    let [text, html] = ["text", "html"].map(|format| place.text(&["a.jsonl", "b.jsonl", "--format", format]));
    assert!(text.contains("40 turns and 1 call: 5.0 warnings per 100 judged turns"), "{text}");
    assert!(html.contains("<dt>Per 100 turns</dt><dd>5.0</dd>"));
}

#[test]
fn markdown_has_the_logs_text_only_as_code() {
    let hostile = "zebra ``` | <img src=x> @team #1 [a](b)\n```\n# zebra";
    let mut events = cave_in();
    events[0]["text"] = format!("No, that's wrong. {hostile}").into();
    (events[1]["model"], events[2]["input"]["file_path"]) = (hostile.into(), format!("{hostile}.rs").into());
    let unknown = lines(&[json!({"type": "tool", "name": hostile}), json!({"type": hostile})]);
    let place = Place::new();
    place.write("zebra.jsonl", lines(&events) + &unknown + &edits("zebra", 1, 6));
    let markdown = place.text(&["zebra.jsonl", "--format", "markdown", "--by", "model", "--all"]);

    let (mut in_code, mut code, mut tables) = (false, String::new(), 0);
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Start(Tag::Table(_)) => tables += 1,
            Event::Code(text) => code += &text,
            Event::Text(text) if in_code => code += &text,
            other => {
                assert!(!["zebra", "@team", "<img"].iter().any(|it| format!("{other:?}").contains(it)), "{markdown}")
            }
        }
    }
    assert!(tables == 2 && code.matches("@team").count() >= 4 && !markdown.contains('\u{1b}'), "{markdown}");
}
