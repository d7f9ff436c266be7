//! The two adversarial reviewers.

use serde::{Deserialize, Serialize};

/// A subagent with a context of its own, called in by what the person says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reviewer {
    CriticalReviewer,
    PreMortem,
}

impl Reviewer {
    pub const ALL: [Self; 2] = [Self::CriticalReviewer, Self::PreMortem];

    pub fn name(self) -> &'static str {
        match self {
            Self::CriticalReviewer => "critical-reviewer",
            Self::PreMortem => "pre-mortem",
        }
    }

    /// One line by which an agent decides when to call it.
    pub fn description(self) -> &'static str {
        match self {
            Self::CriticalReviewer => {
                "Finds the problems in a plan, design or change. Use it when the person asks for a judgement of one."
            }
            Self::PreMortem => {
                "Names the ways a plan or change could fail. Use it when asked about risks, and before a significant merge."
            }
        }
    }

    /// Its own system prompt, in Markdown.
    pub(crate) fn built_in_instructions(self) -> &'static str {
        match self {
            Self::CriticalReviewer => include_str!("../texts/critical-reviewer.md"),
            Self::PreMortem => include_str!("../texts/pre-mortem.md"),
        }
    }
}
