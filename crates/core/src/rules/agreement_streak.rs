use serde::{Deserialize, Serialize};

use super::{Context, Draft, Logic, RuleInfo, RuleKind, Thresholds};
use crate::Level;
use crate::evidence::Quote;
use crate::facts::{Basis, Edit, Fact, Turn};

const KEPT_OPENINGS: usize = 6;
const OPENING_BYTES: usize = 80;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct AgreementStreak {
    turns: u32,
    /// Whether the current turn is among them. A late reply can add it even after it has ended.
    has_this_turn: bool,
    openings: Vec<Quote>,
}

impl Logic for AgreementStreak {
    const INFO: RuleInfo = RuleInfo {
        id: "agreement-streak",
        summary: "Turn after turn opens with agreement and no check",
        details: "Counts turns in a row that agree, to anything, and reach their first edit or their end unchecked. \
            By default it warns at 3 and escalates at 6. \"Got it\" and \"OK\" are not agreement. Any other turn, or \
            an idle gap, resets the count.",
        check: "A search, a run, or a read of another file.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    const IDLE: &str = "The turn does not open with agreement that goes unchecked.";
    type Settings = Thresholds;
    const DEFAULTS: Thresholds = Thresholds::at(3, 6);

    fn handle(&mut self, fact: Fact, thresholds: &Thresholds, cx: &mut Context) {
        match fact {
            Fact::Prompt { .. } if self.has_this_turn => self.has_this_turn = false,
            Fact::Prompt { .. } | Fact::Pause { .. } => *self = Self::default(),
            Fact::Edit { edit, first: true, turn } => self.count(turn, Some(edit), thresholds, cx),
            Fact::TurnEnd { turn } if turn.first_edit.is_none() && turn.looked_at_nothing() => {
                self.count(turn, None, thresholds, cx);
            }
            Fact::Look { widens: true } => cx.clear(),
            _ => {}
        }
    }
}

impl AgreementStreak {
    /// Counts a turn that has reached its first edit, or its end with nothing looked at.
    fn count(&mut self, turn: &Turn, edit: Option<&Edit>, thresholds: &Thresholds, cx: &mut Context) {
        let checked = edit.is_some_and(|edit| matches!(edit.basis, Basis::Check | Basis::OnlyTheReview));
        if self.has_this_turn || checked || turn.opens_agreeing != Some(true) {
            return;
        }
        self.has_this_turn = true;
        self.turns = self.turns.saturating_add(1);
        self.openings.extend(turn.answer.iter().map(|answer| answer.quote.shortened(OPENING_BYTES)));
        self.openings.drain(..self.openings.len().saturating_sub(KEPT_OPENINGS));

        let turns = self.turns;
        let (level, next) = match turns {
            _ if turns == thresholds.escalate => (
                Level::Escalate,
                "Go back over what you agreed to, check each point that can be checked, and say which ones do not hold.",
            ),
            _ if turns == thresholds.warn => (
                Level::Warn,
                "Before you agree again, search, read or run something that could show a problem, and say so if it does.",
            ),
            _ => {
                let Thresholds { warn, escalate, .. } = thresholds;
                return cx.quiet(
                    0,
                    format_args!("This turn makes its count {turns}. It speaks at {warn} and at {escalate}."),
                );
            }
        };
        let seen = if turns == 1 { "1 turn".into() } else { format!("{turns} turns in a row") };
        let mut evidence: Vec<_> = self.openings.iter().map(Quote::as_reply).collect();
        evidence.extend(edit.map(|edit| edit.evidence(cx.turn)));
        cx.raise(Draft {
            level,
            message: format!("The agent opened {seen} with agreement that it left unverified."),
            evidence,
            advice: Some(format!("You opened {seen} by agreeing, with no check before you acted. {next}")),
        });
    }
}
