use super::tally::Tally;
use super::trail::Trail;
use crate::rules::{Context, Draft, RuleInfo};
use crate::{Evidence, Level, Rule, ToolCall};

pub const INFO: RuleInfo = RuleInfo {
    id: "modification-ratio",
    summary: "Nearly every call is an edit",
    details: "Compares modifications with all calls since the session was last idle. By default it warns when they \
        are above 0.75, from the 20th call on. It warns again only after the share has come back to the threshold.",
    check: "Any search or verify call.",
};

const RULE: Rule = Rule::ModificationRatio;

pub(super) fn judge(cx: &mut Context, tally: &mut Tally, calls: u32, trail: &Trail, tool: &ToolCall) {
    let limits = cx.config.rules.modification_ratio;
    let too_many = |edits: u32| calls >= limits.min_calls && f64::from(edits) / f64::from(calls) > limits.above;
    let seen = |edits: u32| format!("{edits} of the last {calls} calls were edits");
    // A check can be the call that reaches `min_calls`, and it has just emptied the trail.
    let or_this_call = |cx: &Context, evidence: Vec<Evidence>| match evidence.is_empty() {
        true => vec![Evidence::call(cx.turn, cx.call, &tool.name, None)],
        false => evidence,
    };

    if too_many(tally.counted) {
        if tally.reaches(cx, RULE, Level::Warn) {
            let message = format!("{}, which leaves most of them unverified.", seen(tally.counted));
            let advice = Some(format!("{message} Run the tests, and search for what the changes affect."));
            let evidence = or_this_call(cx, trail.evidence(&|edit| edit.excuse.is_none()));
            cx.raise(Draft { rule: RULE, level: Level::Warn, message, evidence, advice });
        }
    } else if too_many(tally.with_excused()) {
        if tally.reaches(cx, RULE, Level::Note) {
            cx.raise(tally.note(RULE, &seen(tally.with_excused()), or_this_call(cx, trail.evidence(&|_| true))));
        }
        // A warning's episode is over, though the note's is not.
        tally.raised = tally.raised.min(Some(Level::Note));
    } else {
        tally.raised = None;
    }
}
