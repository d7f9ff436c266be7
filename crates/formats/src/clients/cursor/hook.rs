//! Cursor's hooks, from its documentation. `subagentStart` is left out: it decides a permission and takes no advice.

use demur_core::{Result, json};

use super::logs::owner;
use super::markup::MARKUP;
use super::stitch;
use super::transcript::handed_over;
use crate::Format;
use crate::hook::{Call, Dialect, Fields, Form, Hook, Hooks, Moment, News, Run};
use crate::path::native;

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
    transcript: Some(Format::Cursor),
    skips_prompts: true,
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
            "postToolUse" => {
                let mut call = finished(payload)?;
                call.tool.task = handed_over(&call.tool.name, payload.get("tool_input")).or(call.tool.task);
                call.into()
            }
            "postToolUseFailure" => {
                call(payload)?.with_result(Some(false), payload.get("error_message"), &MARKUP).into()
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
        // A subagent is a conversation of its own, and mostly only the place of its transcript names its parent.
        let filed_under = hook.transcript.as_deref().map(owner).filter(|(_, agent)| *agent == Some(&hook.session));
        let parent = payload.name("parent_conversation_id").or(filed_under.map(|(parent, _)| parent.into()));
        if let Some(parent) = parent.filter(|parent| *parent != hook.session) {
            hook.agent = Some(std::mem::replace(&mut hook.session, parent));
        }
        let cwd = hook.cwd.take().or_else(|| payload.get("workspace_roots").first().name());
        hook.cwd = cwd.as_deref().map(native).map(Into::into);
    }

    fn prepare(&self, run: &mut Run, moment: &mut Moment, news: &mut News) {
        stitch::prepare(run, moment, news);
    }
}

fn call(payload: &Fields) -> Result<Call> {
    let mut call = Call::read(payload)?;
    stitch::number_step(&mut call);
    Ok(call)
}

/// `tool_output` is JSON inside a string.
fn finished(payload: &Fields) -> Result<Call> {
    let whole = payload.get("tool_output");
    let inside = whole.text().unwrap_or(whole.json().into());
    let inside = json::mend(&inside);
    let output = Fields(serde_json::from_str(&inside).unwrap_or_default());
    let text = output.get("output").or(output.get("stdout")).or(whole);
    let call = call(payload)?;
    Ok(match output.get("exit_code").or(output.get("exitCode")).integer() {
        Some(code) => call.with_result(Some(code == 0), text, &MARKUP),
        None => call.with_tool_result(Some(true), text, &MARKUP),
    })
}
