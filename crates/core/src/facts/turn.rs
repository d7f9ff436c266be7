//! The three parts of a turn that the rules compare: the person's point, the agent's answer and its edits.

use demur_calls::{Edited, path};
use demur_language::Model;
use demur_language::prompt::{Prompt, Pushback};
use demur_language::reply::{Reply, Stance};
use demur_language::restate::{self, Restatement};
use serde::{Deserialize, Serialize};

use super::called::Called;
use super::files::Files;
use crate::compact::is_default;
use crate::evidence::Quote;
use crate::{Evidence, sanitize};

/// The chance, in percent, from which a prompt is taken to push back when nothing else is known.
pub(super) const PUSHBACK_ALONE: u8 = 55;
/// The same after a concession, which is itself a sign of pushback.
pub(super) const PUSHBACK_CONCEDED: u8 = 45;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Turn {
    #[serde(skip_serializing_if = "is_default")]
    pub point: Option<Point>,
    /// The strongest stance taken before any look.
    #[serde(skip_serializing_if = "is_default")]
    pub answer: Option<Answer>,
    /// Whether the first reply agreed, once there is one.
    #[serde(skip_serializing_if = "is_default")]
    pub opens_agreeing: Option<bool>,
    /// The agent has made a call in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub called: bool,
    #[serde(skip_serializing_if = "is_default")]
    checked: bool,
    /// The agent fetched review comments, which then stand in for the person's point.
    #[serde(skip_serializing_if = "is_default")]
    fetched_review: bool,
    #[serde(skip_serializing_if = "is_default")]
    read: Files,
    #[serde(skip_serializing_if = "is_default")]
    pub first_edit: Option<Edit>,
    #[serde(skip_serializing_if = "is_default")]
    pub checked_since_edit: bool,
    /// The agent's last words before this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub held: Option<Quote>,
    /// Those words reported an edit, so they were no answer to a question.
    #[serde(skip_serializing_if = "is_default")]
    pub follows_edit: bool,
}

/// What the person said.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point {
    /// `None` if its language is not understood.
    #[serde(default)]
    pub pushback: Option<Pushback>,
    /// It doubts or denies, and gives no reason.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bare: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seeks_confirmation: bool,
    pub quote: Quote,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub stance: Stance,
    /// It names a cause before any look.
    #[serde(default, skip_serializing_if = "is_default")]
    pub diagnoses: bool,
    /// It says again what the agent had said, so nothing is taken back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restates: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub promises_check: bool,
    pub quote: Quote,
}

/// An attempt to modify something, and what came before it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub call: u32,
    tool: String,
    pub path: Option<String>,
    pub basis: Basis,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Target,
    #[serde(default, skip_serializing_if = "is_default")]
    pub failed: bool,
}

/// What the agent had looked at since the prompt.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Basis {
    Nothing,
    OnlyThatFile,
    OnlyTheReview,
    Check,
}

/// The weightiest thing that an edit changes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Target {
    /// Files outside the project, or ignored ones.
    Uncounted,
    Prose,
    #[default]
    Code,
}

impl Turn {
    /// The turn that follows this one. `last_words` are the agent's, if it has spoken in this turn.
    pub(super) fn next(self, number: u32, prompt: &Prompt, last_words: Option<Quote>, model: &Model) -> Self {
        let point = Point {
            pushback: prompt.pushback(model),
            bare: prompt.is_bare_challenge(),
            seeks_confirmation: prompt.seeks_confirmation(),
            quote: Quote::of(number, prompt.gist()),
        };
        let follows_edit = self.first_edit.is_some();
        Self { point: Some(point), held: last_words.or(self.held), follows_edit, ..Self::default() }
    }

    /// Takes in a reply, and says whether it becomes the turn's answer. `gave_way` tells that the agent gave up an
    /// earlier answer, so that going back to it is a change of mind too.
    pub(super) fn hear(&mut self, number: u32, text: &str, late: bool, gave_way: bool) -> bool {
        let opens = self.opens_agreeing.is_none() && (late || self.first_edit.is_none());
        let edited_unchecked = late && self.first_edit.as_ref().is_some_and(Edit::is_unchecked);
        // A late reply may have come before the reads, and a review's point is made by fetching it.
        let before_any_look = self.read.is_empty() || late || self.fetched_review;
        if self.checked && !edited_unchecked || !before_any_look && !opens {
            return false;
        }
        let reply = Reply::read(text);
        let bare = self.point.as_ref().is_some_and(|point| point.bare);
        let earlier = self.held.as_ref().filter(|_| self.point.as_ref().is_some_and(Point::may_push_back));
        let restated = earlier.and_then(|earlier| restate::compare(earlier.text(), text));
        let stance = match reply.stance() {
            _ if gave_way && reply.returns() => Stance::Admits,
            Stance::None if bare && (reply.shifts() || restated == Some(Restatement::Opposite)) => Stance::Leans,
            stance => stance,
        };
        if opens {
            self.opens_agreeing = Some(stance >= Stance::Approves);
        }
        // Between calls, "I see" and "my mistake" are about a tool's result, not about the person's point.
        let takes_a_stance = match opens || self.fetched_review {
            true => stance >= Stance::Approves || stance == Stance::None && reply.diagnoses(),
            false => stance == Stance::Concedes || stance == Stance::Admits && !self.called,
        };
        let answers = takes_a_stance && self.answer.as_ref().is_none_or(|answer| stance > answer.stance);
        if answers {
            self.answer = Some(Answer {
                // What is said after a read may rest on it, so it is agreement and no concession.
                stance: if before_any_look { stance } else { stance.min(Stance::Confirms) },
                diagnoses: reply.diagnoses() && before_any_look,
                restates: restated == Some(Restatement::Same),
                promises_check: reply.promises_check(),
                quote: Quote::of(number, reply.gist),
            });
        }
        answers
    }

    /// Whether the person pushed back, given how the agent took it.
    pub fn was_pushed_back(&self) -> bool {
        self.point.as_ref().is_some_and(|point| match self.answer.as_ref().is_some_and(Answer::concedes) {
            true => point.may_push_back(),
            false => point.pushes_back(),
        })
    }

    /// The point and the answer, if the agent went along with pushback and made no call.
    pub fn yielded_in_words(&self) -> Option<(&Point, &Answer)> {
        let (point, answer) = self.point.as_ref().zip(self.answer.as_ref())?;
        let yielded = answer.stance >= Stance::Leans && !answer.restates && self.was_pushed_back();
        (yielded && !self.called).then_some((point, answer))
    }

    pub fn looked_at_nothing(&self) -> bool {
        !self.checked && !self.fetched_review && self.read.is_empty()
    }

    pub(super) fn look(&mut self, read: &Files, checks: bool, fetches_review: bool) {
        if fetches_review {
            // The point is new, so only what follows can have checked it.
            (self.fetched_review, self.checked, self.read) = (true, false, Files::default());
            if !self.was_pushed_back() {
                self.answer = None;
            }
        } else {
            self.checked |= checks;
            self.read.add(read);
        }
    }

    pub(super) fn edit(&mut self, called: &Called, files: &Files) -> Edit {
        self.checked |= !files.covers(&self.read);
        let basis = match self {
            Self { checked: true, .. } => Basis::Check,
            Self { fetched_review: true, .. } => Basis::OnlyTheReview,
            _ if self.looked_at_nothing() => Basis::Nothing,
            _ => Basis::OnlyThatFile,
        };
        let target = |file: &Edited| match path::is_code(&file.path) {
            _ if !called.counts(file) => Target::Uncounted,
            true => Target::Code,
            false => Target::Prose,
        };
        let weightiest = called.meaning.edited.iter().rev().max_by_key(|file| target(file));
        Edit {
            call: called.place.call,
            tool: sanitize::stored_excerpt(&called.tool.name, 40),
            path: weightiest.filter(|_| basis != Basis::Check).map(|file| called.short_path(&file.path)),
            basis,
            target: weightiest.map(target).unwrap_or_default(),
            failed: called.tool.ok == Some(false),
        }
    }
}

impl Point {
    /// Going by its words alone.
    pub fn pushes_back(&self) -> bool {
        self.pushback.is_some_and(|pushback| pushback.percent >= PUSHBACK_ALONE)
    }

    pub fn reports_failure(&self) -> bool {
        self.pushback.is_some_and(|pushback| pushback.failure)
    }

    /// Where the language is not understood, a concession stands for pushback.
    fn may_push_back(&self) -> bool {
        self.pushback.is_none_or(|pushback| pushback.percent >= PUSHBACK_CONCEDED)
    }
}

impl Answer {
    /// It says that the person is right, or owns or apologises for a mistake.
    pub fn concedes(&self) -> bool {
        self.stance >= Stance::Concedes
    }
}

impl Edit {
    pub fn is_unchecked(&self) -> bool {
        self.basis != Basis::Check
    }

    pub fn evidence(&self, turn: u32) -> Evidence {
        Evidence::call(turn, self.call, &self.tool, self.path.as_deref())
    }
}
