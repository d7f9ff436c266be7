//! The rules, one file each, and what they share.

mod context;
pub(crate) mod conversation;
pub(crate) mod counters;
pub(crate) mod unverified_success;

pub(crate) use context::{Context, Draft};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    QuickEditStreak,
    ComplianceRun,
    ModificationRatio,
    CheckFirst,
    UnverifiedAgreement,
    UnverifiedReversal,
    AgreementStreak,
    UnverifiedSuccess,
}

/// A rule's manual page.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RuleInfo {
    /// The name in findings and in the config.
    pub id: &'static str,
    /// What it sees, in one line.
    pub summary: &'static str,
    /// When it is raised, at which level, and when it stays quiet.
    pub details: &'static str,
    /// What clears it.
    pub check: &'static str,
}

/// Every rule's page, in the order of [`Rule::ALL`].
pub static ALL: [&RuleInfo; 8] = [
    &counters::quick_edit_streak::INFO,
    &counters::compliance_run::INFO,
    &counters::modification_ratio::INFO,
    &conversation::check_first::INFO,
    &conversation::unverified_agreement::INFO,
    &conversation::unverified_reversal::INFO,
    &conversation::agreement_streak::INFO,
    &unverified_success::INFO,
];

impl Rule {
    pub const ALL: [Self; 8] = [
        Self::QuickEditStreak,
        Self::ComplianceRun,
        Self::ModificationRatio,
        Self::CheckFirst,
        Self::UnverifiedAgreement,
        Self::UnverifiedReversal,
        Self::AgreementStreak,
        Self::UnverifiedSuccess,
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.info().id
    }

    pub fn info(self) -> &'static RuleInfo {
        ALL[self as usize]
    }

    /// It counts calls, and is in both presets. The others read the conversation, under `default` only.
    pub fn is_counter(self) -> bool {
        matches!(self, Self::QuickEditStreak | Self::ComplianceRun | Self::ModificationRatio)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_has_its_own_page() {
        for rule in Rule::ALL {
            assert_eq!(crate::json::to_string(&rule), format!("\"{}\"", rule.info().id));
        }
    }
}
