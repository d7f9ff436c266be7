//! Makes up for what Cursor's hooks add and leave out.
//!
//! Cursor carries out an edit as a `Read` and then a `Write` under one id, and the model never sees that read. A call
//! to a subagent may fire no hook. A reply may come from a hook, from the transcript or from both.

use demur_core::{Body, Event, ToolCall, ToolInput, mask};
use serde::{Deserialize, Serialize};

use crate::bounded::push_bounded;
use crate::hook::{Call, Digest, Moment, News, Run};

const NOTE: &str = "cursor";
/// The length of each list in [`Memory`].
const LIMIT: usize = 32;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Memory {
    /// Reads that may yet turn out to be the first half of an edit.
    reads: Vec<Read>,
    /// The tasks that only one source has told of, and whether that was a hook.
    tasks: Vec<(String, bool)>,
    /// Digests of this turn's replies, and of their first lines.
    replies: Vec<u32>,
    /// A hook has given a reply in this turn.
    spoke: bool,
    /// The subagents that have made a call in this turn.
    subagents: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Read {
    id: String,
    agent: Option<String>,
    path: Option<String>,
    ok: Option<bool>,
    at: i64,
}

pub(super) fn prepare(run: &mut Run, moment: &mut Moment, news: &mut News) {
    let mut memory: Memory = run.recall(NOTE);
    memory.sort_reads(run, moment);
    memory.follow_subagents(run, moment);
    memory.add_tasks(run, moment, news);
    if run.hook.agent.is_none() {
        memory.sift_replies(moment, news);
    }
    run.note(NOTE, &memory);
}

/// Gives each step of a call on files an id of its own, so that the second is not taken for a repeat of the first.
pub(super) fn number_step(call: &mut Call) {
    if let (Some(id), Some(path)) = (&mut call.id, call.tool.input.paths().next()) {
        *id = format!("{id}#{}", Digest::of(&call.tool.name).text(path).short());
    }
}

/// The id that a call's steps share.
fn shared(id: &str) -> &str {
    id.rsplit_once('#').map_or(id, |(shared, _)| shared)
}

impl Memory {
    /// Holds a read back, and gives the earlier ones once the agent has done something else.
    fn sort_reads(&mut self, run: &mut Run, moment: &mut Moment) {
        let mut due = self.reads.len();
        if let Moment::Calls(calls) = moment
            && let [Call { id: Some(id), tool, .. }] = &mut calls[..]
        {
            let path = tool.input.paths().next().map(|path| mask::secrets(path).into_owned());
            let is_step = |read: &Read| shared(&read.id) == shared(id);
            if tool.name == "Read" {
                self.reads.push(Read { id: id.clone(), agent: run.hook.agent.clone(), path, ok: tool.ok, at: run.at });
                due = self.reads.len().saturating_sub(LIMIT);
                calls.clear();
            } else if let Some(first) = self.reads.iter().position(is_step) {
                // Reads since then were made alongside this edit, so they may be other edits' first halves.
                due = first;
                let own = self.reads.iter().position(|read| is_step(read) && read.path == path).unwrap_or(first);
                tool.created = self.reads.remove(own).ok == Some(false) && tool.ok == Some(true);
            }
        }
        // Another agent's edit may be under way.
        let (agent, is_call) = (run.hook.agent.clone(), matches!(moment, Moment::Calls(_)));
        let (mut position, is_due) = (0.., |read: &mut Read| !is_call || read.agent == agent);
        for read in self.reads.extract_if(.., |read| position.next() < Some(due) && is_due(read)) {
            let input = read.path.map(|path| ToolInput::of("file_path", path)).unwrap_or_default();
            let call = ToolCall { name: "Read".into(), input, ok: read.ok, ..ToolCall::default() };
            run.events.push(Event {
                id: Some(read.id),
                agent: read.agent,
                ..run.hook.event(Body::Tool(call), read.at)
            });
        }
    }

    /// No hook can be relied on to tell of a subagent's end, so it ends with the turn.
    fn follow_subagents(&mut self, run: &mut Run, moment: &Moment) {
        match &run.hook.agent {
            Some(agent) if !self.subagents.contains(agent) => push_bounded(&mut self.subagents, agent.clone(), LIMIT),
            None if matches!(moment, Moment::Stop(_) | Moment::Prompt(_)) => {
                let stop = |agent| Event { agent: Some(agent), ..run.hook.event(Body::Stop, run.at) };
                run.events.extend(self.subagents.drain(..).map(stop));
            }
            _ => {}
        }
    }

    /// Reports each of this turn's calls to a subagent once, whether a hook or the transcript is the first to tell.
    fn add_tasks(&mut self, run: &mut Run, moment: &mut Moment, news: &News) {
        if matches!(moment, Moment::Start { .. } | Moment::Prompt(_)) {
            return self.tasks.clear();
        }
        if let Moment::Calls(calls) = moment {
            calls.retain(|call| call.tool.task.as_ref().is_none_or(|task| self.is_new_task(task, true)));
        }
        let turn = news.events.rsplit(|event| matches!(event.body, Body::Prompt { .. })).next().unwrap_or_default();
        for event in turn {
            if let Body::Tool(ToolCall { task: Some(task), .. }) = &event.body
                && self.is_new_task(task, false)
            {
                run.push(event.body.clone());
            }
        }
    }

    fn is_new_task(&mut self, task: &str, from_hook: bool) -> bool {
        let twin = self.tasks.iter().position(|(known, by_hook)| known == task && *by_hook != from_hook);
        match twin {
            Some(twin) => drop(self.tasks.remove(twin)),
            None => push_bounded(&mut self.tasks, (task.into(), from_hook), LIMIT),
        }
        twin.is_none()
    }

    /// Drops the second copy of a reply. The transcript's may have the model's reasoning added to it.
    fn sift_replies(&mut self, moment: &mut Moment, news: &mut News) {
        if let Moment::Said(text) = moment {
            if self.replies.contains(&Digest::of(text).short()) {
                *moment = Moment::Ignored;
            } else {
                self.remember(text);
                news.events.pop_if(|event| event.body == Body::Stop);
                news.events.pop_if(|event| matches!(event.body, Body::Reply { .. }));
            }
            self.spoke = true;
        }
        // Once a hook has given the turn's last words, earlier ones must not follow them.
        let is_closed = self.spoke && !matches!(moment, Moment::Calls(_) | Moment::Said(_));
        news.events.retain(|event| match &event.body {
            Body::Reply { text, .. } => !is_closed && !self.replies.contains(&first_line(text)),
            _ => true,
        });
        for event in &news.events {
            if let Body::Reply { text, .. } = &event.body {
                self.remember(text);
            }
        }
        if matches!(moment, Moment::Prompt(Some(_))) {
            (self.replies, self.spoke) = Default::default();
        }
    }

    fn remember(&mut self, reply: &str) {
        for digest in [first_line(reply), Digest::of(reply).short()] {
            push_bounded(&mut self.replies, digest, LIMIT);
        }
    }
}

fn first_line(text: &str) -> u32 {
    Digest::of(text.trim_start().lines().next().unwrap_or_default()).short()
}
