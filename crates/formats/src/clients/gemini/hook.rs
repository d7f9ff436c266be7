//! Gemini CLI's hooks. A subagent has none of its own, and its calls look like its parent's.

use demur_core::{Result, ToolCall};

use crate::Format;
use crate::hook::fields::Fields;
use crate::hook::{Call, Dialect, Form, Moment};

pub(crate) const DIALECT: Dialect = Dialect {
    events: &["SessionStart", "BeforeAgent", "AfterTool", "AfterAgent", "PreCompress"],
    to_agent: &["SessionStart", "BeforeAgent", "AfterTool"],
    to_person: &["SessionStart", "BeforeAgent", "AfterTool", "AfterAgent"],
    form: Form::Nested,
    transcript: Some(Format::Gemini),
    read,
};

fn read(event: &str, payload: Fields) -> Result<Moment> {
    Ok(match event {
        "SessionStart" => Moment::START,
        "BeforeAgent" => Moment::prompt(payload)?,
        "AfterTool" => {
            let response = payload.object("tool_response");
            let mut call = Call::read(payload)?.with_result(Some(!response.has("error")), response.get("llm_content"));
            call.tool.created |= response.object("return_display").get("is_new_file").is_true();
            call.into()
        }
        "AfterAgent" => payload.text("prompt_response").map_or(Moment::Stop(None), Moment::StopAfter),
        // With the trigger `auto` it fires before every request, whether or not anything is compressed.
        "PreCompress" if payload.is("trigger", "manual") => Moment::Compact,
        _ => Moment::Ignored,
    })
}

/// Whether a call hands work to a subagent.
pub(crate) fn delegates(call: &ToolCall) -> bool {
    call.name == "invoke_agent"
}
