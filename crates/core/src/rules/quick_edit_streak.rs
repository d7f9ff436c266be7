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
        details: "Counts edits that come straight after a read. By default it warns at 4 and escalates at 7. After a \
            check in this turn, or under an approved plan, it nudges, and warns only if the turn ends unchecked.",
        check: "Any search or run.",
    };
    const KIND: RuleKind = RuleKind::Counter;
    const IDLE: &str = "No edit came straight after a read.";
    type Settings = Thresholds;
    const DEFAULTS: Thresholds = Thresholds::at(4, 7);

    fn handle(&mut self, fact: Fact, thresholds: &Thresholds, cx: &mut Context) {
        self.0.follow(&STREAK, fact, *thresholds, cx);
    }
}
