//! Figures over several sessions.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use demur_core::{Level, Rule};
use jiff::tz::Offset;
use jiff::{Timestamp, ToSpan, civil::Date};
use serde::Serialize;

use crate::{Fate, Reported, Session};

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
}

pub struct RuleTotals {
    pub rule: Rule,
    /// Escalations included.
    pub warnings: usize,
    pub checked: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Week {
    /// In UTC.
    pub monday: Date,
    pub turns: usize,
    /// Escalations included.
    pub warnings: usize,
}

impl Totals {
    /// With `since`, which should fall on a quarter of an hour, only what is known to have happened from then on.
    pub fn of(sessions: &[&Session], since: Option<i64>) -> Self {
        let mut totals = Self::default();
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
            let findings = || session.findings.iter().filter(|reported| reported.time >= since);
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
        }
        totals
    }

    /// Warnings and escalations together.
    pub fn raised(&self) -> usize {
        self.warnings + self.escalations
    }
}

/// The sessions that had a warning: most escalations first, then most warnings, then the latest.
pub fn worst_first<'a>(sessions: &[&'a Session]) -> Vec<&'a Session> {
    let mut worst: Vec<_> = sessions.iter().copied().filter(|session| session.warnings > 0).collect();
    worst.sort_by_cached_key(|it| Reverse((it.count(Level::Escalate), it.count(Level::Warn), it.last_at)));
    worst
}

/// The rules that warned, the busiest first.
pub fn by_rule(sessions: &[&Session]) -> Vec<RuleTotals> {
    let totals = Rule::ALL.into_iter().map(|rule| {
        let raised = || warnings(sessions).filter(|reported| reported.finding.rule == rule);
        RuleTotals { rule, warnings: raised().count(), checked: raised().filter(|it| it.fate == Fate::Checked).count() }
    });
    let mut totals: Vec<_> = totals.filter(|totals| totals.warnings > 0).collect();
    totals.sort_by_key(|totals| Reverse(totals.warnings));
    totals
}

/// The weeks that had a dated turn or warning, in order.
pub fn by_week(sessions: &[&Session]) -> Vec<Week> {
    let quarters = sessions.iter().flat_map(|session| &session.activity).filter(|quarter| quarter.prompts > 0);
    let turns = quarters.map(|quarter| (quarter.start, quarter.prompts as usize, 0));
    let raised = warnings(sessions).filter_map(|reported| Some((reported.time?, 0, 1)));
    let mut weeks = BTreeMap::new();
    for (at, turns, warnings) in turns.chain(raised) {
        let Some(monday) = monday_before(at) else { continue };
        let week = weeks.entry(monday).or_insert(Week { monday, turns: 0, warnings: 0 });
        week.turns += turns;
        week.warnings += warnings;
    }
    weeks.into_values().collect()
}

fn warnings<'a>(sessions: &[&'a Session]) -> impl Iterator<Item = &'a Reported> {
    sessions.iter().flat_map(|session| &session.findings).filter(|reported| reported.is_warning())
}

fn monday_before(at: i64) -> Option<Date> {
    let date = Offset::UTC.to_datetime(Timestamp::from_millisecond(at).ok()?).date();
    date.checked_sub(i64::from(date.weekday().to_monday_zero_offset()).days()).ok()
}
