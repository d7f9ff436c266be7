//! Turns a session's hooks, with their gaps and repeats, into one stream of events.

use demur_core::{Body, Config, Event, Kind, Outcome};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::repeats::{Repeats, push_bounded};
use super::tail::{CATCH_UP, GLANCE, News, Tail};
use super::turn::Turn;
use super::{Call, Client, Digest, Hook, Moment, Transcripts};
use crate::clients::gemini;

const EXITS: usize = 32;

/// What one hook of a session must know about the earlier ones. It is bounded, and stored by the host.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Stitcher {
    repeats: Repeats,
    draft: Draft,
    turn: Turn,
    tail: Tail,
    /// The client streams its messages to the hook, so the transcript is not needed.
    streams: bool,
    briefed: bool,
    /// The briefing was lost, and goes out with the next hook that can carry it.
    rebrief: bool,
    /// Whether recent calls succeeded, by id: a parallel hook may have read the line that says so.
    exits: Vec<(u32, bool)>,
    /// The id and name of the Gemini subagent at work.
    delegate: Option<(String, Option<String>)>,
}

/// One hook's surroundings, and the events made so far.
struct Run<'a> {
    hook: &'a Hook,
    at: i64,
    config: &'a Config,
    files: &'a dyn Transcripts,
    events: Vec<Event>,
}

impl Run<'_> {
    fn push(&mut self, body: impl Into<Option<Body>>) {
        self.events.extend(body.into().map(|body| self.hook.event(body, self.at)));
    }
}

impl Stitcher {
    /// The events that this hook adds, or `None` if it has run before. Where the hook turns out to be a
    /// subagent's, its `agent` is set.
    pub fn stitch(
        &mut self,
        hook: &mut Hook,
        now: i64,
        config: &Config,
        files: &dyn Transcripts,
    ) -> Option<Vec<Event>> {
        if !self.repeats.is_new(hook, now) {
            return None;
        }
        let moment = match std::mem::replace(&mut hook.moment, Moment::Ignored) {
            Moment::Own(event) => return Some(vec![*event]),
            moment => moment,
        };
        let mut run = Run { hook, at: hook.at.unwrap_or(now), config, files, events: Vec::new() };
        if hook.agent.is_some() {
            self.subagent(&mut run, moment);
            return Some(run.events);
        }
        let delegated = self.main(&mut run, moment);
        let events = run.events;
        if delegated {
            hook.agent = self.delegate.as_ref().map(|(id, _)| id.clone());
        }
        Some(events)
    }

    /// Tells the stitcher what the detector made of one of its events.
    pub fn observed(&mut self, event: &Event, outcome: &Outcome) {
        self.turn.edited |= event.agent.is_none() && outcome.kind == Some(Kind::Modify);
    }

    /// Has the briefing given again, because it never reached the agent.
    pub fn brief_again(&mut self) {
        self.rebrief = true;
    }

    fn subagent(&mut self, run: &mut Run, moment: Moment) {
        match moment {
            Moment::Start { .. } => run.push(Body::Start),
            Moment::Stop(_) => run.push(Body::Stop),
            Moment::Calls(calls) => {
                // A Codex subagent has a transcript of its own, needed only for the exit code.
                if let (Client::Codex, Some(path)) = (run.hook.client, &run.hook.transcript) {
                    let mut tail = Tail::default();
                    tail.follow(path);
                    self.note_exits(&tail.read(crate::Format::Codex, run.files, GLANCE).unwrap_or_default());
                }
                run.events.extend(calls.into_iter().map(|call| self.call_event(run.hook, call, run.at)));
            }
            _ => {}
        }
    }

    /// Returns whether the hook was really a subagent's.
    fn main(&mut self, run: &mut Run, moment: Moment) -> bool {
        if let Moment::Piece(piece) = moment {
            self.streams = true;
            for text in self.draft.add(piece) {
                run.push(self.turn.said(text, false));
            }
            return false;
        }
        let closing = if let Moment::Stop(text) = &moment { text.as_deref() } else { None };
        // A stop's text is the whole of the message that was streaming.
        if let Some(text) = self.draft.take().filter(|_| closing.is_none()) {
            run.push(self.turn.said(text, false));
        }
        let mut news = self.read_transcript(run, &moment);
        let answers = match &moment {
            Moment::Prompt(Some(text)) => self.turn.split_at(text, &mut news.events),
            _ => Vec::new(),
        };
        let between_turns = matches!(moment, Moment::Start { .. } | Moment::Prompt(_) | Moment::Compact | Moment::End);
        // Before a session's first prompt, a transcript holds only what went on before demur was there.
        if self.turn.has_begun() || !between_turns {
            self.add_replies(run, news.events, closing);
        }
        let may_resume = matches!(moment, Moment::End) && news.mid_turn;
        if between_turns
            && !may_resume
            && let Some(at) = self.turn.overdue_stop(!run.events.is_empty())
        {
            run.events.push(run.hook.event(Body::Stop, at));
        }
        // Copilot stops before its last message is on disk, and the turn can't be judged without it.
        if matches!(moment, Moment::Stop(None)) && run.hook.client == Client::Copilot && news.mid_turn {
            self.turn.stop(run.at, false);
            return false;
        }

        if let Moment::Calls(calls) = &moment
            && let Some(task) = delegation(&news.running, calls)
        {
            return self.delegated(run, task, moment);
        }
        self.brief(run, &moment);
        self.report(run, moment);
        self.add_replies(run, answers, None);
        false
    }

    fn brief(&mut self, run: &mut Run, moment: &Moment) {
        let starts = matches!(moment, Moment::Start { remembers } if !(*remembers && self.briefed));
        if starts || self.rebrief && run.hook.reaches_agent() {
            (self.briefed, self.rebrief) = (true, false);
            run.push(Body::Start);
        }
    }

    fn report(&mut self, run: &mut Run, moment: Moment) {
        match moment {
            Moment::Compact => self.rebrief = true,
            Moment::Prompt(Some(text)) => {
                self.end_delegation(run);
                self.turn.begin(&text);
                run.push(Body::Prompt { text });
            }
            Moment::Said(text) => run.push(self.turn.said(text, true)),
            Moment::Calls(calls) => {
                for call in calls {
                    if gemini::hook::delegates(&call.tool) {
                        self.end_delegation(run);
                    }
                    self.turn.called();
                    run.events.push(self.call_event(run.hook, call, run.at));
                }
            }
            Moment::Stop(text) => self.stop(run, text, false),
            Moment::StopAfter(text) => self.stop(run, Some(text).filter(|_| !self.turn.replied), true),
            _ => {}
        }
    }

    fn stop(&mut self, run: &mut Run, text: Option<String>, delayed: bool) {
        run.push(text.and_then(|text| self.turn.said(text, delayed)));
        run.push(Body::Stop);
        self.turn.stop(run.at, true);
    }

    fn read_transcript(&mut self, run: &Run, moment: &Moment) -> News {
        let Some(format) = run.hook.client.dialect().and_then(|dialect| dialect.transcript) else {
            return News::default();
        };
        // When Gemini resumes, its start names a file that it then does not use.
        if let Some(path) = run.hook.transcript.as_ref().filter(|_| !matches!(moment, Moment::Start { .. })) {
            self.tail.follow(path);
        }
        let limit = if self.turn.has_begun() { CATCH_UP } else { GLANCE };
        let mut news = (!self.streams).then(|| self.tail.read(format, run.files, limit)).flatten().unwrap_or_default();
        news.events.retain(|event| event.agent.is_none());
        self.rebrief |= news.compacted;
        if run.hook.client == Client::Codex {
            self.note_exits(&news);
        }
        news
    }

    fn add_replies(&mut self, run: &mut Run, events: Vec<Event>, closing: Option<&str>) {
        for reply in self.turn.replies(events, closing, run.config) {
            // Text found at the next prompt must not be put after the idle gap.
            let at = self.turn.stopped_at().unwrap_or(run.at);
            run.events.push(run.hook.event(reply.body, at));
        }
    }

    fn note_exits(&mut self, news: &News) {
        for event in &news.events {
            if let (Some(id), Body::Tool(tool)) = (&event.id, &event.body) {
                tool.ok.into_iter().for_each(|ok| push_bounded(&mut self.exits, (short(id), ok), EXITS));
            }
        }
    }

    fn call_event(&self, hook: &Hook, Call { id, mut tool, .. }: Call, at: i64) -> Event {
        let exit = id.as_deref().map(short).and_then(|id| self.exits.iter().rfind(|exit| exit.0 == id));
        tool.ok = exit.map(|exit| exit.1).or(tool.ok);
        Event { id, ..hook.event(Body::Tool(tool), at) }
    }

    /// Reports calls as those of the subagent that `task` started, which is briefed with its first.
    fn delegated(&mut self, run: &mut Run, task: &Event, moment: Moment) -> bool {
        let first = run.events.len();
        if self.delegate.is_none() {
            let name = if let Body::Tool(tool) = &task.body { tool.input.text("agent_name") } else { None };
            self.delegate = Some((task.id.clone().unwrap_or_else(|| "subagent".into()), name.map(Into::into)));
            run.push(Body::Start);
        }
        self.subagent(run, moment);
        if let Some((id, name)) = &self.delegate {
            for event in &mut run.events[first..] {
                (event.agent, event.agent_type) = (Some(id.clone()), name.clone());
            }
        }
        true
    }

    fn end_delegation(&mut self, run: &mut Run) {
        if let Some((id, agent_type)) = self.delegate.take() {
            run.events.push(Event { agent: Some(id), agent_type, ..run.hook.event(Body::Stop, run.at) });
        }
    }
}

/// The running Gemini task that made these calls: there is one, and the main agent is not waiting for such a call.
fn delegation<'a>(running: &'a [Event], calls: &[Call]) -> Option<&'a Event> {
    let tools = || {
        running.iter().filter_map(|event| if let Body::Tool(tool) = &event.body { Some((event, tool)) } else { None })
    };
    let is_own = |call: &Call| {
        tools().any(|(_, tool)| tool.name == call.tool.name && tool.input.paths().eq(call.tool.input.paths()))
    };
    let (task, _) = tools().find(|(_, tool)| gemini::hook::delegates(tool))?;
    (!calls.iter().any(is_own)).then_some(task)
}

fn short(id: &str) -> u32 {
    Digest::of(id).short()
}
