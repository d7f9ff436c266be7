//! Claude Code's hooks.

use demur_core::{Error, Result};

use super::markup::{Details, MARKUP, task_notice, task_report};
use crate::Format;
use crate::hook::{Call, Dialect, Digest, Fields, Hooks, Moment, Piece};
use crate::json::Raw;

const DIALECT: Dialect = Dialect {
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
    transcript: Some(Format::Claude),
    turn_key: Some("prompt_id"),
    ..Dialect::USUAL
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

pub(super) struct Protocol;

impl Hooks for Protocol {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn recognises(&self, payload: &Fields) -> bool {
        payload.has("prompt_id") || payload.is_event(&["MessageDisplay", "PostToolBatch"])
    }

    fn read(&self, event: &str, payload: &Fields) -> Result<Moment> {
        Ok(match event {
            "SessionStart" => Moment::START,
            "UserPromptSubmit" => match task_notice(&payload.required("prompt")?) {
                Some(tool) => Call { id: None, arguments: Digest::of(&payload.required("prompt")?), tool }.into(),
                None => Moment::prompt(payload, &MARKUP)?,
            },
            "MessageDisplay" => Moment::Piece(Piece {
                message: payload.name("message_id"),
                index: payload.get("index").integer().and_then(|index| index.try_into().ok()).unwrap_or(0),
                last: payload.get("final").flag().unwrap_or(true),
                text: payload.required("delta")?,
            }),
            "PostToolUse" => succeeded(payload)?.into(),
            "PostToolUseFailure" => Call::read(payload)?.with_result(Some(false), payload.get("error"), &MARKUP).into(),
            "PostToolBatch" if !payload.get("tool_calls").is_list() => {
                return Err(Error::field("tool_calls", "must be a list"));
            }
            "PostToolBatch" => {
                Moment::Calls(payload.get("tool_calls").items().into_iter().filter_map(batched).collect())
            }
            "Stop" => Moment::stop(payload),
            "SubagentStart" => Moment::START.of_subagent(payload),
            // Compaction ends with the stop of a nameless subagent that never started.
            "SubagentStop" if !payload.is("agent_type", "") => Moment::Stop(None).of_subagent(payload),
            _ => Moment::Ignored,
        })
    }
}

/// A batch repeats the calls that ran, and is the only report of those that did not.
fn batched(item: Raw) -> Option<Call> {
    let payload = &Fields::of(item);
    let text = payload.get("tool_response");
    let refused = REFUSALS.iter().any(|start| text.tag().starts_with(start));
    let call = Call::read(payload).ok().filter(|call| refused || call.id.is_some())?;
    Some(call.with_result(refused.then_some(false), text, &MARKUP))
}

fn succeeded(payload: &Fields) -> Result<Call> {
    let (mut call, response) = (Call::read(payload)?, payload.get("tool_response"));
    let details = response.read::<Details>();
    call.tool.ok = Some(true);
    if !details.is_object() {
        MARKUP.take_result(&mut call.tool, response);
    } else if call.tool.awaits() {
        call.tool.take_result(&task_report(response));
    } else if call.tool.is_shell() {
        call.tool.take_result([details.stdout.prose(), details.stderr.prose()].join("\n").trim_start_matches('\n'));
    } else {
        MARKUP.take_result(&mut call.tool, details.content.or(details.filenames));
    }
    details.add_to(&mut call.tool);
    Ok(call)
}
