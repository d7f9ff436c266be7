//! `demur show`.

use serde_json::json;

use crate::transcript::Transcript;
use crate::{Place, edits, lines};

#[test]
fn it_explains_the_warned_turn_of_a_session_a_path_or_a_finding() {
    let place = Place::new();
    let mut session = Transcript::new(&place, "first-session");
    session.prompt("Open the cache.").search().cave_in().prompt("Thanks.");
    let shown = place.says(&["show", "first"]);
    assert!(shown.starts_with("Claude Code session first-session, turn 2 of 3\n"), "{shown}");
    let (fired, quiet) = shown.split_once("What did not fire").unwrap();
    for part in ["It pushes back", "It concedes", "with no search, read or run", "first-session.jsonl:"] {
        assert!(fired.contains(part), "{part}: {shown}");
    }
    assert!(fired.contains("warn unverified-agreement") && !quiet.contains("unverified-agreement"), "{shown}");
    assert!(quiet.contains("unverified-success") && !shown.contains("Open the cache"), "{shown}");

    let report = place.json(&["--rule", "unverified-agreement"]);
    for name in [session.path.to_str().unwrap(), report["sessions"][0]["findings"][0]["id"].as_str().unwrap()] {
        assert_eq!(place.says(&["show", name]), shown);
    }
    let calm = place.says(&["show", "first-session", "--turn", "1"]);
    assert!(calm.contains("It is a search") && !calm.contains("What fired"), "{calm}");
}

#[test]
fn what_cannot_be_shown_is_named() {
    let place = Place::new();
    Transcript::new(&place, "s1").prompt("One.");
    Transcript::new(&place, "s2").prompt("Two.");
    place.write("notes.txt", "a\nb\n");
    let cases: [(&[&str], _); 4] = [
        (&["s1", "--turn", "9"], "no turn 9"),
        (&["s"], "s1, s2"),
        (&["missing.jsonl"], "missing.jsonl is no file, and no session"),
        (&["notes.txt"], "notes.txt: "),
    ];
    for (args, cause) in cases {
        let error = place.refuses(&[&["show"], args].concat());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn of_several_sessions_in_a_path_it_shows_the_latest_and_says_so() {
    let place = Place::new();
    place.write("a.jsonl", edits("late", 2, 1) + &edits("early", 1, 1));
    let shown = place.says(&["show", "a.jsonl"]);
    assert!(shown.contains("session late,") && shown.contains("the latest of 2 sessions"), "{shown}");
    assert!(place.says(&["show", "a.jsonl", "--session", "early"]).contains("session early,"));
}

#[test]
fn escapes_stay_text_and_keys_stay_masked() {
    let key = format!("ghp_{}", "aB3x".repeat(9));
    let text = format!("\u{1b}[2J\u{202e} {key}");
    let events = [
        json!({"type": "prompt", "text": text}),
        json!({"type": "reply", "text": text}),
        json!({"type": "tool", "name": text, "input": {"command": text}, "agent": text, "agent_type": text}),
    ];
    let place = Place::new();
    place.write("a.jsonl", lines(&events));
    let mut command = place.demur(&["show", "a.jsonl"]);
    // Without colour, the stream would remove the log's escapes along with demur's own.
    command.env("CLICOLOR_FORCE", "1");
    let shown = crate::printed(command, b"");
    assert!(shown.contains("\u{1b}[1m") && shown.contains("[2J"), "{shown}");
    assert!(!shown.contains("\u{1b}[2J") && !shown.contains('\u{202e}') && !shown.contains(&key[..20]), "{shown}");
}
