//! What a person reads.

use std::process::Stdio;

use crate::{Place, edits};

#[test]
fn the_text_leads_with_the_verdict_and_the_worst_session() {
    let place = Place::new();
    place
        .write("a.jsonl", edits("calm", 1, 1))
        .write("b.jsonl", edits("warned", 1, 6))
        .write("c.jsonl", edits("worst", 1, 10));
    let text = place.text(&["."]);
    assert!(text.starts_with("1 escalation and 2 warnings in 2 of 3 sessions.\n"), "{text}");
    assert!(text.find("c.jsonl").unwrap() < text.find("b.jsonl").unwrap() && !text.contains("a.jsonl"), "{text}");
    assert!(place.text(&["a.jsonl"]).starts_with("No warnings in 1 session.\n"));
}

#[test]
fn a_long_report_is_cut_unless_all_is_asked_for() {
    let place = Place::new();
    place.write("a.jsonl", (0..12).map(|n| edits(&format!("s{n}"), 1, 6)).collect::<String>());
    let (cut, all) = (place.text(&["a.jsonl"]), place.text(&["a.jsonl", "--all"]));
    assert_eq!([&cut, &all].map(|text| text.matches("warn compliance-run").count()), [10, 12]);
    assert!(cut.contains("2 more sessions"));
}

#[test]
fn escapes_stay_text_and_keys_stay_masked() {
    let key = format!("ghp_{}", "aB3x".repeat(9));
    let hostile = format!("\\u001b[2J\\u009b\\u202e<b>$(alert) {key} ");
    let log = edits("s\\u001b]0;x\\u0007", 1, 6)
        .replace("\"f", &format!("\"{hostile}f"))
        .replace(&format!("{hostile}file"), "file");
    let place = Place::new();
    place.write("a.jsonl", log + &format!("{{\"type\":\"{key}\\u001b[31m\"}}\n"));
    let text = place.text(&["a.jsonl", "--all"]);
    assert!(text.contains("[2J") && text.contains("<b>$(alert)"), "{text}");
    assert!(!text.contains(|c: char| c != '\n' && demur_core::sanitize::is_unprintable(c)), "{text}");
    assert!(!place.text(&["a.jsonl", "--format", "html"]).contains("<b>"));
    for format in ["text", "json", "html"] {
        assert!(!place.text(&["a.jsonl", "--format", format]).contains(&key[..20]), "{format}");
    }
}

#[test]
fn a_summary_has_counts_and_nothing_from_the_logs_in_any_format() {
    let place = Place::new();
    let marked = edits("zebra", 1, 6).replace(".rs\"", "zebra.rs\"");
    let subagent =
        marked.replace("\"name\"", "\"agent\":\"zebra\",\"agent_type\":\"zebra\",\"client\":\"zebra\",\"name\"");
    place.write(
        "zebra.jsonl",
        [&marked, &subagent, "{\"type\":\"zebra\"}\n", "{\"type\":\"tool\",\"name\":\"zebra\"}"].concat(),
    );
    for format in ["text", "json", "html"] {
        let summary = place.text(&["zebra.jsonl", "--summary", "--format", format]);
        assert!(summary.contains("compliance-run") && !summary.contains("zebra"), "{summary}");
    }
}

#[test]
fn a_closed_pipe_is_no_error_and_keeps_the_exit_status() {
    let place = Place::new();
    place.write("a.jsonl", edits("s", 1, 6));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        place.command(&["a.jsonl", "--fail-on", "warn"]).stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]));
}
