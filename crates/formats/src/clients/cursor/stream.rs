//! What `cursor-agent -p --output-format stream-json` prints. Its messages look like Claude Code's, and its calls do not.

use demur_core::ToolCall;

use crate::input;
use crate::json::{Members, UNNAMED_TOOL};
use crate::log::Conversation;
use crate::path::native;

/// Claude Code has other words for where its key came from.
pub(super) fn recognises(record: &Members) -> bool {
    match record.get("type").tag() {
        "system" => matches!(record.get("apiKeySource").tag(), "login" | "env" | "flag"),
        "tool_call" => record.get("tool_call").is_object() && record.get("session_id").exists(),
        _ => false,
    }
}

/// `id` is for a prompt or a reply, which have none of their own.
pub(super) fn read(record: &Members, id: String, log: &mut Conversation) {
    let text = || record.get("message").get("content").prose();
    log.set_session(&record.get("session_id").prose());
    match record.get("type").tag() {
        "system" => {
            log.set_cwd(native(&record.get("cwd").prose()));
            log.set_model(record.get("model"));
        }
        "user" => log.prompt(id, &text()),
        // With `--stream-partial-output`, a message comes in pieces before it comes whole.
        "assistant" if record.get("timestamp_ms").exists() && !record.get("model_call_id").exists() => {}
        "assistant" => log.reply(id, &text()),
        "tool_call" => call(record, log),
        "result" if record.get("is_error").is_true() => log.interrupt(),
        "result" => log.stop(id),
        _ => {}
    }
}

/// A call is the one object in `tool_call`, under a key such as `readToolCall`.
fn call(record: &Members, log: &mut Conversation) {
    let members = record.get("tool_call").members();
    let Some((key, call)) = members.0.iter().find(|(_, call)| call.is_object()) else { return };
    let (call, id) = (call.members(), record.get("call_id").name());
    let arguments = call.get("args").or(call.get("arguments"));
    let (name, arguments) = match key.tag().trim_end_matches("ToolCall") {
        "function" => (call.get("name").name(), arguments),
        "mcp" => (arguments.get("toolName").name().map(|tool| format!("MCP:{tool}")), arguments.get("args")),
        tool => (Some(tool.chars().take(64).collect()), arguments),
    };
    // A completed call may leave out the arguments that it began with.
    if !id.as_deref().is_some_and(|id| log.has_call(id)) && (id.is_some() || call.get("result").exists()) {
        log.call(id.clone(), name.as_deref().unwrap_or(UNNAMED_TOOL), input::read(arguments));
    }
    if record.get("subtype").tag() == "completed" {
        log.result(id.as_deref(), &mut |tool| take_result(tool, &call.get("result").members()));
    }
}

/// A result has one object, whose key says how the call ended.
fn take_result(call: &mut ToolCall, result: &Members) {
    let Some((ending, details)) = result.0.iter().find(|(_, details)| details.is_object()) else { return };
    if call.is_shell() {
        call.take_result(&format!("{}\n{}", details.get("stdout").prose(), details.get("stderr").prose()));
    }
    let succeeded = ending.tag() == "success" && details.get("exitCode").integer().is_none_or(|code| code == 0);
    call.ok = (!result.get("isBackground").is_true()).then_some(succeeded);
}
