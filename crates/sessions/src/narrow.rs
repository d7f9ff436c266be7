//! Narrows finished sessions to those, and to the rules, that a report is about.

use demur_core::Rule;

use crate::{Session, Sessions};

impl Sessions {
    /// Their logs stay, since the others' history may have been copied from them.
    pub fn keep_sessions(&mut self, wanted: impl Fn(&Session) -> bool) {
        self.groups.iter_mut().for_each(|group| group.replay.judges.retain(|judge| wanted(&judge.session)));
    }

    /// Drops the findings of other rules. Scores stay as they are, so call it after every verdict and answer.
    pub fn keep_rules(&mut self, rules: &[Rule]) {
        for judge in self.groups.iter_mut().flat_map(|group| &mut group.replay.judges) {
            judge.session.findings.retain(|reported| rules.contains(&reported.finding.rule));
            judge.scorecard.count_warnings(&mut judge.session);
            judge.session.conclude(self.now);
        }
    }
}
