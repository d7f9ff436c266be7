//! What all transcripts have in common: whose they are, calls that wait for a result, subagents, and turn ends.

use demur_core::{Body, Event, ToolCall, ToolInput};
use serde::{Deserialize, Serialize};

use super::entry::{Entry, Head};
use super::waiting::Waiting;
use crate::bounded::push_bounded;
use crate::json::{MAX_NAME, Raw};

/// Past these, the oldest call is given without its result and the oldest subagent is forgotten.
const MAX_PENDING: usize = 64;
const MAX_AGENTS: usize = 64;

/// A client's `Transcript` says who speaks and when, then reports what the record holds.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Conversation {
    /// The log's path, if it has one. Some logs name their session only there.
    pub path: String,
    pub head: Head,
    pub at: Option<i64>,
    pub copied: bool,
    /// The log may leave out calls that were made.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub calls_hidden: bool,
    /// The model of the log's owner, and of the subagents that write into its log.
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    subagents_model: Option<String>,
    line: u64,
    session: Option<String>,
    cwd: Option<String>,
    agent: Option<String>,
    /// The `start` of each subagent that has not stopped.
    agents: Vec<Waiting>,
    pending: Vec<Waiting>,
    /// A prompt that counts only if the agent acts on it.
    held: Option<Waiting>,
    /// The main agent has a turn to end.
    working: bool,
    /// The last event, if it was a reply: the stop that it may turn out to be.
    after_reply: Option<Waiting>,
    /// A reply that the agent is still writing.
    #[serde(skip_serializing_if = "Option::is_none")]
    unfinished: Option<Waiting>,
    #[serde(skip)]
    pub(super) ready: Vec<Entry>,
}

impl Conversation {
    /// The events that follow are on this line.
    pub fn begin(&mut self, line: u64) {
        self.line = line;
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn set_time(&mut self, time: Raw) {
        self.at = time.time();
        self.head.started = self.head.started.or(self.at);
    }

    pub fn set_session(&mut self, session: &str) {
        if self.session.as_deref().is_some_and(|current| current != session) && !session.is_empty() {
            self.finish();
        }
        update(&mut self.session, &mut self.head.session, session);
    }

    /// For logs that repeat both on every record, so that neither is decoded until it changes.
    pub fn set_place(&mut self, session: Raw, cwd: Raw) {
        if self.session.as_ref().is_none_or(|current| current != session.tag()) {
            self.set_session(&session.prose());
        }
        if self.cwd.as_ref().is_none_or(|current| current != cwd.tag()) {
            self.set_cwd(&cwd.prose());
        }
    }

    pub fn set_cwd(&mut self, cwd: &str) {
        update(&mut self.cwd, &mut self.head.cwd, cwd);
    }

    /// Names the subagent that this record belongs to. Without one, it belongs to the log's owner.
    pub fn set_agent(&mut self, agent: Option<String>) {
        self.agent = agent.filter(|agent| agent.len() <= MAX_NAME).or_else(|| self.head.agent.clone());
    }

    /// Names the model of the current agent's replies and calls from here on, if the value is a name.
    pub fn set_model(&mut self, model: Raw) {
        if self.current_model().as_deref() != Some(model.tag())
            && let Some(name) = model.name()
        {
            self.set_model_name(Some(name));
        }
    }

    /// As [`set_model`](Self::set_model), where `None` means that the model is not known.
    pub fn set_model_name(&mut self, name: Option<String>) {
        *self.current_model() = name.filter(|name| is_model(name));
    }

    fn current_model(&mut self) -> &mut Option<String> {
        if self.agent == self.head.agent { &mut self.model } else { &mut self.subagents_model }
    }

    /// Reports the person's prompt. A subagent's task is passed over.
    pub fn prompt(&mut self, id: impl Into<Option<String>>, text: &str) {
        self.hold_prompt(id, text);
        self.release_prompt();
    }

    /// Keeps a prompt that counts only if the agent acts on it.
    pub fn hold_prompt(&mut self, id: impl Into<Option<String>>, text: &str) {
        if self.agent.is_none() {
            self.held = Some(Waiting(self.event(id.into(), Body::Prompt { text: text.into() })));
        }
    }

    pub fn drop_prompt(&mut self) {
        self.held = None;
    }

    fn release_prompt(&mut self) {
        if let Some(Waiting(prompt)) = self.held.take() {
            self.release_reply();
            self.stop_after_reply();
            self.flush(None, false);
            self.working = true;
            self.emit(prompt);
        }
    }

    pub fn reply(&mut self, id: impl Into<Option<String>>, text: &str) {
        if text.trim_start().is_empty() {
            return;
        }
        self.act();
        let id = id.into();
        let stop = self.event(id.clone(), Body::Stop);
        self.emit(self.event(id, Body::Reply { text: text.into(), late: false }));
        self.after_reply = Some(Waiting(stop));
    }

    /// Keeps text that the agent is still writing, until something follows it or the log is finished.
    pub fn hold_reply(&mut self, id: impl Into<Option<String>>, text: &str) {
        if !text.trim_start().is_empty() {
            self.act();
            self.unfinished = Some(Waiting(self.event(id.into(), Body::Reply { text: text.into(), late: false })));
        }
    }

    fn release_reply(&mut self) {
        if let Some(Waiting(reply)) = self.unfinished.take() {
            self.emit(reply);
        }
    }

    /// The last reply is known not to end the turn.
    pub fn not_finished(&mut self) {
        self.after_reply = None;
    }

    /// The person cut the turn short. It gets no stop, since the agent's last words were not its conclusion.
    pub fn interrupt(&mut self) {
        self.flush(self.agent.clone().as_deref(), false);
        self.after_reply = None;
        self.working &= self.agent.is_some();
    }

    /// Keeps a call until [`take_call`](Self::take_call) or the end of the turn.
    pub fn call(&mut self, id: Option<String>, tool: &str, input: ToolInput) {
        self.act();
        if id.is_some() && self.pending().any(|call| call.id == id) {
            return;
        }
        if self.pending.len() >= MAX_PENDING {
            let Waiting(oldest) = self.pending.remove(0);
            self.emit(oldest);
        }
        let call = ToolCall { name: tool.into(), input, ..ToolCall::default() };
        self.pending.push(Waiting(self.event(id, Body::Tool(call))));
    }

    pub fn pending(&self) -> impl Iterator<Item = &Event> {
        self.pending.iter().map(|Waiting(call)| call)
    }

    pub fn has_call(&self, id: &str) -> bool {
        self.pending().any(|call| call.id.as_deref() == Some(id))
    }

    /// Takes the oldest waiting call that is `wanted`.
    pub fn take_call(&mut self, wanted: &dyn Fn(&Event) -> bool) -> Option<Event> {
        let position = self.pending().position(wanted)?;
        Some(self.pending.remove(position).0)
    }

    /// Gives the call with this id, once `fill` has added its result. False if no such call is waiting.
    pub fn result(&mut self, id: Option<&str>, fill: &mut dyn FnMut(&mut ToolCall)) -> bool {
        let Some(call) = self.take_call(&|call| call.id.as_deref() == id) else { return false };
        self.complete(call, fill);
        true
    }

    pub fn complete(&mut self, mut event: Event, fill: &mut dyn FnMut(&mut ToolCall)) {
        if let Body::Tool(call) = &mut event.body {
            fill(call);
        }
        event.at = self.at.or(event.at);
        self.after_reply = None;
        self.emit(event);
    }

    /// Reports a call that came with its result.
    pub fn finished_call(&mut self, id: Option<String>, call: &ToolCall) {
        self.call(id.clone(), &call.name, call.input.clone());
        self.result(id.as_deref(), &mut |waiting| waiting.clone_from(call));
    }

    /// The main agent is about to be briefed again, or a subagent begins.
    pub fn start(&mut self, id: impl Into<Option<String>>, agent_type: Option<String>) {
        let mut start = self.event(id.into(), Body::Start);
        if self.agent.is_some() {
            if self.running(&self.agent).is_some() {
                return;
            }
            start.agent_type = agent_type.or(start.agent_type);
            push_bounded(&mut self.agents, Waiting(start.clone()), MAX_AGENTS);
        }
        self.emit(start);
    }

    /// Ends the turn, unless it has ended already: clients mark one end in several ways.
    pub fn stop(&mut self, id: impl Into<Option<String>>) {
        self.end_turn(self.event(id.into(), Body::Stop));
    }

    /// For logs that don't mark the end of a turn: a reply with nothing after it was one.
    pub fn stop_after_reply(&mut self) {
        if let Some(Waiting(stop)) = self.after_reply.take()
            && !self.pending().any(|call| call.agent == stop.agent)
        {
            self.end_turn(stop);
        }
    }

    /// Passes on an event from demur's own log.
    pub fn relay(&mut self, entry: Entry) {
        self.head.started = self.head.started.or(entry.event.at);
        update(&mut self.session, &mut self.head.session, &entry.event.session);
        self.set_cwd(entry.event.cwd.as_deref().unwrap_or_default());
        self.ready.push(Entry { line: self.line, ..entry });
    }

    pub(super) fn finish(&mut self) {
        self.release_reply();
        self.stop_after_reply();
        self.flush(None, true);
    }

    pub(super) fn lose_track(&mut self) {
        let (head, session, cwd) = (self.head.clone(), self.session.take(), self.cwd.take());
        let (path, model) = (std::mem::take(&mut self.path), self.model.take());
        *self = Self { path, head, model, session, cwd, working: true, ..Self::default() };
    }

    fn end_turn(&mut self, stop: Event) {
        self.release_reply();
        self.flush(stop.agent.as_deref(), false);
        self.after_reply = None;
        let open = match stop.agent {
            None => std::mem::take(&mut self.working),
            Some(_) => self.running(&stop.agent).map(|position| self.agents.remove(position)).is_some(),
        };
        if open {
            self.emit(stop);
        }
    }

    /// Gives the calls of one agent, or of `all`, that never got a result.
    fn flush(&mut self, agent: Option<&str>, all: bool) {
        while let Some(call) = self.take_call(&|call| all || call.agent.as_deref() == agent) {
            self.emit(call);
        }
    }

    fn act(&mut self) {
        self.release_reply();
        if self.agent.is_none() {
            self.release_prompt();
            self.working = true;
        } else if self.running(&self.agent).is_none() {
            self.start(Raw::ABSENT, None);
        }
        self.after_reply = None;
    }

    fn running(&self, agent: &Option<String>) -> Option<usize> {
        self.agents.iter().position(|Waiting(start)| start.agent == *agent)
    }

    fn event(&self, id: Option<String>, body: Body) -> Event {
        let started = self.running(&self.agent).and_then(|position| self.agents[position].0.agent_type.as_ref());
        let mut event = Event::new(body);
        if let Some(session) = &self.session {
            event.session.clone_from(session);
        }
        if let Some(format) = self.head.format {
            event.client.replace_range(.., format.name());
        }
        event.agent_type = self.agent.as_ref().and(started.or(self.head.agent_type.as_ref())).cloned();
        if matches!(event.body, Body::Reply { .. } | Body::Tool(_)) {
            event.model.clone_from(if self.agent == self.head.agent { &self.model } else { &self.subagents_model });
        }
        event.calls_hidden = self.calls_hidden;
        Event { id, at: self.at, cwd: self.cwd.clone(), agent: self.agent.clone(), ..event }
    }

    fn emit(&mut self, event: Event) {
        self.ready.push(Entry { copied: self.copied, ..Entry::new(self.line, event) });
    }
}

/// Whether a name is a model's, and not a client's word for one that it has yet to choose.
pub(crate) fn is_model(name: &str) -> bool {
    let own = name.rsplit('/').next().unwrap_or(name);
    !["auto", "default", "inherit", "unknown", "<synthetic>"].iter().any(|word| own.eq_ignore_ascii_case(word))
}

fn update(current: &mut Option<String>, first: &mut Option<String>, value: &str) {
    if (1..=MAX_NAME).contains(&value.len()) && current.as_deref() != Some(value) {
        *current = Some(value.into());
        first.get_or_insert_with(|| value.into());
    }
}
