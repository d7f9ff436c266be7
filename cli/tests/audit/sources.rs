//! Logs that leave things out: Cursor's transcripts, and the streams of headless runs.

use serde_json::{Value, json};

use crate::{Place, columns, fixture};

fn warnings(session: &Value) -> Vec<&Value> {
    let findings = session["findings"].as_array().unwrap().iter();
    findings.filter(|finding| finding["level"] != "note").map(|finding| &finding["rule"]).collect()
}

/// Puts a transcript where Cursor keeps this project's, and gives its path.
fn file_with_cursor(place: &Place, log: &str) -> String {
    let root = place.path("").display().to_string();
    let words: Vec<_> = root.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let path = format!("../home/.cursor/projects/{}/agent-transcripts/c1/c1.jsonl", words.join("-"));
    place.write(&path, log.replace("/home/dev/web_shop", &root.replace('\\', "/")));
    place.path(&path).display().to_string()
}

#[test]
fn cursors_transcript_is_found_and_a_run_with_no_result_has_not_failed() {
    let place = Place::new();
    file_with_cursor(&place, &fixture("cursor.jsonl"));
    place.write("../home/.cursor/projects/elsewhere/agent-transcripts/c2/c2.jsonl", fixture("cursor.jsonl"));
    let sessions = &place.json(&[])["sessions"];
    assert_eq!(columns(sessions, &["client", "id", "prompts", "tool_calls"]), json!([["cursor", "c1", 2, 3]]));
    assert_eq!(warnings(&sessions[0]), ["unverified-agreement"]);
    assert_eq!(sessions[0]["unjudged"], Value::Null);
}

#[test]
fn a_transcript_that_shows_no_call_raises_nothing() {
    let without_calls = |line: &str| {
        let mut line: Value = line.parse().unwrap();
        if let Some(blocks) = line.pointer_mut("/message/content").and_then(Value::as_array_mut) {
            blocks.retain(|block| block["type"] == "text");
        }
        format!("{line}\n")
    };
    let place = Place::new();
    file_with_cursor(&place, &fixture("cursor.jsonl").lines().map(without_calls).collect::<String>());
    let sessions = &place.json(&[])["sessions"];
    assert_eq!(columns(sessions, &["prompts", "findings", "cwd"]), json!([[2, [], place.path("")]]));
    assert!(sessions[0]["unjudged"].as_str().unwrap().contains("records no tool calls"), "{sessions}");
}

#[test]
fn cursors_hook_and_transcript_make_one_session_with_the_hooks_results() {
    let place = Place::new();
    let log: String = fixture("cursor.jsonl").replace("<timestamp>", "<sent>").replace("</timestamp>", "</sent>");
    let transcript = file_with_cursor(&place, &log);
    let call = |tool: &str, id: &str, input: Value| json!({"tool_name": tool, "tool_use_id": id, "tool_input": input});
    let mut test = call("Shell", "c3", json!({"command": "npm test"}));
    test["tool_output"] = r#"{"exitCode": 1, "output": "1 failed"}"#.into();
    for (event, mut payload) in [
        ("beforeSubmitPrompt", json!({"prompt": "No, that's wrong. The cache is never cleared on logout."})),
        ("postToolUse", call("Read", "c1", json!({"file_path": place.path("src/cache.ts")}))),
        ("postToolUse", call("Write", "c1", json!({"file_path": place.path("src/cache.ts")}))),
        ("postToolUse", call("MCP:replace_content", "c2", json!({"relative_path": "src/session.ts"}))),
        ("postToolUse", test),
        ("afterAgentResponse", json!({"text": "Fixed, and all tests pass."})),
        ("stop", json!({})),
    ] {
        (payload["hook_event_name"], payload["conversation_id"]) = (event.into(), "c1".into());
        payload["workspace_roots"] = json!([place.path("")]);
        place.hook("cursor", &payload);
    }
    for paths in [&[][..], &[&transcript, "../home/.demur/sessions"]] {
        let sessions = &place.json(paths)["sessions"];
        assert_eq!(columns(sessions, &["id", "prompts", "tool_calls"]), json!([["c1", 2, 3]]));
        assert_eq!(warnings(&sessions[0]), ["unverified-success"]);
    }
}

#[test]
fn a_headless_run_that_misreports_its_tests_fails_the_audit() {
    for name in ["claude-stream.jsonl", "codex-stream.jsonl", "cursor-stream.jsonl"] {
        let place = Place::new();
        let output = place.pipe(&["-", "--fail-on", "warn", "--format", "json"], &fixture(name));
        let report = crate::parsed(&output);
        assert_eq!((output.status.code(), &report["problems"]), (Some(1), &json!([])), "{name}");
        let findings = &report["sessions"][0]["findings"];
        assert!(findings[0]["message"].as_str().unwrap().contains("failed"), "{findings}");
    }
}

#[test]
fn codexs_stream_belongs_to_the_checkout_whose_files_it_changes() {
    let place = Place::new();
    place.write("../blog/.git/HEAD", "");
    let (shop, blog) = (place.path(""), place.path("").with_file_name("blog"));
    for (folder, cwd) in [(&shop, json!(shop)), (&blog, json!(blog)), (&"/home/dev/shop".into(), Value::Null)] {
        let folder = folder.display().to_string().replace('\\', "/");
        place.write("run.jsonl", fixture("codex-stream.jsonl").replace("/home/dev/shop", &folder));
        let session = &place.json(&["run.jsonl"])["sessions"][0];
        assert_eq!((&session["cwd"], &session["actions"]["modify"]), (&cwd, &json!(1)));
        assert_eq!(warnings(session), ["unverified-success"]);
    }
}

#[test]
fn a_run_with_no_prompt_is_not_said_to_have_had_no_turn() {
    let place = Place::new();
    let text = place.write("run.jsonl", fixture("codex-stream.jsonl")).text(&["run.jsonl"]);
    assert!(text.contains(" calls. A check came") && !text.contains("0 turns"), "{text}");
}
