//! VS Code's own agent, from its documented payloads.

use serde_json::{Value, json};

use crate::rig::*;
use crate::{claude, copilot};

fn vscode(rig: &Rig, named: &str, event: &str, second: u32, more: Value) -> Reply {
    let stamp = json!({"timestamp": format!("2025-12-25T04:30:{second:02}.000Z")});
    rig.hook(named, &claude::payload(rig, event, with(stamp, more)))
}

#[test]
fn it_is_advised_at_the_edit_whichever_hook_file_it_runs() {
    for named in ["vscode", "copilot", "claude"] {
        let rig = Rig::new();
        assert!(is_briefing(&vscode(&rig, named, "SessionStart", 0, json!({"source": "new"})).nested()));
        vscode(&rig, named, "UserPromptSubmit", 1, json!({"prompt": DISPUTE}));
        rig.transcribe(&[copilot::typed(DISPUTE), copilot::said(CONCESSION)]);
        let call = json!({
            "tool_name": "replace_string_in_file", "tool_input": {"filePath": "src/cache.rs"},
            "tool_use_id": "c1", "tool_response": "Edited.",
        });
        let reply = vscode(&rig, named, "PostToolUse", 2, call);
        assert!(reply.nested().starts_with("[demur]"));
        assert!(reply.field("systemMessage").contains("unverified-agreement"));
        assert!(rig.log().iter().all(|line| line["client"] == "vscode"), "as {named}");
    }
}

#[test]
fn it_may_spell_its_keys_in_camel_case_and_is_briefed_after_compaction() {
    let rig = Rig::new();
    let fire = |event, more| rig.hook("vscode", &with(json!({"sessionId": SESSION, "hookEventName": event}), more));
    assert_eq!(fire("PreCompact", json!({"trigger": "auto"})).stdout, "");
    assert!(is_briefing(&fire("UserPromptSubmit", json!({"prompt": "Carry on."})).nested()));
    assert_eq!(rig.story(), "start prompt");
}

#[test]
fn news_of_a_background_command_is_a_call_and_no_prompt() {
    let rig = Rig::new();
    let news = "[Terminal 12ab notification: command completed with exit code 1.]\nTerminal output:\nboom";
    vscode(&rig, "vscode", "UserPromptSubmit", 0, json!({"prompt": news}));
    assert_eq!(rig.log().last().unwrap()["run"], json!({"other": "failed"}));
}

fn call(id: &str, tool: &str) -> Value {
    json!({"tool_name": tool, "tool_use_id": id, "tool_input": {"filePath": "src/cache.rs"}, "tool_response": ""})
}

fn reviewer() -> Value {
    json!({"agent_id": "a1", "agent_type": "critical-reviewer"})
}

#[test]
fn a_subagents_task_calls_and_words_are_its_own() {
    let rig = Rig::new();
    let fire = |event, second, more| vscode(&rig, "vscode", event, second, more);
    fire("UserPromptSubmit", 1, json!({"prompt": DISPUTE}));
    rig.transcribe(&[copilot::typed(DISPUTE), copilot::said("I will ask a reviewer.")]);
    fire("SubagentStart", 2, reviewer());
    assert_eq!(fire("UserPromptSubmit", 3, json!({"prompt": REVIEW})).stdout, "");
    rig.transcribe(&[copilot::typed(REVIEW), copilot::said("Reading it.")]);
    fire("PostToolUse", 4, call("c1", "read_file"));
    rig.transcribe(&[copilot::said(CONCESSION)]);
    fire("SubagentStop", 5, reviewer());
    fire("PostToolUse", 6, call("c2", "runSubagent"));
    fire("PostToolUse", 7, call("c3", "replace_string_in_file"));
    assert_eq!(rig.story(), "prompt reply sub:start sub:read_file sub:stop runSubagent replace_string_in_file");
    assert_eq!(rig.log()[3]["agent_type"], "critical-reviewer");
}

#[test]
fn a_subagent_that_fires_no_stop_ends_at_the_next_sign_of_its_parent() {
    for (event, more, last) in [
        ("UserPromptSubmit", json!({"prompt": "Never mind."}), "prompt"),
        ("PostToolUse", call("c1", "runSubagent"), "runSubagent"),
        ("Stop", json!({}), "stop"),
    ] {
        let rig = Rig::new();
        vscode(&rig, "vscode", "SubagentStart", 1, reviewer());
        vscode(&rig, "vscode", "UserPromptSubmit", 2, json!({"prompt": REVIEW}));
        vscode(&rig, "vscode", event, 3, more);
        assert_eq!(rig.story(), format!("sub:start sub:stop {last}"));
    }
}

#[test]
fn a_patch_that_says_it_failed_has_failed() {
    let rig = Rig::new();
    let failure = json!({"tool_response": "Applying patch failed with error: Invalid context at character 12"});
    vscode(&rig, "vscode", "PostToolUse", 1, with(call("c1", "apply_patch"), failure));
    assert_eq!(rig.story(), "apply_patch!");
}
