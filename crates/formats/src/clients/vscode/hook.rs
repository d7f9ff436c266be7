//! The hooks of VS Code's own agent, from its documentation. `PostToolUse` fires only when a tool succeeds.

use demur_core::Result;

use crate::clients::copilot::markup::MARKUP;
use crate::hook::{Call, Dialect, Fields, Form, Hook, Hooks, Moment};
use crate::{Client, Format};

const DIALECT: Dialect = Dialect {
    events: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop", "SubagentStart", "SubagentStop", "PreCompact"],
    to_agent: &["SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart"],
    to_person: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"],
    form: Form::NestedAndFlat,
    transcript: Some(Format::Copilot),
    ..Dialect::USUAL
};

pub(super) struct Protocol;

impl Hooks for Protocol {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn recognises(&self, payload: &Fields) -> bool {
        payload.spells("hookEventName")
    }

    /// Unlike Claude it gives a time and no permission mode, and its sessions start only as `new`. Unlike Copilot it
    /// names a transcript, and its calls have ids.
    fn borrows(&self, named: Client, payload: &Fields) -> bool {
        matches!(named, Client::Claude | Client::Copilot)
            && payload.has("timestamp")
            && !payload.has("permission_mode")
            && payload.text("source").is_none_or(|source| source == "new")
            && (payload.text("transcript_path").is_some() || payload.has("tool_use_id"))
    }

    fn read(&self, event: &str, payload: &Fields) -> Result<Moment> {
        Ok(match event {
            "SessionStart" => Moment::START,
            "UserPromptSubmit" => Moment::prompt(payload, &MARKUP)?,
            "PostToolUse" => {
                Call::read(payload)?.with_tool_result(Some(true), payload.get("tool_response"), &MARKUP).into()
            }
            "Stop" => Moment::stop(payload),
            "SubagentStart" => Moment::START.of_subagent(payload),
            "SubagentStop" => Moment::Stop(None).of_subagent(payload),
            "PreCompact" => Moment::Compact,
            _ => Moment::Ignored,
        })
    }

    /// Without a transcript, what looks like VS Code's prompt may be Copilot's.
    fn keeps_last_reply(&self, hook: &Hook) -> bool {
        hook.transcript.is_none()
    }
}
