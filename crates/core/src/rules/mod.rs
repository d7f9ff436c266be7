//! The rules, one file each.

mod logic;
mod questions;
mod registry;
mod settings;
mod tally;

pub use logic::RuleInfo;
pub(crate) use logic::{Context, Draft, Response};
use logic::{Logic, RuleKind};
pub use settings::{Switch, Thresholds};

registry::rules! {
    quick_edit_streak::QuickEditStreak,
    compliance_run::ComplianceRun,
    modification_ratio::ModificationRatio,
    check_first::CheckFirst,
    unverified_agreement::UnverifiedAgreement,
    unverified_reversal::UnverifiedReversal,
    agreement_streak::AgreementStreak,
    unverified_success::UnverifiedSuccess,
    unsupported_fact::UnsupportedFact,
    skipped_review::SkippedReview,
}

impl Rule {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.name() == name)
    }

    pub fn name(self) -> &'static str {
        self.info().id
    }

    /// It counts calls, and is in both presets. The others read the conversation, under `default` only.
    pub fn is_counter(self) -> bool {
        self.kind() == RuleKind::Counter
    }
}

impl States {
    /// The counts that an outcome's status shows.
    pub fn counts(&self) -> [u32; 3] {
        [self.quick_edit_streak.0.counted, self.compliance_run.0.counted, self.modification_ratio.0.counted]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rules_page_and_its_settings_go_by_its_name() {
        let settings = serde_json::json!(Rules::default());
        for rule in Rule::ALL {
            assert_eq!(serde_json::json!(rule), rule.name());
            assert!(settings[rule.name()]["enabled"].is_boolean(), "{rule:?}");
        }
    }
}
