//! Lets a follower tell that a file still holds the bytes that were read from it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::seen::hash;

const LENGTH: usize = 512;

/// The position and hash of the last bytes read.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Mark {
    start: u64,
    end: u64,
    hash: u64,
}

impl Mark {
    pub fn range(self) -> Range<u64> {
        self.start..self.end
    }

    pub fn matches(self, bytes: &[u8]) -> bool {
        self.range().is_empty() || hash(&[bytes]) == self.hash
    }
}

/// Holds the last bytes themselves, so that they are hashed only when someone asks.
#[derive(Default)]
pub(super) struct Anchor {
    mark: Mark,
    recent: Vec<u8>,
}

impl Anchor {
    pub fn at(mark: Mark) -> Self {
        Self { mark, recent: Vec::new() }
    }

    pub fn advance(&mut self, line: &[u8], end: u64) {
        let follows = self.mark.end + line.len() as u64 == end;
        let kept = if follows { LENGTH.saturating_sub(line.len()) } else { 0 };
        self.recent.drain(..self.recent.len().saturating_sub(kept));
        self.recent.extend_from_slice(&line[line.len().saturating_sub(LENGTH)..]);
        (self.mark.start, self.mark.end) = (end - self.recent.len() as u64, end);
    }

    pub fn mark(&self) -> Mark {
        if self.recent.is_empty() { self.mark } else { Mark { hash: hash(&[&self.recent]), ..self.mark } }
    }
}
