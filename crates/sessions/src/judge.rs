//! Runs one session's events through the detector, and counts what comes out.
//!
//! An outcome that a hook recorded is not reused. Every event is judged here, so that a session reads the same
//! whichever source each stretch of it came from.

use demur_core::{Config, Event, Outcome, State, StatusLevel, step};
use serde::{Deserialize, Serialize};

use crate::live::Arrival;
use crate::{Reported, Session};

#[derive(Serialize, Deserialize)]
pub(crate) struct Judge {
    pub session: Session,
    /// How many events have been counted.
    pub steps: usize,
    /// The time of the last event that had one.
    pub at: Option<i64>,
    pub state: Option<Detector>,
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
pub(crate) struct Circumstances {
    /// It is a copy of an event that another session counts.
    pub copied: bool,
    /// Nothing before this time is counted.
    pub since: Option<i64>,
    pub arrival: Option<Arrival>,
}

impl Judge {
    pub fn new(first: &Event, source: &str, cwd: Option<String>) -> Self {
        let (id, client) = (first.session.clone(), first.client.clone());
        let session = Session { key: id.clone(), id, client, source: source.into(), cwd, ..Session::default() };
        Self { session, steps: 0, at: None, state: None }
    }

    /// Gives the event's outcome, and whether it was counted.
    pub fn take(&mut self, config: &Config, event: &Event, how: Circumstances) -> (Outcome, bool) {
        let session = &mut self.session;
        let detector = self.state.get_or_insert_with(|| (session.id.clone(), None).into());
        let outcome = step(config, &mut detector.state, event);
        self.at = event.at.or(self.at);
        let counted = !outcome.repeat && !how.copied && self.at >= how.since;
        if counted {
            let mut time = self.at;
            if let Some(arrival) = how.arrival {
                let liveness = session.liveness.get_or_insert_default();
                time = Some(liveness.note(event, &outcome, session.last_at, arrival, config.idle_millis()));
            }
            session.count_event(event, &outcome, self.at, time);
            let cwd = || event.cwd.clone().or_else(|| session.cwd.clone());
            let raised = outcome.findings.iter().map(|finding| Reported::new(finding.clone(), self.steps, time, cwd()));
            session.findings.extend(raised);
        }
        session.resolve(&outcome.resolved, self.steps);
        self.steps += usize::from(counted);
        // Stored state may have been damaged and started again, and then nothing ends the findings from before.
        if how.arrival.is_some() && outcome.status.level == StatusLevel::Ok {
            for reported in session.findings.iter_mut().filter(|reported| reported.is_warning()) {
                reported.checked.get_or_insert(false);
            }
        }
        (outcome, counted)
    }
}
