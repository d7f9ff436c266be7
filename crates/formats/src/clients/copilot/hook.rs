//! Copilot CLI's hooks, in its own spelling or in the one it uses for hooks found in Claude's settings.

use demur_core::Result;

use super::markup::MARKUP;
use crate::hook::{Call, Dialect, Fields, Form, Hook, Hooks, Moment, same_name};
use crate::{Client, Format};

const DIALECT: Dialect = Dialect {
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
    stops_early: true,
    ..Dialect::USUAL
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

pub(super) struct Protocol;

impl Hooks for Protocol {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn recognises(&self, payload: &Fields) -> bool {
        payload.has_any(&["tool_result", "tool_args", "initial_prompt", "parent_agent_id"])
            || payload.has("timestamp") && payload.has("stop_reason")
            || !payload.has("hook_event_name") && payload.spells("sessionId")
    }

    /// Claude always names a transcript. Copilot's prompts, starts and failures name none, and have a time.
    fn borrows(&self, named: Client, payload: &Fields) -> bool {
        named == Client::Claude
            && payload.has("timestamp")
            && payload.text("transcript_path").is_none()
            && !payload.has_any(&["permission_mode", "tool_use_id"])
    }

    /// It runs VS Code's hook file too, and some of their payloads are alike.
    fn telltale(&self, named: Client) -> Option<&'static str> {
        (named == Client::Vscode).then_some("COPILOT_CLI")
    }

    fn event_name(&self, given: Option<String>, payload: &Fields) -> Option<String> {
        let name = match given {
            Some(name) if same_name(&name, "UserPromptSubmit") => "userPromptSubmitted",
            Some(name) if same_name(&name, "Stop") => "agentStop",
            Some(name) => return Some(name),
            None => TELLS.iter().find(|(keys, _)| keys.iter().all(|key| payload.has(key)))?.1,
        };
        Some(name.into())
    }

    fn read(&self, event: &str, payload: &Fields) -> Result<Moment> {
        Ok(match event {
            "sessionStart" => Moment::START,
            "userPromptSubmitted" => Moment::prompt(payload, &MARKUP)?,
            "postToolUse" => {
                let result = payload.object("tool_result");
                let ok = result.text("result_type").map(|kind| kind == "success");
                call(payload)?.with_tool_result(ok, result.get("text_result_for_llm"), &MARKUP).into()
            }
            "postToolUseFailure" => call(payload)?.with_result(Some(false), payload.get("error"), &MARKUP).into(),
            // It fires for a subagent too, just before `subagentStop`.
            "agentStop" if !payload.has("agent_id") => Moment::stop(payload),
            "subagentStart" => Moment::START.of_subagent(payload),
            "subagentStop" => Moment::Stop(None).of_subagent(payload),
            "preCompact" => Moment::Compact,
            "sessionEnd" => Moment::End,
            _ => Moment::Ignored,
        })
    }

    /// A subagent has a session id of its own, but belongs to its parent's session.
    fn locate(&self, payload: &Fields, hook: &mut Hook) {
        let Some(agent) = &hook.agent else { return };
        hook.agent_type = hook.agent_type.take().or_else(|| payload.name("agent_name"));
        if let Some(parent) = payload.name("parent_agent_id").filter(|_| *agent == hook.session) {
            hook.session = parent;
        }
    }

    fn keeps_last_reply(&self, _: &Hook) -> bool {
        true
    }
}

fn call(payload: &Fields) -> Result<Call> {
    Call::with_arguments(payload, payload.get("tool_input").or(payload.get("tool_args")))
}
