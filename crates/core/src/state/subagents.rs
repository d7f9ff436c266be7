//! The counters of a session's running subagents, within a fixed share of the state.

use serde::{Deserialize, Serialize};

use super::digest;
use crate::rules::counters::Counters;

const BUDGET_BYTES: usize = 5000;

/// Keyed counters, the longest unused first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Subagents(Vec<(u32, Counters)>);

impl Subagents {
    /// A fixed-size stand-in for a subagent's id.
    pub fn key(id: &str) -> u32 {
        digest(&[id.as_bytes()]) as u32
    }

    pub fn get(&self, key: u32) -> Option<&Counters> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, counters)| counters)
    }

    /// Removes a subagent's counters, or gives fresh ones.
    pub fn take(&mut self, key: u32) -> Counters {
        let found = self.0.iter().position(|(known, _)| *known == key);
        found.map(|index| self.0.remove(index).1).unwrap_or_default()
    }

    /// Puts counters back as the most recently used. To stay in budget the others first lose their evidence, then
    /// their counts; the keys of those dropped are returned.
    pub fn put(&mut self, key: u32, counters: Counters) -> Vec<u32> {
        self.0.push((key, counters));
        for index in 0..self.0.len() - 1 {
            if !self.over_budget() {
                break;
            }
            self.0[index].1.forget_evidence();
        }
        let mut dropped = Vec::new();
        while self.0.len() > 1 && self.over_budget() {
            dropped.push(self.0.remove(0).0);
        }
        dropped
    }

    pub fn reset(&mut self) {
        self.0.iter_mut().for_each(|(_, counters)| counters.reset());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn over_budget(&self) -> bool {
        self.0.iter().map(|(_, counters)| counters.stored_bytes()).sum::<usize>() > BUDGET_BYTES
    }
}
