//! What every screen is told about a session.

use demur_core::{
    Body, Event, Kind, Level, Notice, Outcome, Resolved, Reviewer, StatusLevel, UNNAMED_CLIENT, sanitize,
};
use demur_formats::Client;
use serde::{Deserialize, Serialize};

use crate::{Fate, Liveness, Part, Reported, Score};

const MAX_TITLE_CHARS: usize = 120;
/// Every time zone's day begins on a quarter of an hour.
const QUARTER_MILLIS: i64 = 15 * 60_000;

/// The counts are the main agent's. The findings are its subagents' too.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Session {
    /// Unique among the sessions listed together. It is the id, unless unrelated logs share one.
    pub key: String,
    pub id: String,
    /// The path of its hook's log, or else of its first transcript.
    pub source: String,
    pub client: String,
    /// The folder in which it began.
    pub cwd: Option<String>,
    /// Its first prompt, masked and shortened.
    pub title: String,
    pub prompts: usize,
    pub tool_calls: usize,
    pub actions: Actions,
    pub subagent_calls: usize,
    /// The models that its log names, in the order in which they came.
    #[serde(default)]
    pub models: Vec<String>,
    #[serde(default)]
    pub score: Score,
    /// The score in words, the headline first. Empty if nothing was judged.
    #[serde(default)]
    pub score_text: Vec<String>,
    #[serde(default)]
    pub parts: Vec<Part>,
    /// Why some or all of it is not judged.
    pub unjudged: Option<String>,
    /// The command that resumes it, if its client has one. It is safe to paste into a shell.
    pub resume: Option<String>,
    /// How many findings are above a note, and not dismissed.
    pub warnings: usize,
    /// The worst standing finding's.
    pub level: StatusLevel,
    /// Oldest first, with those that have been dismissed.
    pub findings: Vec<Reported>,
    pub routes: Vec<Route>,
    pub notices: Vec<Notice>,
    pub first_at: Option<i64>,
    pub last_at: Option<i64>,
    /// The quarters of an hour in which something happened, in order.
    pub activity: Vec<Activity>,
    /// A hook has recorded some of it.
    pub hooked: bool,
    /// A hook is telling its agent what demur finds.
    pub advised: bool,
    /// Null unless its logs are being followed.
    pub liveness: Option<Liveness>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Actions {
    pub read: usize,
    pub search: usize,
    pub verify: usize,
    pub modify: usize,
    pub neutral: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Activity {
    pub start: i64,
    pub prompts: u32,
    pub calls: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Route {
    pub turn: u32,
    pub agent: Reviewer,
}

impl Session {
    /// Whether it is being followed, and has not gone idle.
    pub fn is_live(&self) -> bool {
        self.liveness.as_ref().is_some_and(|liveness| liveness.live)
    }

    /// How many findings have exactly this level, and are not dismissed.
    pub fn count(&self, level: Level) -> usize {
        self.findings.iter().filter(|it| it.finding.level == level && !it.is_dismissed()).count()
    }

    /// Counts an event that is stamped `at` and took place at `time`.
    pub(crate) fn count_event(&mut self, event: &Event, outcome: &Outcome, at: Option<i64>, time: Option<i64>) {
        self.first_at = self.first_at.into_iter().chain(at).min();
        self.last_at = self.last_at.max(at);
        if self.client == UNNAMED_CLIENT {
            self.client.clone_from(&event.client);
        }
        let (mut prompts, mut calls) = (0, 0);
        match (&event.body, &event.agent) {
            (Body::Prompt { text }, None) => {
                prompts = 1;
                if self.title.is_empty() {
                    self.title = sanitize::excerpt(text, MAX_TITLE_CHARS);
                }
            }
            (Body::Tool(_), None) => {
                calls = 1;
                *self.actions.of(outcome.kind.unwrap_or_default()) += 1;
            }
            (Body::Tool(_), Some(_)) => self.subagent_calls += 1,
            _ => {}
        }
        self.add_activity(time, prompts, calls);
        self.routes.extend(outcome.route.map(|agent| Route { turn: outcome.turn, agent }));
        for notice in &outcome.notices {
            if !self.notices.contains(notice) {
                self.notices.push(notice.clone());
            }
        }
    }

    pub(crate) fn add_activity(&mut self, time: Option<i64>, prompts: u32, calls: u32) {
        self.prompts += prompts as usize;
        self.tool_calls += calls as usize;
        let Some(start) = time.map(|time| time.saturating_sub(time.rem_euclid(QUARTER_MILLIS))) else { return };
        match self.activity.binary_search_by_key(&start, |quarter| quarter.start) {
            Ok(index) => {
                self.activity[index].prompts += prompts;
                self.activity[index].calls += calls;
            }
            Err(index) => self.activity.insert(index, Activity { start, prompts, calls }),
        }
    }

    pub(crate) fn resolve(&mut self, resolved: &[Resolved], step: usize) {
        for ended in resolved {
            if let Some(reported) = self.findings.iter_mut().rev().find(|reported| reported.finding.id == ended.id) {
                (reported.checked, reported.ended) = (Some(ended.checked), Some(step));
            }
        }
    }

    /// Marks as told each finding whose advice is in `text`, which a hook gave to the agent. Findings that ended
    /// earlier are left out, since the hook drops their advice.
    pub(crate) fn deliver(&mut self, text: &str, steps: usize) {
        for reported in self.findings.iter_mut().filter(|it| it.ended.is_none_or(|step| step + 1 >= steps)) {
            reported.told |= reported.finding.advice.as_ref().is_some_and(|advice| text.contains(advice));
        }
    }

    /// Works out the fields that follow from the others and from the time.
    pub(crate) fn conclude(&mut self, now: i64) {
        let is_idle = self.liveness.as_mut().is_some_and(|liveness| !liveness.is_live_at(now));
        self.findings.iter_mut().for_each(|reported| reported.conclude(is_idle));
        self.warnings = self.findings.iter().filter(|reported| reported.is_warning()).count();
        let standing = self.findings.iter().filter(|reported| reported.fate == Fate::Standing);
        self.level = standing.map(|reported| reported.finding.level.into()).max().unwrap_or_default();
        self.resume = Client::from_name(&self.client).and_then(|client| client.resume_command(&self.id));
    }
}

impl Actions {
    fn of(&mut self, kind: Kind) -> &mut usize {
        match kind {
            Kind::Read => &mut self.read,
            Kind::Search => &mut self.search,
            Kind::Verify => &mut self.verify,
            Kind::Modify => &mut self.modify,
            Kind::Neutral => &mut self.neutral,
        }
    }
}
