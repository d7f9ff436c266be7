//! What a person reads.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Place, cave_in, columns, edits, lines};

#[test]
fn the_text_counts_the_warnings_and_lists_the_worst_first() {
    let place = Place::new();
    place
        .write("a.jsonl", edits("calm", 1, 1))
        .write("b.jsonl", edits("warned", 1, 6))
        .write("c.jsonl", edits("worst", 1, 10));
    let text = place.text(&["."]);
    assert!(text.contains("\n1 escalation and 2 warnings in 2 of 3 sessions.\n"), "{text}");
    assert!(text.find("c.jsonl").unwrap() < text.find("b.jsonl").unwrap() && !text.contains("a.jsonl"), "{text}");
    assert!(place.text(&["a.jsonl"]).starts_with("No warnings in 1 session.\n"));
}

#[test]
fn a_long_report_is_cut_unless_all_is_asked_for() {
    let place = Place::new();
    place.write("a.jsonl", (0..12).map(|n| edits(&format!("s{n}"), 1, 6)).collect::<String>());
    let (cut, all) = (place.text(&["a.jsonl"]), place.text(&["a.jsonl", "--all"]));
    assert_eq!([&cut, &all].map(|text| text.matches("warn compliance-run").count()), [5, 12]);
    assert!(cut.contains("… and 7 more warnings, which --all lists."));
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
    for format in ["text", "json", "markdown", "html"] {
        assert!(!place.text(&["a.jsonl", "--format", format]).contains(&key[..20]), "{format}");
    }
}

#[test]
fn a_summary_has_counts_and_nothing_from_the_logs_in_any_format() {
    let place = Place::new();
    let marked = edits("zebra", 1, 6).replace(".rs\"", "zebra.rs\"");
    let marked = marked.replace("\"at\"", "\"model\":\"zebra\",\"cwd\":\"/zebra\",\"at\"");
    let subagent =
        marked.replace("\"name\"", "\"agent\":\"zebra\",\"agent_type\":\"zebra\",\"client\":\"zebra\",\"name\"");
    place.write(
        "zebra.jsonl",
        [&marked, &subagent, "{\"type\":\"zebra\"}\n", "{\"type\":\"tool\",\"name\":\"zebra\"}"].concat(),
    );
    for format in ["text", "json", "markdown", "html"] {
        let summary = place.text(&["zebra.jsonl", "--summary", "--by", "model,project,client", "--format", format]);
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

fn first_timeline(html: &str) -> Value {
    let (_, rest) = html.split_once("id=\"session-1-timeline\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn html_quotes_only_the_turns_that_have_a_finding_unless_all_is_asked_for() {
    let private = [
        json!({"type": "prompt", "text": "Open the zebra file."}),
        json!({"type": "tool", "name": "Grep", "input": {"pattern": "zebra"}}),
        json!({"type": "reply", "text": "It is about a zebra."}),
    ];
    let place = Place::new();
    place.write("a.jsonl", lines(&[private.clone(), cave_in(), private].concat()));
    let html = place.text(&["a.jsonl", "--format", "html"]);
    assert!(html.contains("that cache is never cleared") && !html.contains("zebra"));
    assert_eq!(first_timeline(&html)["steps"].as_array().unwrap().len(), 3);
    let all = first_timeline(&place.text(&["a.jsonl", "--format", "html", "--all"]));
    assert_eq!((all["steps"].as_array().unwrap().len(), &all["session"]["title"]), (9, &json!("Open the zebra file.")));
}

#[test]
fn html_has_the_evidence_of_warnings_before_and_after_step_5000() {
    let quiet = vec![json!({"type": "tool", "name": "Grep"}); 5100];
    let place = Place::new();
    place.write("a.jsonl", lines(&[&cave_in()[..], &quiet, &cave_in()].concat()));
    for flags in [&[][..], &["--all"]] {
        let timeline = first_timeline(&place.text(&[&["a.jsonl", "--format", "html"], flags].concat()));
        let steps = timeline["steps"].as_array().unwrap();
        let edits: Vec<_> = steps.iter().filter(|step| step["text"] == "cache.rs").collect();
        assert_eq!(edits.iter().map(|step| &step["index"]).collect::<Vec<_>>(), [2, 5105]);
        assert!(edits.iter().all(|step| step["findings"] != json!([])));
    }
}

#[test]
fn a_nudge_is_shown_on_request_with_whether_the_agent_heard_it() {
    let place = Place::new();
    let [prompt, ..] = cave_in();
    place.hook("generic", &prompt);
    place.write("a.jsonl", lines(&[prompt]));
    for (log, told) in
        [("a.jsonl", "demur would have told the agent"), ("../home/.demur/sessions", "demur told the agent")]
    {
        let (usual, all) = (place.text(&[log]), place.text(&[log, "--all"]));
        assert!(usual.contains("No warnings") && usual.contains("Also 1 nudge, which --all lists"), "{usual}");
        assert!(all.contains("nudge check-first") && all.contains(&format!("{told}: [demur]")), "{all}");
        let html = place.text(&[log, "--format", "html"]);
        assert!(html.contains("<summary>1 nudge") && html.contains(told) && html.contains("No warning in"));
        assert!(place.run(&[log, "--fail-on", "warn"]).status.success());
    }
}

#[test]
fn a_timeline_has_only_the_chosen_rules_findings() {
    let place = Place::new();
    place.write("a.jsonl", lines(&cave_in()));
    let raised = |flags: &[&str]| {
        let timeline = first_timeline(&place.text(&[&["a.jsonl", "--format", "html"], flags].concat()));
        let (rules, steps) = (&timeline["session"]["findings"], &timeline["steps"]);
        (columns(rules, &["rule"]), columns(steps, &["findings"]))
    };
    assert_eq!(raised(&[]), (json!([["check-first"], ["unverified-agreement"]]), json!([[[0]], [[]], [[1]]])));
    assert_eq!(
        raised(&["--rule", "unverified-agreement"]),
        (json!([["unverified-agreement"]]), json!([[[]], [[]], [[0]]]))
    );
}
