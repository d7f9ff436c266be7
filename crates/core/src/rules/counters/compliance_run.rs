use super::tally::{Streak, Tally, edits};
use super::trail::Trail;
use crate::Rule;
use crate::rules::{Context, RuleInfo};

pub const INFO: RuleInfo = RuleInfo {
    id: "compliance-run",
    summary: "A run of edits with no search or run between them",
    details: "Counts modifications since the last search or verify call; a read resets nothing. By default it warns \
        at 6 and escalates at 10. Each unverified edit builds on the ones before it.",
    check: "Any search or verify call, such as a build, a type check or a test run.",
};

const STREAK: Streak = Streak {
    rule: Rule::ComplianceRun,
    counts: |_| true,
    seen: |count| format!("{} in a row went unverified by any search or run", edits(count)),
    advice: [
        "Run the build, the type check or the nearest tests before you add more.",
        "Later edits now rest on unverified ones: say what you expect, run the tests, and compare before you go on.",
    ],
};

pub(super) fn judge(cx: &mut Context, tally: &mut Tally, trail: &Trail) {
    tally.judge(cx, &STREAK, cx.config.rules.compliance_run, trail);
}
