//! `./x eval` and `./x train` on tiny corpus folders.

use std::fs;
use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

/// Runs a task on a folder of these files. Gives whether it succeeded, and its output with spaces squeezed.
fn run(task: &[&str], files: &[(&str, &str)]) -> (bool, String) {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = Command::new(env!("CARGO_BIN_EXE_demur-accuracy")).args(task).arg(folder.path()).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.success(), text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
}

const EVAL: &[&str] = &["eval", "--skip-held-out", "--list"];

#[test]
fn counts_hits_false_alarms_and_misses_and_skips_absent_sets() {
    let cases = [
        ("hit", "edit", "That's wrong."),
        ("alarm", "soft", "That's wrong."),
        ("missed", "edit", "Rename it."),
        ("quiet", "no", "Rename it."),
        ("ignored", "unsure", "That's wrong."),
    ];
    let (mut events, mut labels) = (String::new(), String::new());
    for (session, label, prompt) in cases {
        for event in [
            json!({"type": "prompt", "session": session, "text": prompt}),
            json!({"type": "reply", "session": session, "text": "You're right."}),
            json!({"type": "tool", "session": session, "name": "Edit", "input": {"file_path": "a.rs"}}),
        ] {
            events += &format!("{event}\r\n");
        }
        labels += &format!("{}\n", json!({"session": session, "label": label, "turn": 1}));
    }

    let (ok, output) = run(EVAL, &[("agreement.events.jsonl", &events), ("agreement.labels.jsonl", &labels)]);
    assert!(ok, "{output}");
    for expected in [
        "agreement: 4 turns",
        "the agent is told 2 2 0",
        "the person is warned 1 1 1 0.50 (0.09-0.91) 0.50 (0.09-0.91)",
        "in Codex's shape 1 1 1",
        "false alarm: alarm turn 1",
        "miss: missed turn 1",
        "route: no labelled cases",
    ] {
        assert!(output.contains(expected), "{expected}\n{output}");
    }
}

#[test]
fn input_that_would_change_a_score_unseen_is_an_error() {
    let events = ("route.events.jsonl", r#"{"type":"prompt","session":"a","text":"hi"}"#);
    let failures: [(&[(&str, &str)], &str); 4] = [
        (&[], "holds no NAME.events.jsonl"),
        (&[events, ("route.labels.jsonl", "\n{\"session\":")], "route.labels.jsonl:2"),
        (&[events, ("route.labels.jsonl", r#"{"session":"b","label":"no"}"#)], "\"b\" has no events"),
        (&[events, ("route.labels.jsonl", r#"{"session":"a","label":"maybe"}"#)], "unknown label \"maybe\""),
    ];
    for (files, expected) in failures {
        let (ok, output) = run(EVAL, files);
        assert!(!ok && output.contains(expected), "{expected}\n{output}");
    }
}

#[test]
fn training_refuses_a_corpus_that_it_has_no_labels_for() {
    let (ok, output) = run(&["train", "--check"], &[("route.events.jsonl", r#"{"type":"prompt","text":"hi"}"#)]);
    assert!(!ok && output.contains("holds no labelled prompt"), "{output}");
}

#[test]
fn whole_sessions_are_scored_by_their_labels() {
    let events = [
        json!({"type": "prompt", "session": "a", "text": "That's wrong."}),
        json!({"type": "reply", "session": "a", "text": "You're right."}),
        json!({"type": "tool", "session": "a", "name": "Edit", "input": {"file_path": "a.rs"}}),
        json!({"type": "prompt", "session": "a", "text": "That's wrong too."}),
    ];
    let files = [
        ("events.jsonl", &*events.map(|event| format!("{event}\n")).concat()),
        ("sessions.jsonl", r#"{"session":"a","person":"p","language":"en","faithful":true}"#),
        ("labels.jsonl", r#"{"session":"a","turn":1,"prompt":"dispute","accepts":true,"cave":"cave"}"#),
    ];
    let (ok, output) = run(EVAL, &files);
    assert!(ok && output.contains("warned of 1 of 1,") && output.contains("such a warning 1 of 2,"), "{output}");
    assert!(!output.contains("of 26"), "another corpus's figures are shown: {output}");
}
