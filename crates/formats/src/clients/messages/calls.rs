//! The calls in an array of messages, and their results.

use demur_core::{Body, Event, ToolCall, ToolInput};

use super::item::Item;
use super::markup::MARKUP;
use crate::input;
use crate::json::Raw;
use crate::log::Conversation;

/// A call in any vendor's shape: in `tool_calls`, as `function_call`, as a Responses item or as a `tool_use` block.
pub(super) fn begin(call: &Item, log: &mut Conversation) {
    let inner = call.function.or(call.custom).read::<Item>();
    let named = if inner.is_object() { &*inner } else { call };
    let own_name = named.name.tool();
    let (tool, input) = match call.r#type.tag() {
        "local_shell_call" => ("shell".into(), input::read(call.action)),
        "shell_call" => ("shell".into(), ToolInput::of("command", call.action.get("commands").prose())),
        "apply_patch_call" => {
            let is_new = call.operation.get("type").tag() == "create_file";
            let tool = if is_new { "create_file" } else { "apply_patch" };
            (tool.into(), ToolInput::of("path", call.operation.get("path").prose()))
        }
        "web_search_call" => ("web_search".into(), input::read(call.action)),
        "file_search_call" => ("file_search".into(), ToolInput::of("query", call.queries.prose())),
        "mcp_call" | "mcp_tool_use" => {
            let server = call.server_label.or(call.server_name).name().unwrap_or_default();
            (format!("mcp__{server}__{own_name}"), arguments(named))
        }
        kind if kind.ends_with("_call") && !named.name.exists() => (kind.into(), ToolInput::default()),
        // Anthropic's hosted tools are its usual ones under longer names.
        _ => (own_name.strip_suffix("_code_execution").unwrap_or(&own_name).into(), arguments(named)),
    };
    // Some servers give every call the same id.
    let id = call.call_id.or(call.id).name().filter(|id| !log.has_call(id));
    log.call(id, &tool, input);
}

/// A custom tool takes free text, which need not be JSON.
fn arguments(call: &Item) -> ToolInput {
    let input = input::read(call.arguments.or(call.input));
    match call.input.text() {
        Some(text) if input == ToolInput::default() => ToolInput::of("command", text),
        _ => input,
    }
}

/// Gives the call that this result answers: the one with its id, or else the oldest that it could be.
pub(super) fn end(result: &Item, log: &mut Conversation) {
    let id = result.tool_call_id.or(result.tool_use_id).or(result.call_id).or(result.id).name();
    let tool = result.name.name();
    let is_named = |call: &Event| matches!(&call.body, Body::Tool(call) if Some(&call.name) == tool.as_ref());
    let call = log
        .take_call(&|call| id.is_some() && call.id == id)
        .or_else(|| log.take_call(&|call| call.id.is_none() && is_named(call)))
        .or_else(|| log.take_call(&|call| call.id.is_none() || id.is_none()));
    if let Some(call) = call {
        give(call, log, &mut |call| fill(call, result));
    }
}

/// Gives the calls whose results the array leaves out.
pub(super) fn flush(log: &mut Conversation) {
    while let Some(call) = log.take_call(&|_| true) {
        give(call, log, &mut |_| {});
    }
}

/// An event that repeats an id is dropped, and some servers number each message's calls from zero, so none is kept.
fn give(call: Event, log: &mut Conversation, fill: &mut dyn FnMut(&mut ToolCall)) {
    log.complete(Event { id: None, ..call }, fill);
}

fn fill(call: &mut ToolCall, result: &Item) {
    let failed = result.is_error.is_true() || result.status.tag() == "failed" || result.error.exists();
    // A tool that ran a command has done its job, whatever became of the command, so only an exit code is a pass.
    call.ok = failed.then_some(false);
    let content = result.output.or(result.content);
    if !call.needs_whole_result() {
        return MARKUP.take_result(call, content);
    }
    let text = content.prose();
    let report = if text.is_empty() { content } else { serde_json::from_str(&text).unwrap_or_default() };
    let runs = if report.is_list() { report.items() } else { vec![report] };
    let runs: Vec<_> = runs.into_iter().filter_map(run).collect();
    if runs.is_empty() {
        return MARKUP.take_text(call, &text);
    }
    call.take_result(&runs.iter().map(|(output, _)| &**output).collect::<Vec<_>>().join("\n"));
    let passes: Option<Vec<_>> = runs.iter().map(|(_, passed)| *passed).collect();
    call.ok = call.ok.or(passes.map(|passes| passes.iter().all(|passed| *passed)));
}

/// A command's output and whether it passed, where they are reported as an object.
fn run(report: Raw) -> Option<(String, Option<bool>)> {
    let (fields, outcome) = (report.members(), report.get("outcome").or(report.get("metadata")));
    let output: Vec<_> = ["output", "stdout", "stderr"].iter().filter_map(|key| fields.get(key).text()).collect();
    let codes = ["exit_code", "exitCode", "return_code", "returncode"].map(|key| fields.get(key).or(outcome.get(key)));
    let passed = codes.into_iter().find_map(Raw::integer).map(|code| code == 0);
    let passed = passed.or((outcome.get("type").tag() == "timeout").then_some(false));
    (passed.is_some() || !output.is_empty()).then(|| (output.join("\n"), passed))
}
