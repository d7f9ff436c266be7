//! Edits that the `default` preset leaves out of the counts, because real logs show them to be routine.

use serde::{Deserialize, Serialize};

use super::called::Called;
use crate::fingerprints::Fingerprints;
use demur_calls::{Edited, path};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Excuse {
    Failed,
    Prose,
    New,
    Searched,
    Again,
    Outside,
    Ignored,
}

impl Excuse {
    pub const ALL: [Self; 7] =
        [Self::Ignored, Self::Outside, Self::Failed, Self::Prose, Self::New, Self::Searched, Self::Again];

    pub fn reason(self) -> &'static str {
        match self {
            Self::Failed => "the edit failed",
            Self::Prose => "the file is prose",
            Self::New => "the file is new",
            Self::Searched => "a search in this turn named the file",
            Self::Again => "the file was already counted",
            Self::Outside => "the file is outside the project",
            Self::Ignored => "the config ignores the file",
        }
    }
}

/// What the session has learnt about files.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct KnownFiles {
    /// Made since the last pause.
    #[serde(skip_serializing_if = "Fingerprints::is_empty")]
    created: Fingerprints<48>,
    /// Named by a content search in this turn, each with the agent that searched.
    #[serde(skip_serializing_if = "Fingerprints::is_empty")]
    searched: Fingerprints<192>,
}

impl KnownFiles {
    pub fn learn(&mut self, agent: &str, Called { tool, meaning: call, .. }: &Called) {
        for path in &call.named {
            self.searched.insert(&[agent, path]);
        }
        for file in call.edited.iter().filter(|file| file.new && tool.ok != Some(false)) {
            self.created.insert(&[&file.path]);
        }
    }

    /// Why this modification is not counted. It needs a path, and every file it touches needs an excuse.
    pub fn excuse(&self, agent: &str, called: &Called, already_counted: impl Fn(&str) -> bool) -> Option<Excuse> {
        let Called { tool, meaning: call, .. } = called;
        let of_file = |file @ Edited { path, new, .. }: &Edited| {
            Excuse::ALL.into_iter().find(|excuse| match excuse {
                Excuse::Failed => tool.ok == Some(false),
                Excuse::Prose => path::is_prose(path),
                Excuse::New => *new || self.created.contains(&[path]),
                Excuse::Searched => self.searched.contains(&[agent, path]),
                Excuse::Ignored => file.ignored,
                Excuse::Outside => !called.counts(file),
                Excuse::Again => already_counted(path),
            })
        };
        let (first, others) = call.edited.split_first()?;
        of_file(first).filter(|_| others.iter().all(|file| of_file(file).is_some()))
    }

    pub fn new_turn(&mut self) {
        self.searched.clear();
    }

    pub fn pause(&mut self) {
        self.created.clear();
    }
}
