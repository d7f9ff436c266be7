//! Answers to a finding, and what they make of it.

use serde::{Deserialize, Serialize};

use crate::Level;
use crate::compact::is_default;

/// One answer to a finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Verdict {
    /// False dismisses the finding, and true takes a dismissal back. A judge's true also makes a nudge a warning.
    pub right: bool,
    #[serde(default)]
    pub by: VerdictBy,
}

/// A person's verdict goes over a judge's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum VerdictBy {
    #[default]
    Person,
    Judge,
}

/// Whether the person, and the judge, last called one finding right.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rulings {
    #[serde(skip_serializing_if = "is_default")]
    pub person: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub judge: Option<bool>,
}

impl Rulings {
    pub fn hear(&mut self, Verdict { right, by }: Verdict) {
        match by {
            VerdictBy::Person => self.person = Some(right),
            VerdictBy::Judge => self.judge = Some(right),
        }
    }

    /// The verdict that holds.
    pub fn verdict(self) -> Option<Verdict> {
        let given = |right: Option<bool>, by| right.map(|right| Verdict { right, by });
        given(self.person, VerdictBy::Person).or(given(self.judge, VerdictBy::Judge))
    }

    pub fn dismiss(self) -> bool {
        self.verdict().is_some_and(|verdict| !verdict.right)
    }

    /// The level of a finding that was `raised` by a rule with this `max_level`.
    pub fn level(self, raised: Level, max_level: Level) -> Level {
        match self.judge {
            Some(true) if !self.dismiss() => raised.max(Level::Warn.min(max_level)),
            _ => raised,
        }
    }
}
