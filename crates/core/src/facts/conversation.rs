//! Follows the main agent's turns, from the person's point, through the agent's answer, to its calls.

use demur_language::Model;
use demur_language::prompt::Prompt;
use serde::{Deserialize, Serialize};

use super::called::{Called, Place};
use super::fact::{Fact, Listener, Said};
use super::files::Files;
use super::turn::Turn;
use crate::Kind;
use crate::compact::is_default;
use crate::evidence::Quote;

/// Every reply is masked and stored in case it is the turn's last, so only its start is taken.
const LAST_WORDS_BYTES: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Conversation {
    /// The prompts so far.
    pub number: u32,
    /// A prompt has started a turn that nothing has ended yet.
    #[serde(skip_serializing_if = "is_default")]
    open: bool,
    #[serde(skip_serializing_if = "is_default")]
    turn: Turn,
    /// The agent's latest reply in this turn.
    #[serde(skip_serializing_if = "is_default")]
    last_words: Option<Quote>,
    /// The agent has given up an answer since it last looked at anything.
    #[serde(skip_serializing_if = "is_default")]
    gave_way: bool,
    /// The files that the agent edited with no look, first in a turn or straight after its answer. Reading them again
    /// checks nothing.
    #[serde(skip_serializing_if = "is_default")]
    unchecked: Files,
    /// No edit has followed the turn's answer yet.
    #[serde(skip_serializing_if = "is_default")]
    fresh_answer: bool,
    /// The agent has put a plan to the person in this turn.
    #[serde(skip_serializing_if = "is_default")]
    planned: bool,
    /// This turn carries out a plan that the person approved.
    #[serde(skip_serializing_if = "is_default")]
    pub follows_plan: bool,
    #[serde(skip)]
    pub model: Option<Model>,
}

impl Conversation {
    /// The agent's last words outlast a pause, because people come back to dispute them.
    pub fn pause(&mut self) {
        self.gave_way = false;
    }

    pub fn prompt(&mut self, text: &str, call: u32, tell: &mut Listener) {
        (self.number, self.open) = (self.number.saturating_add(1), true);
        let (prompt, model) = (Prompt::read(text), self.model.unwrap_or(Model::SHIPPED));
        self.turn = std::mem::take(&mut self.turn).next(self.number, &prompt, self.last_words.take(), &model);
        let takes_up_plan =
            std::mem::take(&mut self.planned) && !self.turn.follows_edit && !self.turn.was_pushed_back();
        self.follows_plan = takes_up_plan || prompt.approves_plan();
        tell(self.place(call), Fact::Prompt { said: Said(text), turn: &self.turn });
        if prompt.complains_of_demur() {
            tell(self.place(call), Fact::Complaint);
        }
    }

    pub fn reply(&mut self, text: &str, late: bool, call: u32, tell: &mut Listener) {
        self.last_words = Some(Quote::within(LAST_WORDS_BYTES, self.number, text));
        let is_in_turn = self.number > 0 && (self.open || late);
        let answers = is_in_turn && self.turn.hear(self.number, text, late, self.gave_way);
        self.fresh_answer |= answers;
        if is_in_turn && late {
            self.tell_again(call, tell);
        }
        tell(self.place(call), Fact::Reply { said: Said(text), turn: &self.turn, answers });
    }

    pub fn call(&mut self, called: &Called, tell: &mut Listener) {
        let meaning = called.meaning;
        self.look(called, meaning.checks && !meaning.edits_first, tell);
        if self.open && (meaning.edits_first || !meaning.edited.is_empty()) {
            self.edit(called, tell);
        }
        if meaning.checks && meaning.edits_first {
            self.look(called, true, tell);
        }
        self.turn.called |= self.open;
        self.planned |= meaning.plans;
        self.follows_plan |= meaning.plans;
    }

    pub fn stop(&mut self, call: u32, tell: &mut Listener) {
        if std::mem::take(&mut self.open) {
            self.end_turn(call, tell);
        }
    }

    fn end_turn(&mut self, call: u32, tell: &mut Listener) {
        self.gave_way |= self.turn.yielded_in_words().is_some();
        tell(self.place(call), Fact::TurnEnd { turn: &self.turn });
    }

    fn look(&mut self, called: &Called, checks: bool, tell: &mut Listener) {
        let meaning = called.meaning;
        // A read that names no file gets the benefit of the doubt.
        let checks = checks || meaning.kind == Kind::Read && meaning.read.is_empty();
        if !checks && meaning.read.is_empty() {
            return;
        }
        let read = Files::of(meaning.read.iter());
        self.turn.look(&read, checks, meaning.fetches_review);
        self.gave_way = false;
        let widens = checks || !self.unchecked.covers(&read);
        if widens {
            self.unchecked = Files::default();
            self.turn.checked_since_edit = self.turn.first_edit.is_some();
        }
        tell(called.place, Fact::Look { widens });
    }

    fn edit(&mut self, called: &Called, tell: &mut Listener) {
        let files = Files::of(called.meaning.edited.iter().map(|edited| &edited.path));
        let edit = self.turn.edit(called, &files);
        let first = self.turn.first_edit.is_none();
        if (std::mem::take(&mut self.fresh_answer) || first) && edit.is_unchecked() {
            self.unchecked = files;
        }
        tell(called.place, Fact::Edit { edit: &edit, first, turn: &self.turn });
        self.turn.first_edit.get_or_insert(edit);
    }

    /// After a late reply, tells the turn as if the reply had come before its first edit.
    fn tell_again(&mut self, call: u32, tell: &mut Listener) {
        match &self.turn.first_edit {
            Some(edit) => {
                self.fresh_answer = false;
                tell(self.place(edit.call), Fact::Edit { edit, first: true, turn: &self.turn });
                if self.turn.checked_since_edit {
                    tell(self.place(call), Fact::Look { widens: true });
                }
            }
            None if !self.open => self.end_turn(call, tell),
            None => {}
        }
    }

    fn place(&self, call: u32) -> Place {
        Place { turn: self.number, call }
    }
}
