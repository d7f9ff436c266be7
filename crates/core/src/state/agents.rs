//! What is kept for each agent of a session.

use serde::{Deserialize, Serialize};

use crate::compact::is_default;
use crate::facts::Activity;
use crate::rules::States;
use crate::{digest, json};

/// The share of the state that all subagents together may take.
const BUDGET_BYTES: usize = 5000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Agent {
    pub activity: Activity,
    /// A subagent has only the counters' states.
    #[serde(skip_serializing_if = "is_default")]
    pub rules: States,
}

/// The running subagents by their keys, the longest unused first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Subagents(Vec<(u32, Agent)>);

impl Subagents {
    /// A fixed-size stand-in for a subagent's id.
    pub fn key(id: &str) -> u32 {
        digest(&[id.as_bytes()]) as u32
    }

    pub fn get(&self, key: u32) -> Option<&Agent> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, agent)| agent)
    }

    /// Removes a subagent, or gives a fresh one.
    pub fn take(&mut self, key: u32) -> Agent {
        let found = self.0.iter().position(|(known, _)| *known == key);
        found.map(|index| self.0.remove(index).1).unwrap_or_default()
    }

    /// Puts a subagent back as the most recently used. To stay in budget the others first lose their evidence, and
    /// are then dropped. Returns the keys of those dropped.
    pub fn put(&mut self, key: u32, agent: Agent) -> Vec<u32> {
        if self.0.is_empty() {
            self.0.push((key, agent));
            return Vec::new();
        }
        let mut excess = (bytes(&self.0) + bytes(&agent)).saturating_sub(BUDGET_BYTES);
        for (_, other) in &mut self.0 {
            if excess > 0 && !is_default(&other.activity.trail) {
                excess = excess.saturating_sub(bytes(&std::mem::take(&mut other.activity.trail)));
            }
        }
        let mut dropped = Vec::new();
        while excess > 0 && !self.0.is_empty() {
            let oldest = self.0.remove(0);
            excess = excess.saturating_sub(bytes(&oldest));
            dropped.push(oldest.0);
        }
        self.0.push((key, agent));
        dropped
    }

    pub fn pause(&mut self) {
        for (_, agent) in &mut self.0 {
            agent.activity.pause();
            agent.rules = States::default();
        }
    }
}

fn bytes(stored: &impl Serialize) -> usize {
    json::to_string(stored).len()
}
