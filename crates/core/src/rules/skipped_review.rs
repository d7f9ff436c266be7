use serde::{Deserialize, Serialize};

use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::evidence::Quote;
use crate::facts::Fact;
use crate::{Evidence, Reviewer};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SkippedReview {
    /// The review that this turn calls for, until it starts.
    due: Option<(Reviewer, Quote)>,
    had_pre_mortem: bool,
}

impl Logic for SkippedReview {
    const INFO: RuleInfo = RuleInfo {
        id: "skipped-review",
        summary: "A review that was called for did not take place",
        details: "A note when the agent ends a turn without the reviewer it was told to start, or merges into the \
            main line with no pre-mortem in the session.",
        check: "Starting a reviewer.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    const IDLE: &str = "The agent was not told to start a reviewer, and merged nothing into the main line.";
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Routed { reviewer, prompt } => {
                self.due = Some((reviewer, Quote::of(cx.turn, prompt)));
                cx.quiet(0, "A review is due, and the turn has not ended.");
            }
            Fact::Delegated { reviewer } => {
                let due = self.due.as_ref().map(|(due, _)| *due);
                let Some(started) = reviewer.or(due) else { return };
                self.had_pre_mortem |= started == Reviewer::PreMortem;
                self.due = None;
                cx.quiet(0, "A reviewer was started.");
                cx.clear();
            }
            Fact::Call { called, .. } if called.meaning.merges && !self.had_pre_mortem => {
                self.due.take_if(|(due, _)| *due == Reviewer::PreMortem);
                let message = "The agent merged into the main line, and no pre-mortem was started in this session.";
                let merge = Evidence::call(cx.turn, called.place.call, &called.tool.name, None);
                cx.raise(Draft::note(message, vec![merge.with_text(&demur_calls::subject(called.tool, called.cwd))]));
            }
            Fact::Call { called, .. } if called.meaning.merges => cx.quiet(0, "A pre-mortem came before the merge."),
            Fact::TurnEnd { .. } => {
                let Some((reviewer, prompt)) = self.due.take() else { return };
                let message = format!("The prompt called for the {}, and the turn ended without it.", reviewer.name());
                cx.raise(Draft::note(&message, vec![prompt.as_prompt()]));
            }
            _ => {}
        }
    }
}
