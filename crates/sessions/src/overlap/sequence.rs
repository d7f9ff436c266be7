//! Merges by order alone, for a transcript whose events have no times, or only those of their prompts.
//!
//! The two sources are lined up by their prompts, and a turn belongs to the one that gave its prompt first. Where the
//! hook has only part of a turn, each step is paired with its twin, and the first of the two is used.

use std::collections::VecDeque;

use demur_calls::{Settings, classify, path};
use demur_core::{Body, Event, digest, mask};
use serde::{Deserialize, Serialize};

use crate::Log;

/// Such a transcript may give the minute in which a prompt was sent. The hook's time for it is within this.
const SAME_PROMPT_MILLIS: u64 = 300_000;
/// Where it gives the very moment, a prompt this near is the same one, though the hook may get it in other words.
const SAME_MOMENT_MILLIS: u64 = 5000;
const LIMIT: usize = 128;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sequence {
    /// The prompts and the steps that only one source has given so far.
    prompts: VecDeque<Mark>,
    steps: VecDeque<Mark>,
    /// Whose turn the hook is in, and whose the transcript is in, once each has given a prompt.
    hooks_turn: Option<Source>,
    transcripts_turn: Option<Source>,
    /// The hook has recorded the end of its turn, or the transcript has gone on to another.
    stopped: bool,
    /// The transcript has begun a turn of its own since the hook's last record.
    pub hook_has_left: bool,
    /// Each subagent belongs to the source that gave its first call.
    subagents: VecDeque<Mark>,
    /// The tasks that have been handed over, and whose subagents' logs have not begun.
    tasks: VecDeque<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Source {
    Hook,
    Transcript,
}

/// Enough of an event to know its twin. It holds no text.
#[derive(Serialize, Deserialize)]
struct Mark {
    source: Source,
    label: u64,
    is_call: bool,
    /// It is a prompt, and its time is more exact than a minute.
    #[serde(default)]
    is_timed_prompt: bool,
    at: Option<i64>,
}

/// Whether a group's logs are merged by order, and not by time.
pub(crate) fn is_ordered(logs: &[Log]) -> bool {
    let lacks_times = |log: &Log| log.has_events() && (log.head.started.is_none() || log.head.rough_times);
    logs.len() > 1 && logs.iter().find(|log| log.may_be_copied()).is_some_and(lacks_times)
}

impl Sequence {
    /// Whether the hook's next record goes before the transcript's next event.
    pub fn is_hook_first(&self, record: &Event, event: &Event) -> bool {
        let are_twins = || Mark::of(record, Source::Hook).is_twin(&Mark::of(event, Source::Transcript));
        match (is_prompt(record), is_prompt(event)) {
            _ if record.agent.is_some() || record.body == Body::Start => true,
            (_, true) if twin(&self.prompts, &Mark::of(event, Source::Transcript)).is_some() => false,
            // Once the two are in step, a turn that only one has was most likely taken back, and so is the hook's.
            (true, true) => {
                let are_in_step = self.transcripts_turn == Some(Source::Hook);
                are_twins() || record.at.zip(event.at).map_or(are_in_step, |(own, other)| own < other)
            }
            // Some transcripts have no prompts.
            (true, false) => self.transcripts_turn.is_none(),
            (false, _) => self.hooks_turn.is_some() || are_twins(),
        }
    }

    /// Whether a subagent's log is due, given its first event: the task that the event's id names was handed over.
    pub fn is_called_for(&self, first: &Event) -> bool {
        self.task_of(first).is_some()
    }

    /// Takes in an event that was used, from either source.
    pub fn follow(&mut self, event: &Event) {
        if let Body::Tool(call) = &event.body
            && let Some(task) = call.task.as_ref().filter(|_| call.delegates())
        {
            remember(&mut self.tasks, task.clone());
        } else if let Some(task) = self.task_of(event) {
            self.tasks.remove(task);
        }
    }

    /// Whether a record of the hook's is used.
    pub fn takes_record(&mut self, record: &Event) -> bool {
        self.hook_has_left = false;
        if record.agent.is_some() {
            return self.takes_subagents(record, Source::Hook);
        }
        let mark = Mark::of(record, Source::Hook);
        if is_prompt(record) {
            (self.hooks_turn, self.stopped) = (Some(self.begin_turn(mark)), false);
            self.steps.clear();
            return self.hooks_turn == Some(Source::Hook);
        }
        self.stopped = record.body == Body::Stop || self.stopped && !mark.is_call;
        record.body == Body::Start || self.hooks_turn != Some(Source::Transcript) && self.takes_step(mark)
    }

    /// Whether an event of the transcript is used. `grows` tells that the hook may be about to record it.
    pub fn takes_event(&mut self, event: &Event, grows: bool) -> bool {
        if event.agent.is_some() {
            return self.takes_subagents(event, Source::Transcript);
        }
        let mark = Mark::of(event, Source::Transcript);
        if is_prompt(event) {
            self.transcripts_turn = Some(self.begin_turn(mark));
            self.hook_has_left = self.transcripts_turn == Some(Source::Transcript);
            if self.hook_has_left && self.hooks_turn.is_some() {
                self.steps.clear();
                self.stopped = true;
            }
            return self.hook_has_left;
        }
        if self.transcripts_turn.or(self.hooks_turn) != Some(Source::Hook) {
            return self.takes_step(mark);
        }
        // The hook's record stands, unless it breaks off in this very turn.
        let is_behind = self.transcripts_turn.is_some() && self.prompts.iter().any(|it| it.source == Source::Hook);
        if is_behind || self.stopped || event.calls_hidden || self.pair(&mark) {
            return false;
        }
        let may_be_recorded = grows || self.steps.iter().any(|step| step.source == Source::Hook && step.is_call);
        !(mark.is_call && may_be_recorded) && self.takes_step(mark)
    }

    /// Says whose turn a prompt begins. Prompts come in the same order in both, so none before a twin has one.
    fn begin_turn(&mut self, prompt: Mark) -> Source {
        let Some(position) = twin(&self.prompts, &prompt) else {
            let source = prompt.source;
            remember(&mut self.prompts, prompt);
            return source;
        };
        let owner = self.prompts[position].source;
        self.prompts.drain(..=position);
        self.prompts.retain(|later| later.source == owner);
        owner
    }

    fn takes_step(&mut self, step: Mark) -> bool {
        let is_new = !self.pair(&step);
        if is_new {
            remember(&mut self.steps, step);
        }
        is_new
    }

    fn pair(&mut self, step: &Mark) -> bool {
        twin(&self.steps, step).and_then(|position| self.steps.remove(position)).is_some()
    }

    fn takes_subagents(&mut self, event: &Event, source: Source) -> bool {
        let label = digest(&[event.agent.as_deref().unwrap_or_default().as_bytes()]);
        let owner = self.subagents.iter().find(|known| known.label == label).map(|known| known.source);
        if owner.is_none() && matches!(event.body, Body::Tool(_)) {
            remember(&mut self.subagents, Mark { source, label, is_call: true, is_timed_prompt: false, at: None });
        }
        owner.is_none_or(|owner| owner == source)
    }

    fn task_of(&self, event: &Event) -> Option<usize> {
        let (task, _) = event.id.as_deref().filter(|_| event.body == Body::Start)?.split_once('/')?;
        self.tasks.iter().position(|known| known == task)
    }
}

impl Mark {
    /// The two sources may name one tool differently, and a hook's text is masked.
    fn of(event: &Event, source: Source) -> Self {
        let what = match &event.body {
            Body::Prompt { text } | Body::Reply { text, .. } => {
                let opening = mask::head(text.trim_start().lines().next().unwrap_or_default(), 200);
                opening.chars().filter(|letter| letter.is_alphanumeric()).take(32).collect()
            }
            Body::Tool(call) => {
                let call = classify(call, None, Settings::default());
                let file = call.edited.first().map(|file| &file.path).or(call.read.first());
                [call.kind.name(), file.map_or("", |file| path::file_name(file))].concat()
            }
            _ => String::new(),
        };
        Self {
            source,
            label: digest(&[event.body.type_name().as_bytes(), what.as_bytes()]),
            is_call: matches!(event.body, Body::Tool(_)),
            is_timed_prompt: is_prompt(event) && event.at.is_some_and(|at| at % 60_000 != 0),
            at: event.at,
        }
    }

    fn is_twin(&self, other: &Self) -> bool {
        let is_within = |millis| self.at.zip(other.at).is_none_or(|(own, other)| own.abs_diff(other) <= millis);
        let is_same_moment = self.is_timed_prompt && other.is_timed_prompt && is_within(SAME_MOMENT_MILLIS);
        self.source != other.source && (is_same_moment || self.label == other.label && is_within(SAME_PROMPT_MILLIS))
    }
}

fn twin(marks: &VecDeque<Mark>, mark: &Mark) -> Option<usize> {
    marks.iter().position(|old| old.is_twin(mark))
}

fn remember<T>(items: &mut VecDeque<T>, item: T) {
    if items.len() >= LIMIT {
        items.pop_front();
    }
    items.push_back(item);
}

fn is_prompt(event: &Event) -> bool {
    matches!(event.body, Body::Prompt { .. })
}
