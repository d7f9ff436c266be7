//! The hooks of VS Code's own agent, from its documentation. `PostToolUse` fires only when a tool succeeds.

use demur_core::Result;

use crate::Format;
use crate::hook::fields::Fields;
use crate::hook::{Call, Dialect, Form, Moment};

pub(crate) const DIALECT: Dialect = Dialect {
    events: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop", "SubagentStart", "SubagentStop", "PreCompact"],
    to_agent: &["SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart"],
    to_person: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"],
    form: Form::NestedAndFlat,
    transcript: Some(Format::Copilot),
    read,
};

fn read(event: &str, payload: Fields) -> Result<Moment> {
    Ok(match event {
        "SessionStart" => Moment::START,
        "UserPromptSubmit" => Moment::prompt(payload)?,
        "PostToolUse" => Call::read(payload)?.with_tool_result(Some(true), payload.get("tool_response")).into(),
        "Stop" => Moment::stop(payload),
        "SubagentStart" => Moment::START.of_subagent(payload),
        "SubagentStop" => Moment::Stop(None).of_subagent(payload),
        "PreCompact" => Moment::Compact,
        _ => Moment::Ignored,
    })
}
