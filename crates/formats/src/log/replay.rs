//! Decides which events are new: clients repeat records, and rewritten or resumed logs repeat whole histories.

use demur_core::Event;
use serde::{Deserialize, Serialize};

use super::seen::Seen;
use crate::bounded::push_bounded;

/// How many other logs a new one can be checked against.
const MAX_EARLIER: usize = 16;
/// This many new events in a row show that the old history is over.
const CAUGHT_UP: u8 = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Replay {
    seen: Seen,
    /// What was given before a rewind, or from the logs that this one may have been copied from.
    earlier: Vec<Seen>,
    fresh: u8,
    started: bool,
}

impl Replay {
    pub fn rewind(&mut self) {
        let seen = std::mem::take(&mut self.seen);
        if std::mem::take(&mut self.started) {
            self.remember(seen);
        }
    }

    pub fn exclude(&mut self, other: &Replay) {
        self.remember(other.seen.clone());
    }

    fn remember(&mut self, seen: Seen) {
        // A file that is rewritten at every step would otherwise fill the list with parts of one history.
        self.earlier.retain(|older| !seen.goes_on_from(older));
        push_bounded(&mut self.earlier, seen, MAX_EARLIER);
        self.fresh = 0;
    }

    /// Repeated ids are dropped only from a `transcript`: demur's own log is passed on as written.
    pub fn is_new(&mut self, event: &Event, transcript: bool) -> bool {
        if !std::mem::replace(&mut self.started, true) {
            self.earlier.retain(|seen| seen.shares_history(event));
        } else if transcript && !self.seen.is_session(&event.session) {
            self.seen = Seen::default();
        }
        let key = self.seen.key(event);
        if transcript && event.id.is_some() && self.seen.has_key(key) {
            return false;
        }
        // A host may empty its own log and write the same untimed events anew.
        let is_known = transcript || event.id.is_some() || event.at.is_some();
        let is_old = is_known && self.earlier.iter().any(|seen| seen.covers(event, key, &self.seen));
        self.seen.add(event, key);
        if is_old {
            self.fresh = 0;
            return false;
        }
        self.fresh = self.fresh.saturating_add(1);
        if self.fresh == CAUGHT_UP {
            self.earlier.clear();
        }
        true
    }
}
