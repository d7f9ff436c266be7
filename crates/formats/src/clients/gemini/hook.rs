//! Gemini CLI's hooks. A subagent has none of its own, and its calls look like its parent's.

use demur_core::{Body, Event, Result, ToolCall};

use super::markup::MARKUP;
use crate::Format;
use crate::hook::{Call, Dialect, Fields, Hooks, Moment, News, Run};

/// The note of the id and name of the subagent at work.
const DELEGATE: &str = "delegate";
type Delegate = Option<(String, Option<String>)>;

const DIALECT: Dialect = Dialect {
    events: &["SessionStart", "BeforeAgent", "AfterTool", "AfterAgent", "PreCompress"],
    to_agent: &["SessionStart", "BeforeAgent", "AfterTool"],
    to_person: &["SessionStart", "BeforeAgent", "AfterTool", "AfterAgent"],
    transcript: Some(Format::Gemini),
    compacts_silently: true,
    ..Dialect::USUAL
};

pub(super) struct Protocol;

impl Hooks for Protocol {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn recognises(&self, payload: &Fields) -> bool {
        payload.is_event(&["BeforeAgent", "AfterAgent", "BeforeTool", "AfterTool", "PreCompress"])
    }

    fn read(&self, event: &str, payload: &Fields) -> Result<Moment> {
        Ok(match event {
            "SessionStart" => Moment::START,
            "BeforeAgent" => Moment::prompt(payload, &MARKUP)?,
            "AfterTool" => {
                let response = payload.object("tool_response");
                let mut call = Call::read(payload)?.with_result(
                    Some(!response.has("error")),
                    response.get("llm_content"),
                    &MARKUP,
                );
                call.tool.created |= response.object("return_display").get("is_new_file").is_true();
                call.into()
            }
            "AfterAgent" => payload.text("prompt_response").map_or(Moment::Stop(None), Moment::StopAfter),
            // With the trigger `auto` it fires before every request, whether or not anything is compressed.
            "PreCompress" if payload.is("trigger", "manual") => Moment::Compact,
            _ => Moment::Ignored,
        })
    }

    /// Gives calls to the subagent that the transcript shows running, which is briefed with its first.
    fn stitch(&self, run: &mut Run, moment: &mut Moment, news: &News) {
        let calls: &[Call] = if let Moment::Calls(calls) = moment { calls } else { &[] };
        let at_work: Delegate = run.recall(DELEGATE);
        if let Some((task, tool)) = delegation(&news.running, calls) {
            let is_new = at_work.is_none();
            let (id, name) = at_work.unwrap_or_else(|| {
                (task.id.clone().unwrap_or_else(|| "subagent".into()), tool.input.text("agent_name").map(Into::into))
            });
            run.note(DELEGATE, &(&id, &name));
            (run.hook.agent, run.hook.agent_type) = (Some(id), name);
            run.push(is_new.then_some(Body::Start));
        } else if let Some((id, agent_type)) = at_work
            && (calls.iter().any(|call| delegates(&call.tool)) || matches!(moment, Moment::Prompt(Some(_))))
        {
            run.note(DELEGATE, &Delegate::None);
            run.events.push(Event { agent: Some(id), agent_type, ..run.hook.event(Body::Stop, run.at) });
        }
    }
}

/// Whether a call hands work to a subagent.
fn delegates(call: &ToolCall) -> bool {
    call.name == "invoke_agent"
}

/// The running task that made these calls: there is one, and the main agent is not waiting for such a call.
fn delegation<'a>(running: &'a [Event], calls: &[Call]) -> Option<(&'a Event, &'a ToolCall)> {
    let tools = || {
        running.iter().filter_map(|event| if let Body::Tool(tool) = &event.body { Some((event, tool)) } else { None })
    };
    let is_own = |call: &Call| {
        tools().any(|(_, tool)| tool.name == call.tool.name && tool.input.paths().eq(call.tool.input.paths()))
    };
    tools().find(|(_, tool)| delegates(tool)).filter(|_| !calls.is_empty() && !calls.iter().any(is_own))
}
