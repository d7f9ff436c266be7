//! What a rule is, and how it speaks.

use std::fmt::Display;

use serde::Serialize;

use crate::facts::Fact;
use crate::{Evidence, Level, Mark};

/// A rule. The type that implements this is the rule's state, which is stored between events: give each field a
/// default, and keep its size bounded.
pub(crate) trait Logic: Default {
    const INFO: RuleInfo;
    const KIND: RuleKind;
    /// Why it is silent in a turn that gives it nothing to weigh. Other reasons go to [`Context::quiet`].
    const IDLE: &str;
    /// For a rule whose findings may be true and yet harmless: how a judge is to tell, ending in a question that yes
    /// or no answers.
    const QUESTION: Option<&str> = None;
    /// The rule's part of the config. It has at least the fields of [`Switch`](super::Switch).
    type Settings;
    const DEFAULTS: Self::Settings;

    fn handle(&mut self, fact: Fact, settings: &Self::Settings, cx: &mut Context);
}

/// A rule's manual page.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RuleInfo {
    /// The name in findings and in the config.
    pub id: &'static str,
    /// What it sees, in one line.
    pub summary: &'static str,
    /// When it is raised, at which level, and when it stays quiet.
    pub details: &'static str,
    /// What clears it.
    pub check: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RuleKind {
    /// It counts calls. Each agent has its own state and findings, and the rule is in both presets.
    Counter,
    /// It follows what is said. The session has one state, a finding lapses when the next turn ends, and the rule is
    /// only in preset `default`.
    Conversation,
}

/// A rule's place in the session, and what it has to say about the fact in hand.
pub(crate) struct Context {
    pub turn: u32,
    explains: bool,
    pub(super) responses: Vec<Response>,
}

pub(crate) enum Response {
    Raise(Draft),
    Clear,
    Mark(Mark),
    Quiet { nearness: u32, reason: String },
}

/// A finding as a rule words it.
pub(crate) struct Draft {
    pub level: Level,
    /// One plain sentence for the person.
    pub message: String,
    pub evidence: Vec<Evidence>,
    /// For the agent: what was seen and which check to make. It must hold no outside text.
    pub advice: Option<String>,
}

impl Draft {
    /// Something for the record, which nobody is told unasked.
    pub fn note(message: &str, evidence: Vec<Evidence>) -> Self {
        Self { level: Level::Note, message: message.into(), evidence, advice: None }
    }

    /// Something that is only likely. The agent is told, in words that allow for being wrong, and the status stays.
    pub fn nudge(message: &str, advice: &str, evidence: Vec<Evidence>) -> Self {
        Self { advice: Some(advice.into()), ..Self::note(message, evidence) }
    }
}

impl Context {
    pub fn new(turn: u32, explains: bool) -> Self {
        Self { turn, explains, responses: Vec::new() }
    }

    /// Says why nothing is raised here, in case the person asks. `nearness` is that of a [`Silence`](crate::Silence).
    pub fn quiet(&mut self, nearness: u32, reason: impl Display) {
        if self.explains {
            self.responses.push(Response::Quiet { nearness, reason: reason.to_string() });
        }
    }

    /// Adds to the session's score, even if the rule is switched off.
    pub fn mark(&mut self, mark: Mark) {
        self.responses.push(Response::Mark(mark));
    }

    /// Raises a finding. It is dropped if the rule is switched off.
    pub fn raise(&mut self, draft: Draft) {
        self.responses.push(Response::Raise(draft));
    }

    /// Ends the rule's standing findings, because the missing check has come.
    pub fn clear(&mut self) {
        self.responses.push(Response::Clear);
    }
}
