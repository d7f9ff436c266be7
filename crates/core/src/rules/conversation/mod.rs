//! The rules that follow a turn from the person's point, through the agent's answer, to its calls.

pub(super) mod agreement_streak;
pub(super) mod check_first;
mod turn;
pub(super) mod unverified_agreement;
pub(super) mod unverified_reversal;

use agreement_streak::Streak;
use serde::{Deserialize, Serialize};
use turn::{Files, Turn};
use unverified_reversal::Position;

use super::Context;
use crate::state::is_default;
use crate::{Rule, State, ToolCall};
use demur_calls::Call;
use demur_language::Models;

/// What the main agent's conversation has shown so far: under 3 KB as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Conversation {
    #[serde(skip_serializing_if = "is_default")]
    turn: Turn,
    #[serde(skip_serializing_if = "is_default")]
    position: Position,
    #[serde(skip_serializing_if = "is_default")]
    streak: Streak,
    /// The files of the last unchecked first edit. Reading them again checks nothing.
    #[serde(skip_serializing_if = "is_default")]
    unchecked: Files,
    #[serde(skip)]
    models: Option<&'static Models>,
}

impl State {
    /// Reads text with these models until the state is saved. It lets `./x eval` leave a project out of training.
    #[must_use]
    pub fn with_models(mut self, models: &'static Models) -> Self {
        self.conversation.models = Some(models);
        self
    }
}

impl Conversation {
    /// Runs start afresh, but what was last said is kept: people come back to dispute it.
    pub fn idle(&mut self) {
        self.streak = Streak::default();
        self.position.settle();
    }

    pub fn prompt(&mut self, cx: &mut Context, text: &str) {
        self.streak.next_turn();
        self.position.next_turn();
        self.turn = Turn::start(cx.turn, text, self.models());
        check_first::judge(cx, &self.turn);
    }

    pub fn reply(&mut self, cx: &mut Context, text: &str, late: bool) {
        if text.trim().is_empty() {
            return;
        }
        self.position.hear(cx.turn, text);
        if cx.turn == 0 || !cx.turn_open && !late {
            return;
        }
        self.turn.hear(cx.turn, text, late, &self.position, self.models());
        if late {
            self.judge_late_reply(cx);
        }
    }

    pub fn call(&mut self, cx: &mut Context, tool: &ToolCall, call: &Call) {
        let edits = call.edits_first || !call.edited.is_empty();
        if call.edits_first {
            self.look(cx, call, false);
            let earlier_advice = cx.outcome.advice.clone();
            self.edit(cx, tool, call);
            if call.checks {
                // The same command goes on to the check that the advice would ask for.
                cx.outcome.advice = earlier_advice;
                self.look(cx, call, true);
            }
        } else {
            self.look(cx, call, call.checks);
        }
        if edits && !call.edits_first {
            self.edit(cx, tool, call);
        }
        self.turn.called |= cx.turn_open;
    }

    pub fn end_turn(&mut self, cx: &mut Context) {
        unverified_reversal::judge(cx, &mut self.turn, &mut self.position);
        if self.turn.first_edit.is_none() && self.turn.looked_at_nothing() {
            self.streak.count(cx, &self.turn, None);
        }
    }

    fn models(&self) -> &'static Models {
        self.models.unwrap_or(&Models::SHIPPED)
    }

    /// Takes in what a call read, or that it searched or ran something, and ends the findings that this answers.
    fn look(&mut self, cx: &mut Context, call: &Call, checks: bool) {
        // A read that names no file gets the benefit of the doubt.
        let checks = checks || call.kind == crate::Kind::Read && call.read.is_empty();
        if !checks && call.read.is_empty() {
            return;
        }
        let read = Files::of(call.read.iter());
        self.turn.look(&read, checks, call.fetches_review);
        self.position.settle();
        cx.resolve(Rule::CheckFirst, true);
        cx.resolve(Rule::UnverifiedReversal, true);
        if checks || !self.unchecked.covers(&read) {
            self.unchecked = Files::default();
            self.turn.checked_since_edit = self.turn.first_edit.is_some();
            resolve_edits(cx);
        }
    }

    fn edit(&mut self, cx: &mut Context, tool: &ToolCall, call: &Call) {
        if !cx.turn_open {
            return;
        }
        let files = Files::of(call.edited.iter().map(|edited| &edited.path));
        let edit = self.turn.edit(cx, tool, call, &files);
        let is_first = self.turn.first_edit.is_none();
        if edit.is_unchecked() && (is_first || !self.turn.judged) {
            self.unchecked = files;
        }
        unverified_agreement::judge(cx, &mut self.turn, &edit);
        if is_first {
            self.streak.count(cx, &self.turn, Some(&edit));
            self.turn.first_edit = Some(edit);
        }
    }

    /// Judges the turn again, as if this reply had come before its first edit.
    fn judge_late_reply(&mut self, cx: &mut Context) {
        let Some(edit) = self.turn.first_edit.clone() else {
            if !cx.turn_open {
                self.end_turn(cx);
            }
            return;
        };
        let latest_call = std::mem::replace(&mut cx.call, edit.call);
        let earlier_advice = cx.outcome.advice.clone();
        unverified_agreement::judge(cx, &mut self.turn, &edit);
        self.streak.count(cx, &self.turn, Some(&edit));
        cx.call = latest_call;
        if self.turn.checked_since_edit {
            // The check came before the words did, so there is nothing left to advise.
            cx.outcome.advice = earlier_advice;
            resolve_edits(cx);
        }
    }
}

fn resolve_edits(cx: &mut Context) {
    cx.resolve(Rule::UnverifiedAgreement, true);
    cx.resolve(Rule::AgreementStreak, true);
}
