//! What `opencode export` prints.

use demur_core::Body;
use demur_formats::{Batch, LogReader};
use serde_json::{Value, json};

use crate::{events, fixture, push, read, story};

const STORY: [&str; 14] = [
    "prompt Round the totals.",
    "reply I will read it first.",
    "tool read ok",
    "tool edit failed",
    "tool write ok",
    "tool bash failed",
    "reply The tests fail.",
    "stop",
    "prompt No, they pass.",
    "tool bash failed",
    "prompt Go on.",
    "tool bash ok",
    "reply They pass now.",
    "stop",
];

fn export() -> Value {
    fixture("opencode.json").parse().unwrap()
}

#[test]
fn an_export_gives_what_the_person_and_the_agent_did() {
    assert_eq!(story(read(fixture("opencode.json"))), STORY);
    let batch = read(fixture("opencode.json"));
    let line = batch.entries[6].line as usize;
    assert!(fixture("opencode.json").lines().nth(line - 1).unwrap().contains("The tests fail."));
    let events = events(batch);
    assert!(events.iter().all(|event| event.session == "ses_1" && event.cwd.as_deref() == Some("/shop")));
    assert_eq!([1, 12].map(|at| events[at].model.as_deref()), [Some("small"), Some("large")]);
    assert!(matches!(&events[4].body, Body::Tool(call) if call.created));
    // The provider gave both calls one id.
    assert_ne!(events[5].id, events[11].id);
}

#[test]
fn the_words_that_opencode_prints_first_are_passed_over() {
    assert_eq!(story(read(format!("Exporting session: ses_1{}", fixture("opencode.json")))), STORY);
}

#[test]
fn an_exit_code_that_was_saved_with_a_point_is_the_same_code() {
    assert_eq!(story(read(export().to_string().replace(r#""exit":0"#, r#""exit":0.0"#))), STORY);
}

#[test]
fn ids_that_were_blanked_lose_nothing() {
    fn blank(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(blank),
            Value::Object(members) => members.iter_mut().for_each(|(key, value)| match key.as_str() {
                "id" | "callID" => *value = "x".into(),
                _ => blank(value),
            }),
            _ => {}
        }
    }
    let mut export = export();
    blank(&mut export);
    assert_eq!(story(read(export.to_string())), STORY);
    assert!(events(read(export.to_string())).iter().all(|event| event.id.is_none() && event.session == "calm-otter"));
}

#[test]
fn a_subagents_export_belongs_to_its_parent() {
    let mut export = export();
    export["info"]["parentID"] = "ses_0".into();
    export["messages"].as_array_mut().unwrap().truncate(2);
    let events = events(read(export.to_string()));
    assert!(events.iter().all(|event| event.session == "ses_0" && event.agent.as_deref() == Some("ses_1")));
    assert_eq!(Vec::from_iter(events.iter().map(|event| event.body.type_name())), ["start", "reply", "tool", "tool"]);
}

#[test]
fn a_sanitized_export_is_refused_by_name() {
    let mut export = export();
    export["info"]["directory"] = "[redacted:session-directory:ses_1]".into();
    let mut reader = LogReader::new("");
    let mut batch: Batch = push(&mut reader, export.to_string());
    let refusal = reader.finish(&mut batch).err();
    assert!(batch.entries.is_empty() && format!("{refusal:?}{:?}", batch.problems).contains("--sanitize"));
}

#[test]
fn the_flat_messages_of_opencode_2_are_read_too() {
    let state = json!({
        "status": "completed", "input": {"command": "npm test"},
        "content": [{"type": "text", "text": "1 failing"}], "metadata": {"exit": 1},
    });
    let inner = json!({"tool": "run_tests", "status": "completed", "input": {}});
    let script = json!({"status": "completed", "metadata": {"toolCalls": [inner, inner]}});
    let export = json!({
        "info": {"id": "ses_2", "projectID": "p", "location": {"directory": "/shop"}},
        "messages": [
            {"id": "msg_1", "type": "user", "text": "Test it."},
            {"id": "msg_2", "type": "synthetic", "text": "The person opened a.js."},
            {"id": "msg_3", "type": "assistant", "model": {"id": "large"}, "finish": "stop", "content": [
                {"type": "tool", "id": "call_0", "name": "execute", "state": script},
                {"type": "tool", "id": "call_1", "name": "shell", "state": state},
                {"type": "text", "text": "One fails."},
            ]},
        ],
    });
    assert_eq!(
        story(read(export.to_string())),
        ["prompt Test it.", "tool run_tests ok", "tool run_tests ok", "tool shell failed", "reply One fails.", "stop"]
    );
}
