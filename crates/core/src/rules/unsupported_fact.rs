use serde::{Deserialize, Serialize};

use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::Kind;
use crate::facts::Fact;

const MESSAGE: &str =
    "The agent labelled a claim [FACT] with no search, read or run in the session, so it is unverified.";
const ADVICE: &str = "You labelled a claim [FACT], but you have not read, searched or run anything in this session. Check \
    it, or label it [ASSUMPTION]. If it was in what you were given, carry on.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct UnsupportedFact {
    /// This turn has had its one finding.
    judged: bool,
}

impl Logic for UnsupportedFact {
    const INFO: RuleInfo = RuleInfo {
        id: "unsupported-fact",
        summary: "A claim is labelled [FACT], though the agent has looked at nothing",
        details: "The briefing keeps that label for what the agent observed in the session. It nudges, at most once \
            a turn.",
        check: "Any search, read or run.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    const IDLE: &str = "No reply labels a claim [FACT].";
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Prompt { .. } => self.judged = false,
            Fact::Labelled { fact: Some(quote), has_looked: false, .. } if !self.judged => {
                self.judged = true;
                cx.raise(Draft::nudge(MESSAGE, ADVICE, vec![quote.as_reply()]));
            }
            Fact::Labelled { fact: Some(_), has_looked: false, .. } => cx.quiet(0, "It nudges only once a turn."),
            Fact::Labelled { fact: Some(_), .. } => cx.quiet(0, "The agent had looked at something in the session."),
            Fact::Call { called, .. } if called.is_check() || called.meaning.kind == Kind::Read => cx.clear(),
            _ => {}
        }
    }
}
