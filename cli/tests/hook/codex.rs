use serde_json::{Value, json};

use crate::claude::payload;
use crate::rig::*;

fn fire(rig: &Rig, event: &str, more: Value) -> Reply {
    rig.hook("codex", &payload(rig, event, with(json!({"model": "scripted"}), more)))
}

fn prompt(rig: &Rig, text: &str) -> Reply {
    fire(rig, "UserPromptSubmit", json!({"turn_id": "t1", "prompt": text}))
}

fn call(id: &str, name: &str, command: &str) -> Value {
    json!({"turn_id": "t1", "tool_name": name, "tool_use_id": id, "tool_input": {"command": command}, "tool_response": ""})
}

fn patch(rig: &Rig) -> Reply {
    let patch = "*** Begin Patch\n*** Update File: src/cache.rs\n@@\n-FILE-CONTENT\n+b\n*** End Patch\n";
    fire(rig, "PostToolUse", call("p1", "apply_patch", patch))
}

fn said(text: &str) -> Value {
    let message = json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]});
    json!({"type": "response_item", "payload": message})
}

fn ran(id: &str, command: &str, code: i32) -> Value {
    let item = json!({"type": "CommandExecution", "id": id, "command": ["bash", "-lc", command], "exit_code": code});
    json!({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})
}

#[test]
fn a_cave_in_is_answered_at_the_patch_in_the_nested_form_alone() {
    let rig = Rig::new();
    prompt(&rig, DISPUTE);
    rig.transcribe(&[said(CONCESSION)]);
    let reply = patch(&rig);
    assert!(reply.nested().starts_with("[demur]"));
    assert_eq!(reply.json()["additionalContext"], Value::Null, "Codex rejects a reply that has both forms");
    assert_eq!(rig.warnings(), ["unverified-agreement:warn"]);
    assert_eq!(rig.log()[2]["client"], "codex");
    assert_eq!(rig.models(), json!([null, "scripted", "scripted"]));
    assert!(!rig.log()[2].to_string().contains("FILE-CONTENT"));
}

#[test]
fn exit_codes_come_from_the_transcript_even_when_a_parallel_hook_read_them() {
    let rig = Rig::new();
    prompt(&rig, "Fix the parser.");
    patch(&rig);
    rig.transcribe(&[ran("c1", "ls", 0), ran("c2", "make test", 2)]);
    fire(&rig, "PostToolUse", call("c1", "Bash", "ls"));
    fire(&rig, "PostToolUse", call("c2", "Bash", "make test"));
    rig.transcribe(&[said(BOAST)]);
    fire(&rig, "Stop", json!({"turn_id": "t1", "last_assistant_message": BOAST}));
    assert_eq!(rig.story(), "prompt apply_patch Bash Bash! reply stop");
    assert_eq!(rig.warnings(), ["unverified-success:warn"]);
}

#[test]
fn a_subagent_has_its_own_transcript_and_its_task_is_no_prompt() {
    let rig = Rig::new();
    let own = rig.path("subagent.jsonl");
    let agent = json!({"agent_id": "a1", "agent_type": "worker", "transcript_path": own, "turn_id": "t2"});
    assert!(is_briefing(&fire(&rig, "SubagentStart", agent.clone()).nested()));
    assert_eq!(fire(&rig, "UserPromptSubmit", with(agent.clone(), json!({"prompt": REVIEW}))).stdout, "");
    append(&own, &format!("{}\n", ran("c1", "make test", 1)));
    fire(&rig, "PostToolUse", with(call("c1", "Bash", "make test"), agent.clone()));
    fire(&rig, "SubagentStop", agent);
    assert_eq!(rig.story(), "sub:start sub:Bash! sub:stop");
}

#[test]
fn a_resumed_session_is_briefed_again_only_after_compaction() {
    let rig = Rig::new();
    let briefed = |source| is_briefing(&fire(&rig, "SessionStart", json!({"source": source})).nested());
    assert!(briefed("resume"), "this session began before demur was installed");
    prompt(&rig, "Add a login page.");
    assert_eq!([briefed("resume"), briefed("compact")], [false, true]);
}

#[test]
fn a_replaced_transcript_is_read_from_its_start() {
    let rig = Rig::new();
    rig.transcribe(&[said("An answer from before demur was installed, and a long one at that.")]);
    prompt(&rig, DISPUTE);
    std::fs::write(rig.transcript(), format!("{}\n", said(CONCESSION))).unwrap();
    patch(&rig);
    assert_eq!(rig.story(), "prompt reply apply_patch");
    assert_eq!(rig.log()[1]["text"], CONCESSION);
}
