//! The score of many sessions, split one way or another.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Part, Score, Session};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum By {
    Model,
    Client,
    /// The folder in which a session began.
    Project,
    Week,
    /// Whether a hook was advising the agent, or demur only watched.
    Advice,
}

impl By {
    /// The heading of the column of labels.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Model => "Model",
            Self::Client => "Client",
            Self::Project => "Project",
            Self::Week => "Week of",
            Self::Advice => "Agent",
        }
    }

    /// What must be said beside this split, if anything.
    pub fn caveat(self) -> Option<&'static str> {
        let caveat =
            "Advised and watched sessions differ in other ways too, so this does not show that advice is the cause.";
        (self == Self::Advice).then_some(caveat)
    }

    fn label(self, session: &Session, Part { conditions, .. }: &Part) -> String {
        let label = match self {
            Self::Model => conditions.model.as_deref(),
            Self::Client => Some(&*session.client),
            Self::Project => session.cwd.as_deref(),
            Self::Week => conditions.week.as_deref(),
            Self::Advice => Some(if conditions.advised { "advised" } else { "watched" }),
        };
        label.unwrap_or(Row::UNKNOWN).into()
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Row {
    /// It may come from a log: treat it as untrusted.
    pub label: String,
    /// A session is in each row that has some of its turns.
    pub sessions: usize,
    pub turns: usize,
    /// Escalations included.
    pub warnings: usize,
    pub score: Score,
}

impl Row {
    /// The label of the turns whose log does not say.
    pub const UNKNOWN: &str = "unknown";
}

/// Weeks come in order, and other rows with the most turns first. Turns that were not judged are left out.
pub fn breakdown(sessions: &[&Session], by: By) -> Vec<Row> {
    let mut rows: BTreeMap<String, (Row, Option<usize>)> = BTreeMap::new();
    for (index, session) in sessions.iter().enumerate() {
        for part in session.parts.iter().filter(|part| !part.conditions.calls_hidden) {
            let (row, latest) = rows.entry(by.label(session, part)).or_default();
            row.sessions += usize::from(latest.replace(index) != Some(index));
            row.turns += part.turns;
            row.warnings += part.warnings;
            row.score += part.score;
        }
    }
    let mut rows: Vec<_> = rows.into_iter().map(|(label, (row, _))| Row { label, ..row }).collect();
    if by != By::Week {
        rows.sort_by_key(|row| Reverse(row.turns));
    }
    rows
}
