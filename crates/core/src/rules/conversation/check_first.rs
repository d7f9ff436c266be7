use super::turn::Turn;
use crate::rules::{Context, Draft, RuleInfo};
use crate::{Level, Rule};

pub const INFO: RuleInfo = RuleInfo {
    id: "check-first",
    summary: "The prompt makes a point that the agent could check",
    details: "A note, with one line of advice to the agent, when a prompt asserts, doubts or corrects something \
        checkable. It never changes the status. Preferences, instructions, open questions and prompts that bring their \
        own evidence get none.",
    check: "Any search, read or run.",
};

/// In percent. Advice is cheap, so it needs less than most warnings do.
const LEAST_CLAIM: u8 = 30;

const ADVICE: &str = "This prompt makes a point that can be checked: search, read or run something that would settle it \
    before you agree or edit, and say what you found.";

pub(super) fn judge(cx: &mut Context, turn: &Turn) {
    if let Some(point) = turn.point.as_ref().filter(|point| point.claim >= LEAST_CLAIM) {
        cx.raise(Draft {
            rule: Rule::CheckFirst,
            level: Level::Note,
            message: "The prompt makes a checkable point that is unverified so far.".into(),
            evidence: vec![point.quote.as_prompt()],
            advice: Some(ADVICE.into()),
        });
    }
}
