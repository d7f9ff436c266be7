//! The hooks of VS Code's own agent, from its documentation. `PostToolUse` fires only when a tool succeeds.
//!
//! Only a subagent's start and stop name it. Its task comes as a prompt, its calls look like its parent's, and its
//! messages go into its parent's transcript.

use demur_core::{Body, Event, Result};
use serde::{Deserialize, Serialize};

use super::markup::terminal_notice;
use crate::bounded::push_bounded;
use crate::clients::copilot::markup::MARKUP;
use crate::hook::{Call, Dialect, Digest, Fields, Form, Hook, Hooks, Moment, News, Run};
use crate::{Client, Format};

const DIALECT: Dialect = Dialect {
    events: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop", "SubagentStart", "SubagentStop", "PreCompact"],
    to_agent: &["SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart"],
    to_person: &["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"],
    form: Form::NestedAndFlat,
    transcript: Some(Format::Copilot),
    shares_transcript: true,
    ..Dialect::USUAL
};

const NOTE: &str = "subagents";
const MAX_SUBAGENTS: usize = 16;
/// A subagent's task follows its start within this time. A later prompt is the person's.
const TASK_WITHIN_MS: u64 = 30_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Subagents {
    /// The id and name of each that is at work, oldest first.
    open: Vec<(String, Option<String>)>,
    /// When those started whose task has not come yet.
    awaiting_task: Vec<i64>,
    /// How many have stopped since the call that started them last came back.
    unreported: u8,
}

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
            "UserPromptSubmit" => {
                match payload.text("prompt").and_then(|text| Some((terminal_notice(&text)?, Digest::of(&text)))) {
                    Some((tool, arguments)) => Call { id: None, arguments, tool }.into(),
                    None => Moment::prompt(payload, &MARKUP)?,
                }
            }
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

    fn prepare(&self, run: &mut Run, moment: &mut Moment, news: &mut News) {
        let mut subagents: Subagents = run.recall(NOTE);
        let is_turns_end = run.hook.agent.is_none() && matches!(moment, Moment::Stop(_));
        if !subagents.open.is_empty() && !is_turns_end {
            news.events.clear();
        }
        subagents.follow(run, moment);
        run.note(NOTE, &subagents);
    }
}

impl Subagents {
    /// Gives the hook to the subagent that is at work. One that is cancelled or fails fires no stop.
    fn follow(&mut self, run: &mut Run, moment: &mut Moment) {
        self.awaiting_task.retain(|at| run.at.abs_diff(*at) <= TASK_WITHIN_MS);
        match (&*moment, run.hook.agent.clone()) {
            (Moment::Start { .. }, Some(agent)) => {
                push_bounded(&mut self.open, (agent, run.hook.agent_type.clone()), MAX_SUBAGENTS);
                push_bounded(&mut self.awaiting_task, run.at, MAX_SUBAGENTS);
            }
            (Moment::Stop(_), Some(agent)) => {
                self.open.retain(|(open, _)| *open != agent);
                self.unreported = self.unreported.saturating_add(1);
            }
            (Moment::Prompt(_), _) if self.awaiting_task.pop().is_some() => *moment = Moment::Ignored,
            (Moment::Prompt(Some(_)) | Moment::Stop(_), None) => {
                self.close(self.open.len(), run);
                self.unreported = 0;
            }
            (Moment::Calls(calls), None) if calls.iter().any(|call| call.tool.delegates()) => {
                match self.unreported.checked_sub(1) {
                    Some(left) => self.unreported = left,
                    None => self.close(self.open.len().min(1), run),
                }
            }
            (Moment::Calls(_), None) => {
                // Some subagents are given no task by a hook.
                self.awaiting_task.truncate(self.open.len().saturating_sub(1));
                if let Some((agent, name)) = self.open.last().cloned() {
                    (run.hook.agent, run.hook.agent_type) = (Some(agent), name);
                }
            }
            _ => {}
        }
        self.awaiting_task.truncate(self.open.len());
    }

    fn close(&mut self, count: usize, run: &mut Run) {
        for (agent, agent_type) in self.open.drain(..count) {
            run.events.push(Event { agent: Some(agent), agent_type, ..run.hook.event(Body::Stop, run.at) });
        }
    }
}
