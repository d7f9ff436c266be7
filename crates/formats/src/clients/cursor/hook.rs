//! Cursor's hooks, from its documentation. `subagentStart` is left out: it decides a permission and takes no advice.

use demur_core::{Result, json};

use crate::hook::{Call, Dialect, Fields, Form, Hook, Hooks, Moment};
use crate::markup::Markup;

const MARKUP: Markup =
    Markup { machine_elements: &["system_notification"], context_elements: &["system_reminder"], ..Markup::NONE };

const DIALECT: Dialect = Dialect {
    events: &[
        "sessionStart",
        "beforeSubmitPrompt",
        "afterAgentResponse",
        "postToolUse",
        "postToolUseFailure",
        "stop",
        "preCompact",
    ],
    to_agent: &["sessionStart", "beforeSubmitPrompt", "postToolUse", "postToolUseFailure"],
    to_person: &[],
    form: Form::FlatSnakeCase,
    always_replies: true,
    lacks_reviewers: true,
    turn_key: Some("generation_id"),
    ..Dialect::USUAL
};

pub(super) struct Protocol;

impl Hooks for Protocol {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn recognises(&self, payload: &Fields) -> bool {
        payload.has_any(&["cursor_version", "conversation_id"])
    }

    fn read(&self, event: &str, payload: &Fields) -> Result<Moment> {
        Ok(match event {
            "sessionStart" => Moment::START,
            "beforeSubmitPrompt" => Moment::prompt(payload, &MARKUP)?,
            "afterAgentResponse" => Moment::Said(payload.required("text")?),
            "postToolUse" => finished(payload)?.into(),
            "postToolUseFailure" => {
                Call::read(payload)?.with_result(Some(false), payload.get("error_message"), &MARKUP).into()
            }
            "stop" => Moment::Stop(None),
            "preCompact" => Moment::Compact,
            _ => Moment::Ignored,
        })
    }

    fn locate(&self, payload: &Fields, hook: &mut Hook) {
        if let Some(conversation) = payload.name("conversation_id") {
            hook.session = conversation;
        }
        hook.cwd = hook.cwd.take().or_else(|| payload.get("workspace_roots").first().string());
    }
}

/// `tool_output` is JSON inside a string.
fn finished(payload: &Fields) -> Result<Call> {
    let whole = payload.get("tool_output");
    let inside = whole.text().unwrap_or(whole.json().into());
    let inside = json::mend(&inside);
    let output = Fields(serde_json::from_str(&inside).unwrap_or_default());
    let text = output.get("output").or(output.get("stdout")).or(whole);
    let call = Call::read(payload)?;
    Ok(match output.get("exit_code").or(output.get("exitCode")).integer() {
        Some(code) => call.with_result(Some(code == 0), text, &MARKUP),
        None => call.with_tool_result(Some(true), text, &MARKUP),
    })
}
