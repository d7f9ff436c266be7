//! All that a rule can be told.

use demur_language::claim::{self, Claimed};

use super::called::{Called, Place};
use super::trail::{Modification, Trail};
use super::turn::{Edit, Target, Turn};
use crate::evidence::Quote;
use crate::{Mark, Reviewer};

/// Receives each fact as it is found.
pub(crate) type Listener<'l> = dyn FnMut(Place, Fact) + 'l;

/// One event can bring several facts. `Call`, `Labelled` and `Delegated` are about any agent, and the others are about
/// the main one.
#[derive(Clone, Copy)]
pub(crate) enum Fact<'a> {
    /// The session was idle until this event.
    Pause { until_prompt: bool },
    /// The person starts a turn.
    Prompt { said: Said<'a>, turn: &'a Turn },
    /// The agent replied. `answers` tells that this reply has become the turn's answer.
    Reply { said: Said<'a>, turn: &'a Turn, answers: bool },
    /// The agent read, searched or ran something. It `widens` unless it only read the files that it had just edited
    /// with no look.
    Look { widens: bool },
    /// The agent tried to change something during a turn. The `first` edit is told again when a late reply shows what
    /// was said before it.
    Edit { edit: &'a Edit, first: bool, turn: &'a Turn },
    Call {
        called: &'a Called<'a>,
        /// The call as the counters see it, if it modifies and checks nothing.
        modification: Option<&'a Modification>,
        /// That agent's modifications since its last search or run.
        trail: &'a Trail,
        /// That agent's calls since the last pause.
        calls: u32,
        /// That agent has searched or run something since the prompt, or follows a plan that the person approved.
        prepared: bool,
    },
    /// The agent has said its last word, whether or not a prompt came before it.
    Stop { trail: &'a Trail, calls: u32 },
    /// The prompt complains of something that demur said.
    Complaint,
    /// A reply uses the briefing's labels. `has_looked` tells whether that agent has read, searched or run anything.
    Labelled {
        count: u32,
        /// The first claim that it calls a fact.
        fact: Option<&'a Quote>,
        has_looked: bool,
    },
    /// The agent was told to start this reviewer.
    Routed { reviewer: Reviewer, prompt: &'a str },
    /// Work was handed to this reviewer, or to a general subagent, which may be doing any review.
    Delegated { reviewer: Option<Reviewer> },
    /// A turn is over. It is told again when a late reply adds to a turn that had no edit.
    TurnEnd { turn: &'a Turn },
}

impl Fact<'_> {
    /// What it adds to the score, whatever the rules make of it.
    pub fn mark(self) -> Option<Mark> {
        match self {
            Self::Prompt { turn, .. } | Self::Reply { turn, .. } if turn.was_pushed_back() => Some(Mark::Pushback),
            Self::Look { .. } => Some(Mark::Look),
            Self::Edit { edit, .. } if edit.target != Target::Uncounted => Some(Mark::Edit),
            Self::Delegated { .. } => Some(Mark::Review),
            Self::Labelled { count, .. } => Some(Mark::Labels(count)),
            _ => None,
        }
    }
}

/// The words of a prompt or a reply. Reading them costs time, so it is done when a rule asks.
#[derive(Clone, Copy)]
pub(crate) struct Said<'a>(pub(super) &'a str);

impl Said<'_> {
    /// What it claims about the work, the most exact first.
    pub fn claims(self) -> Vec<Claimed> {
        claim::read(self.0)
    }

    pub fn asks_for_run(self) -> bool {
        claim::asks_for_run(self.0)
    }
}
