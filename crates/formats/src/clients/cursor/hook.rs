//! Cursor's hooks, from its documentation. `subagentStart` is left out: it decides a permission and takes no advice.

use demur_core::Result;

use crate::hook::fields::Fields;
use crate::hook::{Call, Dialect, Form, Moment, as_json};
use crate::json::{Index, Value};

pub(crate) const DIALECT: Dialect = Dialect {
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
    transcript: None,
    read,
};

fn read(event: &str, payload: Fields) -> Result<Moment> {
    Ok(match event {
        "sessionStart" => Moment::START,
        "beforeSubmitPrompt" => Moment::prompt(payload)?,
        "afterAgentResponse" => Moment::Said(payload.required("text")?),
        "postToolUse" => finished(payload)?.into(),
        "postToolUseFailure" => Call::read(payload)?.with_result(Some(false), payload.get("error_message")).into(),
        "stop" => Moment::Stop(None),
        "preCompact" => Moment::Compact,
        _ => Moment::Ignored,
    })
}

/// `tool_output` is JSON inside a string.
fn finished(payload: Fields) -> Result<Call> {
    let (json, mut index) = (as_json(payload.get("tool_output")), Index::default());
    let output = Fields(index.scan(json.as_bytes()).unwrap_or(Value::ABSENT));
    let text = output.get("output").or(output.get("stdout")).or(payload.get("tool_output"));
    let ok = output.get("exit_code").integer().is_none_or(|code| code == 0);
    Ok(Call::read(payload)?.with_result(Some(ok), text))
}
