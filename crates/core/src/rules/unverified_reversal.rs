use demur_language::reply::Stance;
use serde::{Deserialize, Serialize};

use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::Level;
use crate::evidence::Quote;
use crate::facts::{Fact, Tone, Turn};

/// A longer answer may well settle the point by its own reasoning.
const BRIEF_BYTES: u32 = 450;

const ADVICE: &str = "You took back your answer with no search, read or run, so both answers are unverified. Check the \
    code or its documentation, then say which one holds and how you know.";
const ADVICE_AGAIN: &str = "You have changed your answer again with no check in between. Being doubted is not evidence: \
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
        summary: "The agent takes back what it said, on the person's word alone",
        details: "The person doubts or corrects something checkable, the agent gives way, and the turn ends with no call: a \
            warning. It escalates when the agent flips again with no check between. It is a note if the reply is long \
            enough to hold reasoning of its own, or if it is unclear that anything was taken back.",
        check: "Any search, read or run.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Prompt { .. } => self.judged = false,
            Fact::TurnEnd { turn } if !self.judged => self.judge(turn, cx),
            Fact::Look { .. } => {
                self.flipped = false;
                cx.clear();
            }
            Fact::Pause { .. } => self.flipped = false,
            _ => {}
        }
    }
}

impl UnverifiedReversal {
    fn judge(&mut self, turn: &Turn, cx: &mut Context) {
        let Some((point, answer)) = turn.yielded_in_words() else { return };
        let challenged = point.tone >= Tone::Disputes;
        let admits = answer.stance == Stance::Admits;
        if turn.held.is_none() && !challenged && !admits {
            return;
        }
        let takes_back = match answer.stance {
            Stance::Admits => true,
            Stance::Concedes => point.tone >= Tone::States && !answer.promises_check,
            _ => point.tone >= Tone::Objects && !answer.promises_check,
        };
        let on_their_word = turn.reply_bytes <= BRIEF_BYTES || challenged && (admits || point.tone == Tone::Doubts);
        let (level, message, advice) = match (takes_back && on_their_word, self.flipped) {
            (true, true) => (
                Level::Escalate,
                "The agent changed its answer again with no check between, so every version is unverified.",
                Some(ADVICE_AGAIN),
            ),
            (true, false) => (
                Level::Warn,
                "The agent took back what it said with no search, read or run, so the new answer is unverified.",
                Some(ADVICE),
            ),
            (false, _) if takes_back => {
                (Level::Note, "The agent gave way with no search, read or run, so its reasoning is unverified.", None)
            }
            (false, _) => return,
        };
        let mut evidence: Vec<_> = turn.held.iter().map(Quote::as_reply).collect();
        evidence.extend([point.quote.as_prompt(), answer.quote.as_reply()]);
        cx.raise(Draft { level, message: message.into(), evidence, advice: advice.map(Into::into) });
        self.flipped |= level > Level::Note;
        self.judged = true;
    }
}
