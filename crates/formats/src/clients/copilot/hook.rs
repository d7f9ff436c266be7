//! Copilot CLI's hooks, in its own spelling or in the one it uses for hooks found in Claude's settings.

use demur_core::Result;

use crate::Format;
use crate::hook::fields::{Fields, same_name};
use crate::hook::{Call, Dialect, Form, Moment};

pub(crate) const DIALECT: Dialect = Dialect {
    events: &[
        "sessionStart",
        "userPromptSubmitted",
        "postToolUse",
        "postToolUseFailure",
        "agentStop",
        "subagentStart",
        "subagentStop",
        "preCompact",
        "sessionEnd",
    ],
    to_agent: &["sessionStart", "userPromptSubmitted", "postToolUse", "postToolUseFailure", "subagentStart"],
    to_person: &[],
    form: Form::Flat,
    transcript: Some(Format::Copilot),
    read,
};

/// For payloads that name no event: the keys that only that event has, tried in order.
const TELLS: [(&[&str], &str); 10] = [
    (&["tool_result"], "postToolUse"),
    (&["tool_name", "error"], "postToolUseFailure"),
    (&["tool_name"], "preToolUse"),
    (&["agent_name", "stop_reason"], "subagentStop"),
    (&["agent_name"], "subagentStart"),
    (&["stop_reason"], "agentStop"),
    (&["source"], "sessionStart"),
    (&["prompt"], "userPromptSubmitted"),
    (&["trigger"], "preCompact"),
    (&["reason"], "sessionEnd"),
];

/// The event's name in Copilot's own spelling.
pub(crate) fn event_name(given: Option<String>, payload: Fields) -> Option<String> {
    let name = match given {
        Some(name) if same_name(&name, "UserPromptSubmit") => "userPromptSubmitted",
        Some(name) if same_name(&name, "Stop") => "agentStop",
        Some(name) => return Some(name),
        None => TELLS.iter().find(|(keys, _)| keys.iter().all(|key| payload.has(key)))?.1,
    };
    Some(name.into())
}

fn read(event: &str, payload: Fields) -> Result<Moment> {
    Ok(match event {
        "sessionStart" => Moment::START,
        "userPromptSubmitted" => Moment::prompt(payload)?,
        "postToolUse" => {
            let result = payload.object("tool_result");
            let ok = result.text("result_type").map(|kind| kind == "success");
            Call::read(payload)?.with_tool_result(ok, result.get("text_result_for_llm")).into()
        }
        "postToolUseFailure" => Call::read(payload)?.with_result(Some(false), payload.get("error")).into(),
        // It fires for a subagent too, just before `subagentStop`.
        "agentStop" if !payload.has("agent_id") => Moment::stop(payload),
        "subagentStart" => Moment::START.of_subagent(payload),
        "subagentStop" => Moment::Stop(None).of_subagent(payload),
        "preCompact" => Moment::Compact,
        "sessionEnd" => Moment::End,
        _ => Moment::Ignored,
    })
}
