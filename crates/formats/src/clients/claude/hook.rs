//! Claude Code's hooks.

use demur_core::{Error, Result, json};

use super::absorb_response;
use crate::Format;
use crate::hook::fields::Fields;
use crate::hook::{Call, Dialect, Form, Moment, Piece};

pub(crate) const DIALECT: Dialect = Dialect {
    events: &[
        "SessionStart",
        "UserPromptSubmit",
        "MessageDisplay",
        "PostToolUse",
        "PostToolUseFailure",
        "PostToolBatch",
        "Stop",
        "SubagentStart",
        "SubagentStop",
    ],
    to_agent: &[
        "SessionStart",
        "UserPromptSubmit",
        "PostToolUse",
        "PostToolUseFailure",
        "PostToolBatch",
        "SubagentStart",
    ],
    to_person: &["SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolUseFailure", "PostToolBatch", "Stop"],
    form: Form::Nested,
    transcript: Some(Format::Claude),
    read,
};

/// How the result of a call that never ran begins.
const REFUSALS: [&str; 6] = [
    "<tool_use_error>",
    "The user doesn't want",
    "Permission ",
    "Claude requested permissions",
    "This command requires approval",
    "PreToolUse:",
];

fn read(event: &str, payload: Fields) -> Result<Moment> {
    Ok(match event {
        "SessionStart" => Moment::START,
        "UserPromptSubmit" => Moment::prompt(payload)?,
        "MessageDisplay" => Moment::Piece(Piece {
            message: payload.name("message_id"),
            index: payload.get("index").integer().and_then(|index| index.try_into().ok()).unwrap_or(0),
            last: payload.get("final").flag().unwrap_or(true),
            text: payload.required("delta")?,
        }),
        "PostToolUse" => {
            let mut call = Call::read(payload)?;
            call.tool.ok = Some(true);
            absorb_response(&mut call.tool, &json::decode(payload.get("tool_response").raw()));
            call.into()
        }
        "PostToolUseFailure" => Call::read(payload)?.with_result(Some(false), payload.get("error")).into(),
        "PostToolBatch" if !payload.get("tool_calls").is_array() => {
            return Err(Error::field("tool_calls", "must be a list"));
        }
        "PostToolBatch" => Moment::Calls(payload.get("tool_calls").items().map(Fields).filter_map(batched).collect()),
        "Stop" => Moment::stop(payload),
        "SubagentStart" => Moment::START.of_subagent(payload),
        // Compaction ends with the stop of a nameless subagent that never started.
        "SubagentStop" if !payload.is("agent_type", "") => Moment::Stop(None).of_subagent(payload),
        _ => Moment::Ignored,
    })
}

/// A batch repeats the calls that ran, and is the only report of those that did not.
fn batched(payload: Fields) -> Option<Call> {
    let text = payload.get("tool_response");
    let refused = REFUSALS.iter().any(|start| text.tag().starts_with(start.as_bytes()));
    let call = Call::read(payload).ok().filter(|call| refused || call.id.is_some())?;
    Some(call.with_result(refused.then_some(false), text))
}
