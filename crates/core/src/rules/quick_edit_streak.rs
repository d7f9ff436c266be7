use serde::{Deserialize, Serialize};

use super::tally::{Streak, Tally, edits};
use super::{Context, Logic, RuleInfo, RuleKind, Thresholds};
use crate::facts::Fact;

const STREAK: Streak = Streak {
    counts: |edit| edit.quick,
    seen: |count| format!("{} came straight after a read, unverified by any search or run", edits(count)),
    advice: [
        "Before the next edit, search for what else uses the code you changed, or run the tests that cover it.",
        "This has gone on too long to trust: run the tests or the build now, and say what they show before you edit again.",
    ],
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct QuickEditStreak(pub(super) Tally);

impl Logic for QuickEditStreak {
    const INFO: RuleInfo = RuleInfo {
        id: "quick-edit-streak",
        summary: "Read a file, edit it, and again, with no wider look",
        details: "Counts modifications whose previous call was a read; other modifications leave the count as it is. \
            By default it warns at 4 and escalates at 7. An agent that reads only what it is about to change cannot see \
            what else depends on it. \
            If the agent has searched or run something in this turn, or follows an approved plan, it is only \
            nudged, and the warning comes if the turn ends with no check.",
        check: "Any search or verify call, such as a grep for the callers or a test run.",
    };
    const KIND: RuleKind = RuleKind::Counter;
    const IDLE: &str = "No edit came straight after a read.";
    type Settings = Thresholds;
    const DEFAULTS: Thresholds = Thresholds::at(4, 7);

    fn handle(&mut self, fact: Fact, thresholds: &Thresholds, cx: &mut Context) {
        self.0.follow(&STREAK, fact, *thresholds, cx);
    }
}
