//! The findings that still stand, which set the session's status.

use serde::{Deserialize, Serialize};

use crate::{Level, Resolved, Rule, StatusLevel};

const CAPACITY: usize = 28;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub id: String,
    pub rule: Rule,
    pub level: Level,
    pub turn: u32,
    /// The key of the subagent that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<u32>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Standings(Vec<Standing>);

impl Standings {
    /// Adds a finding. When there is no room, the oldest of the least serious lapses.
    pub fn add(&mut self, finding: Standing, resolved: &mut Vec<Resolved>) {
        if self.0.len() >= CAPACITY
            && let Some(least) = (0..self.0.len()).min_by_key(|&i| self.0[i].level)
        {
            resolved.push(Resolved { id: self.0.remove(least).id, checked: false });
        }
        self.0.push(finding);
    }

    pub fn resolve(&mut self, checked: bool, resolved: &mut Vec<Resolved>, which: impl Fn(&Standing) -> bool) {
        let ended = self.0.extract_if(.., |finding| which(finding));
        resolved.extend(ended.map(|finding| Resolved { id: finding.id, checked }));
    }

    pub fn find(&self, id: &str) -> Option<&Standing> {
        self.0.iter().find(|finding| finding.id == id)
    }

    pub fn level(&self) -> StatusLevel {
        match self.0.iter().map(|finding| finding.level).max() {
            Some(Level::Escalate) => StatusLevel::Escalate,
            Some(Level::Warn) => StatusLevel::Warn,
            Some(Level::Note) | None => StatusLevel::Ok,
        }
    }
}
