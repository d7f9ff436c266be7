//! Runs one session's events through the detector, and counts what comes out.
//!
//! An outcome that a hook recorded is not reused. Every event is judged here, so that a session reads the same
//! whichever source each stretch of it came from.

use demur_core::{Body, Config, Event, Level, Outcome, State, StatusLevel, explain, step};
use serde::{Deserialize, Serialize};

use crate::live::Arrival;
use crate::rulebook::Rulebook;
use crate::scorecard::Scorecard;
use crate::{Reported, Session};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tally {
    pub session: Session,
    /// How many events have been counted.
    pub steps: usize,
    /// The time of the last event that had one.
    pub at: Option<i64>,
    /// It is dropped once no more events can come.
    pub state: Option<Detector>,
    pub scorecard: Scorecard,
    /// The log and the line of the main agent's latest reply or call.
    pub last_place: (String, u64),
    /// The edition of the rulebook that the session is up to date with.
    #[serde(skip)]
    pub concluded: Option<u32>,
}

/// The detector's state, which is stored in its own versioned form.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "(String, Option<String>)", into = "(String, Option<String>)")]
pub(crate) struct Detector {
    session: String,
    state: Box<State>,
}

impl From<(String, Option<String>)> for Detector {
    fn from((session, saved): (String, Option<String>)) -> Self {
        Self { state: Box::new(State::open_keyed(saved.as_deref(), &session)), session }
    }
}

impl From<Detector> for (String, Option<String>) {
    fn from(detector: Detector) -> Self {
        (detector.session, Some(detector.state.save()))
    }
}

/// How an event came to be judged.
#[derive(Clone, Copy, Default)]
pub(crate) struct Circumstances<'a> {
    /// Its log's path, and its line there.
    pub place: Option<(&'a str, u64)>,
    /// Its outcome is to have a trace.
    pub explains: bool,
    /// It is a copy of an event that another session counts.
    pub copied: bool,
    /// Nothing before this time is counted.
    pub since: Option<i64>,
    pub arrival: Option<Arrival>,
}

impl Tally {
    pub fn new(first: &Event, source: &str, cwd: Option<String>) -> Self {
        let (id, client) = (first.session.clone(), first.client.clone());
        let session = Session { key: id.clone(), id, client, source: source.into(), cwd, ..Session::default() };
        Self { session, ..Self::default() }
    }

    /// Gives the event's outcome, and whether it was counted.
    pub fn take(&mut self, config: &Config, event: &Event, how: Circumstances) -> (Outcome, bool) {
        let session = &mut self.session;
        self.concluded = None;
        if let Body::Verdict { finding, verdict } = &event.body {
            let answered = session.findings.iter_mut().filter(|reported| reported.finding.id == *finding);
            answered.for_each(|reported| reported.hear(*verdict));
            return (Outcome::default(), false);
        }
        let detector = self.state.get_or_insert_with(|| (session.id.clone(), None).into());
        let outcome = if how.explains { explain } else { step }(config, &mut detector.state, event);
        self.at = event.at.or(self.at);
        let counted = !outcome.repeat && !how.copied && self.at >= how.since;
        if counted {
            let mut time = self.at;
            if let Some(arrival) = how.arrival {
                let liveness = session.liveness.get_or_insert_default();
                time = Some(liveness.note(event, &outcome, session.last_at, arrival, config.idle_millis()));
            }
            session.count_event(event, &outcome, self.at, time);
            for finding in &outcome.findings {
                let cwd = event.cwd.clone().or_else(|| session.cwd.clone());
                let mut reported = Reported::new(finding.clone(), self.steps, time, cwd);
                reported.cap_at(config.rules.switch(finding.rule).max_level);
                // What a turn's end raises is about its last words, and many logs have no line for the end itself.
                let ends_turn = matches!(event.body, Body::Stop) || finding.turn < outcome.turn;
                let last = Some((&*self.last_place.0, self.last_place.1)).filter(|(_, line)| ends_turn && *line > 0);
                if let Some((source, line)) = last.or(how.place) {
                    (reported.source, reported.line) = ((source != session.source).then(|| source.into()), Some(line));
                }
                session.findings.push(reported);
            }
            self.scorecard.count(event, &outcome, time, session);
        }
        if let (Some((source, line)), Body::Reply { .. } | Body::Tool(_), None) = (how.place, &event.body, &event.agent)
        {
            source.clone_into(&mut self.last_place.0);
            self.last_place.1 = line;
        }
        session.resolve(&outcome.resolved, self.steps);
        self.steps += usize::from(counted);
        // Stored state may have been damaged and started again, and then nothing ends the findings from before.
        if how.arrival.is_some() && outcome.status.level == StatusLevel::Ok {
            for reported in session.findings.iter_mut().filter(|reported| reported.raised_at() >= Level::Warn) {
                reported.checked.get_or_insert(false);
            }
        }
        (outcome, counted)
    }

    /// Brings the session up to date. It costs nothing if no event or verdict has come since the last time.
    pub fn conclude(&mut self, rulebook: &Rulebook, now: i64) {
        if self.concluded.replace(rulebook.edition) != Some(rulebook.edition) {
            rulebook.apply(&mut self.session);
            self.scorecard.fill(&mut self.session);
            self.session.conclude(now);
        }
    }
}
