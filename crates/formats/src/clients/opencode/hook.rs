//! What `plugin.js` sends. An installed plugin outlives an upgrade, so these payloads may only gain fields.

use demur_core::{Result, ToolCall};

use super::parts::{Part, State, call_id, typed};
use crate::hook::{Call, Dialect, Digest, Fields, Form, Hooks, Moment, Piece};
use crate::input;

const DIALECT: Dialect = Dialect {
    events: &["session.start", "chat.message", "text.complete", "tool.completed", "tool.error", "session.idle"],
    to_agent: &["session.start", "chat.message", "tool.completed"],
    to_person: &["session.start", "chat.message", "text.complete", "tool.completed", "tool.error", "session.idle"],
    form: Form::Flat,
    ..Dialect::USUAL
};

pub(super) struct Protocol;

impl Hooks for Protocol {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn recognises(&self, payload: &Fields) -> bool {
        payload.is_event(DIALECT.events)
    }

    fn read(&self, event: &str, payload: &Fields) -> Result<Moment> {
        Ok(match event {
            "session.start" => Moment::START,
            "chat.message" => {
                let parts = payload.get("parts").read::<Part>();
                let words = typed(parts.items().iter().filter(|part| part.is_said()).map(|part| part.text));
                // A subagent's prompt is the task that its parent wrote.
                Moment::Prompt(words.filter(|_| !payload.has("agent_id")))
            }
            "text.complete" => Moment::Piece(Piece {
                message: payload.name("part_id"),
                index: 0,
                last: true,
                text: payload.required("text")?,
            }),
            "tool.completed" | "tool.error" => {
                let state = payload.get("state").read::<State>();
                let name = payload.required("tool")?;
                let mut tool = ToolCall { name, input: input::read(state.input), ..ToolCall::default() };
                state.add_to(&mut tool);
                let id = call_id(payload.get("message_id"), payload.get("call_id"));
                Call { id, arguments: Digest::of(state.input.json()), tool }.into()
            }
            "session.idle" => Moment::Stop(None),
            _ => Moment::Ignored,
        })
    }
}
