//! Codex's hooks. They carry no exit code and no text but the turn's last; the transcript has both.

use demur_core::Result;

use crate::hook::fields::Fields;
use crate::hook::{Call, Dialect, Form, Moment};
use crate::{Format, result};

pub(crate) const DIALECT: Dialect = Dialect {
    events: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop", "SubagentStart", "SubagentStop"],
    to_agent: &["SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart"],
    to_person: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"],
    form: Form::Nested,
    transcript: Some(Format::Codex),
    read,
};

fn read(event: &str, payload: Fields) -> Result<Moment> {
    Ok(match event {
        "SessionStart" => Moment::Start { remembers: payload.is("source", "resume") },
        "UserPromptSubmit" => Moment::prompt(payload)?,
        "PostToolUse" => {
            let response = payload.get("tool_response");
            // A patch's result opens with its exit code.
            let ok = response.text().and_then(|text| result::exit_code(&text)).map(|code| code == 0);
            Call::read(payload)?.with_result(ok, response).into()
        }
        "Stop" => Moment::stop(payload),
        "SubagentStart" => Moment::START.of_subagent(payload),
        "SubagentStop" => Moment::Stop(None).of_subagent(payload),
        _ => Moment::Ignored,
    })
}
