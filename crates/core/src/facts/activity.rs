//! What one agent has been doing.

use serde::{Deserialize, Serialize};

use super::called::Called;
use super::excuse::KnownFiles;
use super::trail::{Modification, Trail};
use crate::compact::is_default;
use crate::fingerprints::Fingerprints;
use crate::{Kind, sanitize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Activity {
    /// Calls in the whole session.
    pub call: u32,
    /// Calls since the last pause.
    pub calls: u32,
    /// It has read, searched or run something in this session.
    #[serde(skip_serializing_if = "is_default")]
    pub has_looked: bool,
    /// It has searched or run something since it was last prompted.
    #[serde(skip_serializing_if = "is_default")]
    pub checked_in_turn: bool,
    #[serde(skip_serializing_if = "is_default")]
    after_read: bool,
    /// The files whose edits have counted since the last search or run.
    #[serde(skip_serializing_if = "is_default")]
    files: Fingerprints<40>,
    #[serde(skip_serializing_if = "is_default")]
    pub trail: Trail,
}

impl Activity {
    pub fn pause(&mut self) {
        (self.calls, self.after_read, self.files, self.trail) = Default::default();
    }

    pub(super) fn next_call(&mut self) -> u32 {
        self.call = self.call.saturating_add(1);
        self.calls = self.calls.saturating_add(1);
        self.call
    }

    /// With no `excuses`, as under `classic`, every edit counts and a neutral call parts a read from its edit.
    pub(super) fn record(&mut self, agent: &str, called: &Called, excuses: Option<&KnownFiles>) {
        let Called { tool, meaning, place, .. } = called;
        self.checked_in_turn |= called.is_check();
        // A tool that demur does not know may well have shown the agent something.
        self.has_looked |= meaning.checks
            || !meaning.runs.is_empty()
            || !meaning.known
            || !matches!(meaning.kind, Kind::Modify | Kind::Neutral);
        match meaning.kind {
            Kind::Search | Kind::Verify => (self.files, self.trail) = Default::default(),
            Kind::Modify => {
                let excuse = excuses.and_then(|known| known.excuse(agent, called, |path| self.files.contains(&[path])));
                for file in meaning.edited.iter().filter(|_| excuse.is_none()) {
                    self.files.insert(&[&file.path]);
                }
                self.trail.push(Modification {
                    turn: place.turn,
                    call: place.call,
                    tool: sanitize::stored_excerpt(&tool.name, 32),
                    path: meaning.edited.first().map(|file| called.short_path(&file.path)),
                    quick: self.after_read,
                    excuse,
                });
            }
            Kind::Read | Kind::Neutral => {}
        }
        if meaning.kind != Kind::Neutral || excuses.is_none() {
            self.after_read = meaning.kind == Kind::Read;
        }
    }
}
