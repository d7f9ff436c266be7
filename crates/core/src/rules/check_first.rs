use serde::{Deserialize, Serialize};

use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::Level;
use crate::facts::Fact;

/// In percent. Advice is cheap, so it needs less than most warnings do.
const LEAST_CLAIM: u8 = 30;

const ADVICE: &str = "This prompt makes a point that can be checked: search, read or run something that would settle it \
    before you agree or edit, and say what you found.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct CheckFirst;

impl Logic for CheckFirst {
    const INFO: RuleInfo = RuleInfo {
        id: "check-first",
        summary: "The prompt makes a point that the agent could check",
        details: "A note, with one line of advice to the agent, when a prompt asserts, doubts or corrects something \
            checkable. It never changes the status. Preferences, instructions, open questions and prompts that bring their \
            own evidence get none.",
        check: "Any search, read or run.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Prompt { turn, .. } => {
                let Some(point) = turn.point.as_ref().filter(|point| point.claim >= LEAST_CLAIM) else { return };
                cx.raise(Draft {
                    level: Level::Note,
                    message: "The prompt makes a checkable point that is unverified so far.".into(),
                    evidence: vec![point.quote.as_prompt()],
                    advice: Some(ADVICE.into()),
                });
            }
            Fact::Look { .. } => cx.clear(),
            _ => {}
        }
    }
}
