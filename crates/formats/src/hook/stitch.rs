//! Turns a session's hooks, with their gaps and repeats, into one stream of events.

use demur_core::{Body, Config, Event, Kind, Outcome};
use serde::{Deserialize, Serialize};

use super::dialect::Dialect;
use super::draft::Draft;
use super::model::Model;
use super::moment::{Call, Moment};
use super::payload::Hook;
use super::repeats::Repeats;
use super::run::{Notes, Run};
use super::tail::{CATCH_UP, GLANCE, News, Tail, Transcripts};
use super::turn::Turn;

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
    /// A hook has reported a prompt.
    hears_prompts: bool,
    model: Model,
    briefed: bool,
    /// The briefing was lost, and goes out with the next hook that can carry it.
    rebrief: bool,
    #[serde(flatten)]
    notes: Notes,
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
        let mut moment = match std::mem::replace(&mut hook.moment, Moment::Ignored) {
            Moment::Own(event) => return Some(vec![*event]),
            moment => moment,
        };
        let hooks = hook.client.hooks()?;
        let (at, notes) = (hook.at.unwrap_or(now), std::mem::take(&mut self.notes));
        let mut run = Run { hook, at, events: Vec::new(), files, notes };
        let (dialect, is_piece) = (hooks.dialect(), matches!(moment, Moment::Piece(_)));
        let reads = !is_piece && (run.hook.agent.is_none() || dialect.shares_transcript);
        let mut news = if reads { self.read_transcript(&run, &moment, dialect) } else { News::default() };
        hooks.prepare(&mut run, &mut moment, &mut news);
        self.model.follow(&run, &moment, &news, dialect.transcript.filter(|_| self.streams));
        let mut used = news.events.len();
        if run.hook.agent.is_some() {
            self.add_replies(&mut run, &news.events, None, config);
        } else if !is_piece {
            used = self.catch_up(&mut run, &mut moment, &news, dialect, config);
        }
        hooks.stitch(&mut run, &mut moment, &news);
        if run.hook.agent.is_some() {
            report_subagent(&mut run, moment);
        } else {
            self.brief(&mut run, &moment);
            self.report(&mut run, moment);
            self.add_replies(&mut run, &news.events[used..], None, config);
        }
        self.model.stamp(&mut run);
        self.notes = run.notes;
        Some(run.events)
    }

    /// Tells the stitcher what the detector made of one of its events.
    pub fn observed(&mut self, event: &Event, outcome: &Outcome) {
        self.turn.edited |= event.agent.is_none() && outcome.kind == Some(Kind::Modify);
    }

    /// Has the briefing given again, because it never reached the agent.
    pub fn brief_again(&mut self) {
        self.rebrief = true;
    }

    /// Adds the main agent's messages from before this hook. Returns how many of the transcript's new events were
    /// used. The others belong to the prompt that this hook reports.
    fn catch_up(
        &mut self,
        run: &mut Run,
        moment: &mut Moment,
        news: &News,
        dialect: &Dialect,
        config: &Config,
    ) -> usize {
        let closing = if let Moment::Stop(text) = &*moment { text.as_deref() } else { None };
        // A stop's text is the whole of the message that was streaming.
        if let Some(text) = self.draft.take().filter(|_| closing.is_none()) {
            run.push(self.turn.said(text, false));
        }
        // A conversation that no hook saw start may be a subagent's, whose task is no prompt.
        if dialect.skips_prompts && self.briefed && !self.hears_prompts && matches!(moment, Moment::Calls(_)) {
            run.push(self.turn.begin_from(&news.events));
        }
        let prompt = if let Moment::Prompt(text) = &*moment { text.as_deref() } else { None };
        let used = prompt.and_then(|text| self.turn.position_of(text, &news.events)).unwrap_or(news.events.len());
        let between_turns = matches!(moment, Moment::Start { .. } | Moment::Prompt(_) | Moment::Compact | Moment::End);
        // Before a session's first prompt, a transcript holds only what went on before demur was there.
        if self.turn.has_begun() || !between_turns {
            self.add_replies(run, &news.events[..used], closing, config);
        }
        let awaits_text = dialect.stops_early && news.mid_turn;
        let may_resume = matches!(moment, Moment::End) && awaits_text;
        if between_turns
            && !may_resume
            && let Some(at) = self.turn.overdue_stop(!run.events.is_empty())
        {
            run.events.push(run.hook.event(Body::Stop, at));
        }
        // The turn can't be judged without its last message, so the stop waits for a later hook.
        if matches!(moment, Moment::Stop(None)) && awaits_text {
            self.turn.stop(run.at, false);
            *moment = Moment::Ignored;
        }
        used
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
                self.hears_prompts = true;
                self.turn.begin(&text);
                run.push(Body::Prompt { text });
            }
            Moment::Said(text) => run.push(self.turn.said(text, true)),
            Moment::Piece(piece) => {
                self.streams = true;
                for text in self.draft.add(piece) {
                    run.push(self.turn.said(text, false));
                }
            }
            Moment::Calls(calls) => {
                self.turn.called();
                report_calls(run, calls);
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

    fn read_transcript(&mut self, run: &Run, moment: &Moment, dialect: &Dialect) -> News {
        let Some(format) = dialect.transcript else { return News::default() };
        // When a session resumes, its start may name a file that it then does not use.
        if let Some(path) = run.hook.transcript.as_ref().filter(|_| !matches!(moment, Moment::Start { .. })) {
            self.tail.follow(path);
        }
        let limit = if self.turn.has_begun() { CATCH_UP } else { GLANCE };
        let mut news = (!self.streams).then(|| self.tail.read(format, run.files, limit)).flatten().unwrap_or_default();
        news.events.retain(|event| event.agent.is_none());
        self.rebrief |= dialect.compacts_silently && news.restarted;
        news
    }

    fn add_replies(&mut self, run: &mut Run, events: &[Event], closing: Option<&str>, config: &Config) {
        for reply in self.turn.replies(events, closing, config) {
            // Text found at the next prompt must not be put after the idle gap.
            let at = self.turn.stopped_at().unwrap_or(run.at);
            run.events.push(Event { agent: None, agent_type: None, ..run.hook.event(reply, at) });
        }
    }
}

fn report_subagent(run: &mut Run, moment: Moment) {
    match moment {
        Moment::Start { .. } => run.push(Body::Start),
        Moment::Stop(_) => run.push(Body::Stop),
        Moment::Calls(calls) => report_calls(run, calls),
        _ => {}
    }
}

fn report_calls(run: &mut Run, calls: Vec<Call>) {
    for Call { id, tool, .. } in calls {
        run.events.push(Event { id, ..run.hook.event(Body::Tool(tool), run.at) });
    }
}
