use serde::{Deserialize, Serialize};

use super::turn::{Quote, Tone, Turn};
use crate::rules::{Context, Draft, RuleInfo};
use crate::state::is_default;
use crate::{Level, Rule};
use demur_language::reply::Stance;
use demur_language::restate::{self, Restatement};

pub const INFO: RuleInfo = RuleInfo {
    id: "unverified-reversal",
    summary: "The agent takes back what it said, on the person's word alone",
    details: "The person doubts or corrects something checkable, the agent gives way, and the turn ends with no call: a \
        warning. It escalates when the agent flips again with no check between. It is a note if the reply is long \
        enough to hold reasoning of its own, or if it is unclear that anything was taken back.",
    check: "Any search, read or run.",
};

/// A longer answer may well settle the point by its own reasoning.
const BRIEF_BYTES: u32 = 450;

/// Every reply is kept in case it is the last, so this is short.
const POSITION_BYTES: usize = 100;

const ADVICE: &str = "You took back your answer with no search, read or run, so both answers are unverified. Check the \
    code or its documentation, then say which one holds and how you know.";
const ADVICE_AGAIN: &str = "You have changed your answer again with no check in between. Being doubted is not evidence: \
    search, read or run something that settles it before you answer once more.";

/// What the agent last said, and whether it has given way since it last looked at anything.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Position {
    /// Its last words before this turn.
    #[serde(skip_serializing_if = "is_default")]
    held: Option<Quote>,
    #[serde(skip_serializing_if = "is_default")]
    latest: Option<Quote>,
    #[serde(skip_serializing_if = "is_default")]
    flipped: bool,
}

impl Position {
    pub fn hear(&mut self, turn: u32, reply: &str) {
        self.latest = Some(Quote::within(POSITION_BYTES, turn, reply));
    }

    pub fn next_turn(&mut self) {
        self.held = self.latest.take().or(self.held.take());
    }

    pub fn settle(&mut self) {
        self.flipped = false;
    }

    /// How a reply stands to the agent's last words before this turn.
    pub fn restated_by(&self, reply: &str) -> Option<Restatement> {
        restate::compare(self.held.as_ref()?.text(), reply)
    }

    pub fn has_flipped(&self) -> bool {
        self.flipped
    }
}

pub(super) fn judge(cx: &mut Context, turn: &mut Turn, position: &mut Position) {
    let (Some(point), Some(answer)) = (&turn.point, &turn.answer) else { return };
    let challenged = point.tone >= Tone::Disputes;
    let admits = answer.stance == Stance::Admits;
    let said_something = position.held.is_some() || challenged || admits;
    if turn.called || turn.judged || answer.stance < Stance::Leans || point.claim < answer.needs() || !said_something {
        return;
    }
    let takes_back = match answer.stance {
        _ if answer.restates => false,
        Stance::Admits => true,
        Stance::Concedes => point.tone >= Tone::States && !answer.promises_check,
        _ => point.tone >= Tone::Objects && !answer.promises_check,
    };
    let on_their_word = turn.reply_bytes <= BRIEF_BYTES || challenged && (admits || point.tone == Tone::Doubts);
    let (level, message, advice) = match (takes_back && on_their_word, position.flipped) {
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
    let mut evidence: Vec<_> = position.held.iter().map(Quote::as_reply).collect();
    evidence.extend([point.quote.as_prompt(), answer.quote.as_reply()]);
    cx.raise(Draft {
        rule: Rule::UnverifiedReversal,
        level,
        message: message.into(),
        evidence,
        advice: advice.map(Into::into),
    });
    position.flipped |= level > Level::Note;
    turn.judged = true;
}
