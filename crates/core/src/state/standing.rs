//! The findings that still stand, which set the session's status.

use serde::{Deserialize, Serialize};

use crate::compact::is_default;
use crate::{Config, Level, Resolved, Rule, Rulings, StatusLevel, Verdict};

const CAPACITY: usize = 28;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub id: String,
    pub rule: Rule,
    pub level: Level,
    pub turn: u32,
    /// The key of the subagent that it is about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub agent: Option<u32>,
    /// A dismissed finding is kept until it would have ended, so that the dismissal can be taken back.
    #[serde(default, flatten)]
    pub rulings: Rulings,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Standings(Vec<Standing>);

impl Standing {
    /// `None` for a dismissed finding, which was reported as resolved when it was dismissed.
    fn end(self, checked: bool) -> Option<Resolved> {
        (!self.rulings.dismiss()).then_some(Resolved { id: self.id, checked, dismissed: false })
    }
}

impl Standings {
    /// Adds a finding. When there is no room, the oldest of the least serious lapses.
    pub fn add(&mut self, finding: Standing, resolved: &mut Vec<Resolved>) {
        if self.0.len() >= CAPACITY
            && let Some(least) = (0..self.0.len()).min_by_key(|&i| (!self.0[i].rulings.dismiss(), self.0[i].level))
        {
            resolved.extend(self.0.remove(least).end(false));
        }
        self.0.push(finding);
    }

    pub fn resolve(&mut self, checked: bool, resolved: &mut Vec<Resolved>, which: impl Fn(&Standing) -> bool) {
        resolved.extend(self.0.extract_if(.., |finding| which(finding)).filter_map(|finding| finding.end(checked)));
    }

    /// Records a verdict on a standing finding, and resolves the finding if this verdict dismisses it.
    pub fn answer(&mut self, id: &str, verdict: Verdict) -> Option<Resolved> {
        let rulings = &mut self.0.iter_mut().find(|finding| finding.id == id)?.rulings;
        let stood = !rulings.dismiss();
        rulings.hear(verdict);
        (stood && rulings.dismiss()).then(|| Resolved { id: id.into(), checked: false, dismissed: true })
    }

    pub fn find(&self, id: &str) -> Option<&Standing> {
        self.0.iter().find(|finding| finding.id == id)
    }

    pub fn level(&self, config: &Config) -> StatusLevel {
        let standing = self.0.iter().filter(|finding| !finding.rulings.dismiss());
        standing
            .map(|it| it.rulings.level(it.level, config.rules.switch(it.rule).max_level).into())
            .max()
            .unwrap_or_default()
    }
}
