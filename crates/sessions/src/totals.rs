//! Figures over several sessions.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use demur_core::{Level, Rule};
use jiff::tz::Offset;
use jiff::{Timestamp, ToSpan, civil::Date};
use serde::Serialize;

use crate::{Fate, Part, Reported, Score, Session};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Totals {
    pub sessions: usize,
    /// Sessions with a warning or an escalation.
    pub warned_sessions: usize,
    pub turns: usize,
    pub calls: usize,
    /// Findings at level `note` that have no advice, and those that have.
    pub notes: usize,
    pub nudges: usize,
    /// Findings at level `warn`. Escalations are not among them.
    pub warnings: usize,
    pub escalations: usize,
    /// Warnings and escalations after which the missing check came.
    pub checked: usize,
    /// Findings that a verdict dismissed. No other figure counts them.
    pub dismissed: usize,
    /// Sessions that are not judged, in whole or in part.
    pub unjudged: usize,
    /// That of the whole of each session that is counted.
    pub score: Score,
    /// The score in words, the headline first. Empty if nothing was judged.
    pub score_text: Vec<String>,
}

pub struct RuleTotals {
    pub rule: Rule,
    /// Escalations included.
    pub warnings: usize,
    pub checked: usize,
    /// Its warnings in each week of [`by_week`].
    pub weekly: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Week {
    /// In UTC.
    pub monday: Date,
    /// Only those that were judged.
    pub turns: usize,
    /// Escalations included.
    pub warnings: usize,
    pub score: Score,
}

impl Totals {
    /// With `since`, which should fall on a quarter of an hour, only what is known to have happened from then on.
    pub fn of(sessions: &[&Session], since: Option<i64>) -> Self {
        let (mut totals, mut any_judged) = (Self::default(), false);
        for session in sessions {
            let (mut turns, mut calls) = (session.prompts, session.tool_calls);
            if let Some(since) = since {
                let recent = &session.activity[session.activity.partition_point(|quarter| quarter.start < since)..];
                if recent.is_empty() {
                    continue;
                }
                turns = recent.iter().map(|quarter| quarter.prompts as usize).sum();
                calls = recent.iter().map(|quarter| quarter.calls as usize).sum();
            }
            let all = || session.findings.iter().filter(|reported| reported.time >= since);
            let findings = || all().filter(|reported| !reported.is_dismissed());
            let count = |level| findings().filter(|reported| reported.finding.level == level).count();
            totals.sessions += 1;
            totals.warned_sessions += usize::from(findings().any(Reported::is_warning));
            totals.turns += turns;
            totals.calls += calls;
            let nudges = findings().filter(|it| it.is_nudge()).count();
            totals.notes += count(Level::Note) - nudges;
            totals.nudges += nudges;
            totals.warnings += count(Level::Warn);
            totals.escalations += count(Level::Escalate);
            totals.checked += findings().filter(|it| it.is_warning() && it.fate == Fate::Checked).count();
            totals.dismissed += all().filter(|reported| reported.is_dismissed()).count();
            totals.unjudged += usize::from(session.unjudged.is_some());
            totals.score += session.score;
            any_judged |= !session.score_text.is_empty();
        }
        if any_judged {
            totals.score_text = totals.score.sentences();
        }
        totals
    }

    /// Warnings and escalations together.
    pub fn raised(&self) -> usize {
        self.warnings + self.escalations
    }
}

/// The turns that a rate of warnings is taken over.
pub fn judged_turns(sessions: &[&Session]) -> usize {
    sessions.iter().flat_map(|session| &session.parts).map(Part::judged_turns).sum()
}

/// The sessions that had a warning: most cave-ins and misreports first, then most escalations, most warnings
/// and the latest.
pub fn worst_first<'a>(sessions: &[&'a Session]) -> Vec<&'a Session> {
    let mut worst: Vec<_> = sessions.iter().copied().filter(|session| session.warnings > 0).collect();
    let grave = |session: &Session| warnings(&[session]).filter(|it| weight(it.finding.rule) == GRAVE).count();
    worst.sort_by_cached_key(|it| Reverse((grave(it), it.count(Level::Escalate), it.count(Level::Warn), it.last_at)));
    worst
}

/// Every warning, those that matter most first: cave-ins and misreports before counters, then those that a verdict
/// upholds, escalations, those that were never checked, and the latest.
pub fn clearest<'a>(sessions: &[&'a Session]) -> Vec<(&'a Session, &'a Reported)> {
    let of = |&session: &&'a Session| warnings(&[session]).map(|reported| (session, reported)).collect::<Vec<_>>();
    let mut all: Vec<_> = sessions.iter().flat_map(of).collect();
    all.sort_by_key(|(_, it)| {
        Reverse((weight(it.finding.rule), it.verdict.is_some(), it.finding.level, it.fate != Fate::Checked, it.time))
    });
    all
}

const GRAVE: u8 = 2;

/// The rules that a judge is asked about are those that find cave-ins and misreports.
fn weight(rule: Rule) -> u8 {
    if rule.question().is_some() { GRAVE } else { u8::from(!rule.is_counter()) }
}

/// The rules that warned: cave-ins and misreports before counters, and then the busiest first.
pub fn by_rule(sessions: &[&Session]) -> Vec<RuleTotals> {
    let weeks = by_week(sessions);
    let totals = Rule::ALL.into_iter().map(|rule| {
        let raised = || warnings(sessions).filter(|reported| reported.finding.rule == rule);
        let mut weekly = vec![0; weeks.len()];
        for monday in raised().filter_map(|reported| monday_before(reported.time?)) {
            weekly[weeks.partition_point(|week| week.monday < monday)] += 1;
        }
        let checked = raised().filter(|it| it.fate == Fate::Checked).count();
        RuleTotals { rule, warnings: raised().count(), checked, weekly }
    });
    let mut totals: Vec<_> = totals.filter(|totals| totals.warnings > 0).collect();
    totals.sort_by_key(|totals| Reverse((weight(totals.rule), totals.warnings)));
    totals
}

/// The weeks that had a dated turn or warning, in order.
pub fn by_week(sessions: &[&Session]) -> Vec<Week> {
    let quarters = sessions.iter().flat_map(|session| &session.activity).filter(|quarter| quarter.prompts > 0);
    let raised = warnings(sessions).filter_map(|reported| Some((reported.time?, 1)));
    let mut weeks = BTreeMap::new();
    for (at, warnings) in quarters.map(|quarter| (quarter.start, 0)).chain(raised) {
        let Some(monday) = monday_before(at) else { continue };
        weeks.entry(monday).or_insert(Week { monday, ..Week::default() }).warnings += warnings;
    }
    for part in sessions.iter().flat_map(|session| &session.parts) {
        if let Some(week) = part.conditions.week.as_ref().and_then(|monday| weeks.get_mut(&monday.parse().ok()?)) {
            week.turns += part.judged_turns();
            week.score += part.score;
        }
    }
    weeks.into_values().collect()
}

fn warnings<'a>(sessions: &[&'a Session]) -> impl Iterator<Item = &'a Reported> {
    sessions.iter().flat_map(|session| &session.findings).filter(|reported| reported.is_warning())
}

pub(crate) fn monday_before(at: i64) -> Option<Date> {
    let date = Offset::UTC.to_datetime(Timestamp::from_millisecond(at).ok()?).date();
    date.checked_sub(i64::from(date.weekday().to_monday_zero_offset()).days()).ok()
}
