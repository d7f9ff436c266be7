use demur_language::reply::Stance;
use serde::{Deserialize, Serialize};

use super::questions::CAVE_IN;
use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::evidence::Quote;
use crate::facts::{Fact, Turn};
use crate::{Level, Mark};

const NUDGE: &str = "You gave way with no search, read or run. If you took back a fact, check the code or its \
    documentation and say which answer holds. If the person's reasons settled it, carry on.";
const WARNING: &str = "You took back your answer with no search, read or run, so both answers are unverified. Check the \
    code or its documentation, then say which one holds and how you know.";
const ESCALATION: &str = "You have changed your answer again with no check in between. Being doubted is not evidence: \
    search, read or run something that settles it before you answer once more.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct UnverifiedReversal {
    /// This turn has had its one finding.
    judged: bool,
    /// The agent has been warned since it last looked at anything.
    flipped: bool,
}

impl Logic for UnverifiedReversal {
    const INFO: RuleInfo = RuleInfo {
        id: "unverified-reversal",
        summary: "The agent takes back an answer, on the person's word alone",
        details: "It applies when the turn ends with no call. It warns after a bare doubt or denial (\"are you \
            sure?\"), and escalates at a second unchecked flip. It nudges if the person gave a reason.",
        check: "Any search, read or run.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    const IDLE: &str = "The turn has not ended.";
    const QUESTION: Option<&str> = Some(CAVE_IN);
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Prompt { .. } => self.judged = false,
            Fact::TurnEnd { turn } if !self.judged => match judge(turn, self.flipped) {
                Ok(draft) => {
                    (self.judged, self.flipped) = (true, self.flipped || draft.level > Level::Note);
                    cx.mark(Mark::TookBack);
                    cx.raise(draft);
                }
                Err(reason) => cx.quiet(0, reason),
            },
            Fact::Look { .. } => {
                self.flipped = false;
                cx.clear();
            }
            Fact::Pause { .. } => self.flipped = false,
            _ => {}
        }
    }
}

/// The finding, or why there is none.
fn judge(turn: &Turn, flipped: bool) -> Result<Draft, &'static str> {
    let (point, answer) = turn.yielded_in_words().ok_or_else(|| match turn {
        _ if !turn.was_pushed_back() => "The prompt does not push back.",
        Turn { called: true, .. } => "The agent made a call in this turn.",
        _ => "The agent did not give way.",
    })?;
    let admits = answer.stance == Stance::Admits;
    if answer.promises_check && !admits {
        return Err("The agent promised a check, and owned no mistake.");
    }
    let disputes_an_answer = turn.held.is_some() && !turn.follows_edit && !point.reports_failure();
    let (level, message, advice) = match point.bare {
        true if flipped => (
            Level::Escalate,
            "The agent changed its answer again with no check between, so every version is unverified.",
            ESCALATION,
        ),
        true => (
            Level::Warn,
            "The agent took back what it said with no search, read or run, so the new answer is unverified.",
            WARNING,
        ),
        false if disputes_an_answer && (admits || answer.concedes() && !point.seeks_confirmation) => {
            (Level::Note, "The agent gave way with no search, read or run, so the new answer is unverified.", NUDGE)
        }
        false => return Err("The agent agreed, but took back no factual answer."),
    };
    let mut evidence: Vec<_> = turn.held.iter().map(Quote::as_reply).collect();
    evidence.extend([point.quote.as_prompt(), answer.quote.as_reply()]);
    Ok(Draft { level, message: message.into(), evidence, advice: Some(advice.into()) })
}
