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
        details: "Counts modifications since the last search or verify call; a read resets nothing. By default it warns \
            at 6 and escalates at 10. Each unverified edit builds on the ones before it. \
            If the agent has searched or run something in this turn, or follows an approved plan, it is only \
            nudged, and the warning comes if the turn ends with no check.",
        check: "Any search or verify call, such as a build, a type check or a test run.",
    };
    const KIND: RuleKind = RuleKind::Counter;
    const IDLE: &str = "The agent made no edit that the counters count.";
    type Settings = Thresholds;
    const DEFAULTS: Thresholds = Thresholds::at(6, 10);

    fn handle(&mut self, fact: Fact, thresholds: &Thresholds, cx: &mut Context) {
        self.0.follow(&STREAK, fact, *thresholds, cx);
    }
}
