//! Rewrites a Claude Code case in Codex's shape: shell reads and searches, `apply_patch`, and no exit codes.

use demur_core::{Body, ToolCall, ToolInput};

use crate::corpus::Case;

pub fn reshape(case: &Case) -> Case {
    let mut case = case.clone();
    for event in &mut case.log.events {
        event.client = "codex".into();
        if let Body::Tool(call) = &mut event.body {
            *call = ToolCall { output: call.output.take(), ..reshape_call(call) };
        }
    }
    case
}

fn reshape_call(call: &ToolCall) -> ToolCall {
    let named = |name: &str, input| ToolCall { name: name.into(), input, ..ToolCall::default() };
    let shell = |command: String| named("exec_command", ToolInput::of("cmd", command));
    let path = call.input.paths().next().unwrap_or(".");
    let pattern = quoted(call.input.text("pattern").unwrap_or_default());
    match call.name.as_str() {
        "Read" => shell(format!("sed -n '1,200p' {}", quoted(path))),
        "Grep" => shell(format!("rg -n {pattern} {}", quoted(path))),
        "Glob" => shell(format!("rg --files -g {pattern}")),
        "Bash" => shell(call.input.command().unwrap_or_default().into()),
        "Edit" | "MultiEdit" | "Write" | "NotebookEdit" => {
            let action = if call.created { "Add" } else { "Update" };
            named(
                "apply_patch",
                ToolInput::of("command", format!("*** Begin Patch\n*** {action} File: {path}\n*** End Patch")),
            )
        }
        "Agent" | "Task" => named("spawn_agent", ToolInput::default()),
        "WebSearch" | "WebFetch" => named("web_search", ToolInput::default()),
        "TodoWrite" => named("update_plan", ToolInput::default()),
        other => named(other, call.input.clone()),
    }
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}
