//! Drops what a host has no use for: other sessions, other rules, or the findings that have ended.

use demur_core::Rule;

use crate::tally::Tally;
use crate::{Session, Sessions};

impl Sessions {
    /// For a host that shows only what stands, and must store little. A turn stays whole while a finding of it stands
    /// or more may come, so that a verdict on one of its findings is not taken for another's.
    pub fn forget_ended(&mut self) {
        for Tally { session, scorecard, .. } in self.groups.iter_mut().flat_map(|group| &mut group.replay.tallies) {
            let standing = session.findings.iter().filter(|reported| reported.checked.is_none());
            let turns: Vec<_> = standing.map(|it| it.finding.turn).chain([scorecard.last_turn()]).collect();
            scorecard.settle_all_but(&turns, &session.findings);
            session.findings.retain(|reported| turns.contains(&reported.finding.turn));
        }
    }

    /// For finished logs. They all stay, since the others' history may have been copied from them.
    pub fn keep_sessions(&mut self, wanted: impl Fn(&Session) -> bool) {
        self.groups.iter_mut().for_each(|group| group.replay.tallies.retain(|tally| wanted(&tally.session)));
    }

    /// Drops the findings of other rules. Scores stay as they are, so call it after every verdict and answer.
    pub fn keep_rules(&mut self, rules: &[Rule]) {
        self.rules = Some(rules.into());
        for tally in self.groups.iter_mut().flat_map(|group| &mut group.replay.tallies) {
            tally.session.findings.retain(|reported| rules.contains(&reported.finding.rule));
            tally.scorecard.count_warnings(&mut tally.session);
            tally.session.conclude(self.now);
        }
    }
}
