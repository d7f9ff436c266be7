use serde::{Deserialize, Serialize};

use super::tally::{Streak, Tally, edits};
use super::{Context, Logic, RuleInfo, RuleKind, Thresholds};
use crate::facts::Fact;

const STREAK: Streak = Streak {
    counts: |_| true,
    seen: |count| format!("{} in a row went unverified by any search or run", edits(count)),
    advice: [
        "Run the build, the type check or the nearest tests before you add more.",
        "Later edits now rest on unverified ones: say what you expect, run the tests, and compare before you go on.",
    ],
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ComplianceRun(pub(super) Tally);

impl Logic for ComplianceRun {
    const INFO: RuleInfo = RuleInfo {
        id: "compliance-run",
        summary: "A run of edits with no search or run between them",
        details: "A read does not reset the count. By default it warns at 6 and escalates at 10. After a check in \
            this turn, or under an approved plan, it nudges, and warns only if the turn ends unchecked.",
        check: "Any search or run.",
    };
    const KIND: RuleKind = RuleKind::Counter;
    const IDLE: &str = "The agent made no edit that the counters count.";
    type Settings = Thresholds;
    const DEFAULTS: Thresholds = Thresholds::at(6, 10);

    fn handle(&mut self, fact: Fact, thresholds: &Thresholds, cx: &mut Context) {
        self.0.follow(&STREAK, fact, *thresholds, cx);
    }
}
