//! Codex's hooks. They carry no exit code and no text but the turn's last; the transcript has both.

use demur_core::{Body, Result};

use super::markup::{MARKUP, succeeded};
use crate::Format;
use crate::bounded::push_bounded;
use crate::hook::{Call, Dialect, Digest, Fields, Hooks, Moment, News, Run};
use crate::path::file_name;

/// The note of whether recent calls succeeded, by id: a parallel hook may have read the line that says so.
const EXITS: &str = "exits";
const MAX_EXITS: usize = 32;

const DIALECT: Dialect = Dialect {
    events: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop", "SubagentStart", "SubagentStop"],
    to_agent: &["SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart"],
    to_person: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"],
    transcript: Some(Format::Codex),
    turn_key: Some("turn_id"),
    ..Dialect::USUAL
};

pub(super) struct Protocol;

impl Hooks for Protocol {
    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn recognises(&self, payload: &Fields) -> bool {
        let names_rollout =
            payload.text("transcript_path").is_some_and(|path| file_name(&path).starts_with("rollout-"));
        names_rollout || payload.has("turn_id") && !payload.has("prompt_id")
    }

    fn read(&self, event: &str, payload: &Fields) -> Result<Moment> {
        Ok(match event {
            "SessionStart" => Moment::Start { remembers: payload.is("source", "resume") },
            "UserPromptSubmit" => Moment::prompt(payload, &MARKUP)?,
            "PostToolUse" => {
                let response = payload.get("tool_response");
                // A patch's result opens with its exit code.
                let ok = response.text().and_then(|text| succeeded(&text));
                Call::read(payload)?.with_result(ok, response, &MARKUP).into()
            }
            "Stop" => Moment::stop(payload),
            "SubagentStart" => Moment::START.of_subagent(payload),
            "SubagentStop" => Moment::Stop(None).of_subagent(payload),
            _ => Moment::Ignored,
        })
    }

    /// Gives calls the exit codes that the transcript has. A subagent has a transcript of its own.
    fn stitch(&self, run: &mut Run, moment: &mut Moment, news: &News) {
        let is_subagents_call = run.hook.agent.is_some() && matches!(moment, Moment::Calls(_));
        let own = is_subagents_call.then(|| run.glance(Format::Codex)).flatten();
        let mut exits: Vec<(u32, bool)> = run.recall(EXITS);
        for event in &own.as_ref().unwrap_or(news).events {
            if let (Some(id), Body::Tool(tool)) = (&event.id, &event.body)
                && let Some(ok) = tool.ok
            {
                push_bounded(&mut exits, (Digest::of(id).short(), ok), MAX_EXITS);
            }
        }
        run.note(EXITS, &exits);
        let Moment::Calls(calls) = moment else { return };
        for call in calls {
            let id = call.id.as_deref().map(|id| Digest::of(id).short());
            call.tool.ok = exits.iter().rfind(|exit| Some(exit.0) == id).map(|exit| exit.1).or(call.tool.ok);
        }
    }
}
