//! Cursor, from its documented payloads and the way that it is known to send them.

use serde_json::{Value, json};

use crate::rig::*;

fn fire_as(rig: &Rig, named: &str, event: &str, more: Value) -> Reply {
    let common = json!({
        "conversation_id": SESSION, "generation_id": "g1", "hook_event_name": event, "cursor_version": "3.0.0",
        "workspace_roots": [rig.path("project")], "transcript_path": rig.transcript(), "model": "composer-test",
    });
    rig.hook(named, &with(common, more))
}

fn fire(rig: &Rig, event: &str, more: Value) -> Reply {
    fire_as(rig, "cursor", event, more)
}

fn prompt(rig: &Rig, text: &str) -> Reply {
    fire(rig, "beforeSubmitPrompt", json!({"prompt": text}))
}

fn on_file(tool: &str, id: &str, file: &str) -> Value {
    json!({"tool_name": tool, "tool_use_id": id, "tool_input": {"file_path": file}, "tool_output": "{}"})
}

fn step(rig: &Rig, tool: &str, id: &str, file: &str) -> Reply {
    fire(rig, "postToolUse", on_file(tool, id, file))
}

/// An edit as Cursor reports it: a read that the model never sees, then a write.
fn edit(rig: &Rig, file: &str) -> Reply {
    step(rig, "Read", file, file);
    step(rig, "Write", file, file)
}

fn conclude(rig: &Rig, text: &str) {
    fire(rig, "afterAgentResponse", json!({"text": text}));
    fire(rig, "stop", json!({"status": "completed"}));
}

fn typed(text: &str) -> Value {
    json!({"role": "user", "message": {"content": [{"type": "text", "text": format!("<user_query>\n{text}\n</user_query>")}]}})
}

fn said(text: &str, call: Option<(&str, Value)>) -> Value {
    let call = call.map(|(name, input)| json!({"type": "tool_use", "name": name, "input": input}));
    let content: Vec<Value> = [json!({"type": "text", "text": text})].into_iter().chain(call).collect();
    json!({"role": "assistant", "message": {"content": content}})
}

fn replace() -> Option<(&'static str, Value)> {
    Some(("StrReplace", json!({"path": "src/cache.rs"})))
}

fn task() -> Value {
    json!({"subagent_type": "shell", "prompt": "Run the tests."})
}

#[test]
fn it_gets_its_own_key_and_the_reviewers_instructions() {
    for named in ["cursor", "claude"] {
        let rig = Rig::new();
        assert!(is_briefing(&fire_as(&rig, named, "sessionStart", json!({})).field("additional_context")));
        let advice = fire_as(&rig, named, "beforeSubmitPrompt", json!({"prompt": REVIEW})).field("additional_context");
        assert!(advice.ends_with(demur_core::Reviewer::CriticalReviewer.instructions(&Default::default()).trim()));
        assert_eq!(fire_as(&rig, named, "stop", json!({"status": "completed"})).json(), json!({}));
        assert_eq!(rig.log()[0]["cwd"], json!(rig.path("project")));
    }
}

#[test]
fn its_text_comes_after_its_calls_and_its_exit_codes_inside_a_string() {
    let rig = Rig::new();
    prompt(&rig, DISPUTE);
    step(&rig, "Write", "c1", "src/cache.rs");
    let output = json!({"exitCode": 1, "stdout": "nothing to commit"}).to_string();
    let commit = json!({"tool_name": "Shell", "tool_input": {"command": "git commit"}, "tool_use_id": "c2"});
    fire(&rig, "postToolUse", with(commit, json!({"tool_output": output})));
    assert!(fire(&rig, "afterAgentResponse", json!({"text": CONCESSION})).stderr.contains("unverified-agreement"));
    assert_eq!(rig.story(), "prompt Write Shell! late-reply");
    assert!(prompt(&rig, "Carry on.").field("additional_context").starts_with("[demur]"));
}

#[test]
fn the_read_inside_an_edit_is_no_call_and_no_check() {
    let rig = Rig::new();
    prompt(&rig, DISPUTE);
    (0..6).for_each(|number| drop(edit(&rig, &format!("src/f{number}.rs"))));
    conclude(&rig, CONCESSION);
    assert_eq!(rig.story(), format!("prompt {}late-reply stop", "Write ".repeat(6)));
    assert_eq!(rig.warnings(), ["compliance-run:warn", "unverified-agreement:warn"]);
}

#[test]
fn a_real_read_keeps_its_place_among_edits_that_overlap_or_are_reported_twice() {
    let rig = Rig::new();
    for (tool, id, file) in [
        ("Read", "look", "a.rs"),
        ("Read", "one", "a.rs"),
        ("Read", "two", "b.rs"),
        ("Write", "one", "a.rs"),
        ("Write", "two", "b.rs"),
        ("Read", "two", "c.rs"),
        ("Write", "two", "c.rs"),
        ("Read", "last", "d.rs"),
    ] {
        for named in ["cursor", "claude"] {
            fire_as(&rig, named, "postToolUse", on_file(tool, id, file));
        }
    }
    fire(&rig, "stop", json!({}));
    assert_eq!(rig.story(), "Read Write Write Write Read stop");
}

#[test]
fn a_write_after_its_failed_read_makes_a_new_file() {
    let rig = Rig::new();
    fire(&rig, "postToolUseFailure", with(on_file("Read", "c1", "a.rs"), json!({"error_message": "File not found"})));
    step(&rig, "Write", "c1", "a.rs");
    edit(&rig, "b.rs");
    assert_eq!(rig.log().iter().map(|line| line["created"] == true).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_reply_counts_once_whenever_the_transcript_is_written() {
    let lines =
        [typed(DISPUTE), said(CONCESSION, replace()), said("Changed.\n\nI should say that I changed it.", None)];
    for (before_edit, before_reply, story) in [
        (2, 2, "prompt reply Write reply stop prompt"),
        (2, 3, "prompt reply Write reply stop prompt"),
        (0, 3, "prompt Write late-reply reply stop prompt"),
        (0, 0, "prompt Write late-reply stop prompt"),
    ] {
        let rig = Rig::new();
        prompt(&rig, DISPUTE);
        rig.transcribe(&lines[..before_edit]);
        let advice = edit(&rig, "src/cache.rs").field("additional_context");
        assert_eq!(advice.starts_with("[demur]"), before_edit > 0);
        rig.transcribe(&lines[before_edit..before_reply]);
        conclude(&rig, "Changed.");
        rig.transcribe(&lines[before_reply..]);
        prompt(&rig, "Thanks.");
        assert_eq!(rig.story(), story);
    }
}

#[test]
fn with_only_claudes_hooks_the_replies_come_from_the_transcript() {
    let rig = Rig::new();
    prompt(&rig, "Fix the cache.");
    edit(&rig, "src/cache.rs");
    rig.transcribe(&[typed("Fix the cache."), said("", replace()), said(BOAST, None)]);
    fire_as(&rig, "claude", "stop", json!({}));
    assert_eq!(rig.warnings(), ["unverified-success:warn"]);
}

#[test]
fn a_headless_run_has_its_prompt_from_the_transcript() {
    let rig = Rig::new();
    fire(&rig, "sessionStart", json!({}));
    rig.transcribe(&[typed(DISPUTE), said(CONCESSION, replace())]);
    assert!(edit(&rig, "src/cache.rs").field("additional_context").starts_with("[demur]"));
    assert_eq!(rig.story(), "start prompt reply Write");
}

#[test]
fn a_subagent_belongs_to_its_parent_and_its_call_counts_once() {
    for (is_filed, is_hooked) in [(true, false), (false, false), (false, true)] {
        let rig = Rig::new();
        prompt(&rig, "Fix the cache.");
        edit(&rig, "src/cache.rs");
        if is_filed {
            let place = format!("agent-transcripts/{SESSION}/subagents/child.jsonl");
            let child = json!({"conversation_id": "child", "transcript_path": rig.path(&place)});
            let run = json!({"tool_name": "Shell", "tool_use_id": "c2", "tool_input": {"command": "cargo test"}});
            fire(&rig, "postToolUse", with(child, run));
        }
        if is_hooked {
            fire(&rig, "postToolUse", json!({"tool_name": "Task", "tool_use_id": "c3", "tool_input": task()}));
        }
        rig.transcribe(&[typed("Fix the cache."), said("", replace()), said("", Some(("Task", task())))]);
        conclude(&rig, BOAST);
        let story = if is_filed { "sub:Shell Task reply sub:stop" } else { "Task reply" };
        assert_eq!(rig.story(), format!("prompt Write {story} stop"));
        assert_eq!(rig.warnings(), [""; 0]);
    }
}

#[test]
fn a_windows_folder_loses_the_slash_before_its_drive() {
    let rig = Rig::new();
    fire(&rig, "sessionStart", json!({"workspace_roots": ["/c:/work/shop"]}));
    assert_eq!(rig.log()[0]["cwd"], "c:/work/shop");
}

#[test]
fn the_model_is_the_payloads_unless_cursor_chooses_it() {
    let rig = Rig::new();
    step(&rig, "Write", "c1", "a.rs");
    fire(&rig, "postToolUse", with(on_file("Write", "c2", "b.rs"), json!({"model": "default"})));
    assert_eq!(rig.models(), json!(["composer-test", null]));
}
