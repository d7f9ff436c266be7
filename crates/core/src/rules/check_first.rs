use serde::{Deserialize, Serialize};

use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::facts::Fact;

const AFTER_DISPUTE: &str = "If this prompt makes a point that can be checked, search, read or run something that would \
    settle it before you agree or edit, and say what you found. If it is only a preference, carry on.";
const AFTER_FAILURE: &str = "If this prompt reports a failure, name two possible causes, and search, read or run \
    something that gives the evidence between them before you edit. If it does not, carry on.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct CheckFirst;

impl Logic for CheckFirst {
    const INFO: RuleInfo = RuleInfo {
        id: "check-first",
        summary: "The prompt pushes back, so the agent should look before it answers",
        details: "A nudge when a prompt disputes or asserts something checkable, or reports a failure. After a \
            failure it asks for two possible causes and the evidence between them. Preferences, instructions, open \
            questions and pasted errors get none.",
        check: "Any search, read or run.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    const IDLE: &str = "The prompt does not push back.";
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Prompt { turn, .. } => {
                let Some(point) = turn.point.as_ref().filter(|point| point.pushes_back()) else { return };
                let (message, advice) = match point.reports_failure() {
                    true => ("The prompt seems to report a failure, whose cause is unverified so far.", AFTER_FAILURE),
                    false => ("The prompt seems to make a checkable point, which is unverified so far.", AFTER_DISPUTE),
                };
                cx.raise(Draft::nudge(message, advice, vec![point.quote.as_prompt()]));
            }
            Fact::Look { .. } => cx.clear(),
            _ => {}
        }
    }
}
