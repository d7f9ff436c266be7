//! Follows the recent logs of the project around the current folder.

use anyhow::Result;
use demur_history::words::shown;
use demur_sessions::Sessions;

use super::follower::{Follower, Stamps, stamps};
use crate::logs::project::Project;
use crate::places::Places;
use crate::{screen, settings};

/// A session's logs are not all written together: the main one rests while a subagent works.
const RECENT_MILLIS: i64 = 12 * 3_600_000;

pub struct LiveProject {
    pub follower: Follower,
    pub places: Places,
    project: Project,
    /// What was wrong with the settings at the last search, so that each fault is told once.
    faults: Vec<String>,
}

impl LiveProject {
    /// Reads the sessions that may be live.
    pub fn read(now: i64) -> Result<Self> {
        let follower = Follower::new(Sessions::default(), Stamps::new());
        let mut live = Self { follower, places: Places::find()?, project: Project::here()?, faults: Vec::new() };
        live.search(now);
        Ok(live)
    }

    /// Reads new logs and what the known ones have gained, under the settings as they are now.
    pub fn search(&mut self, now: i64) {
        let (config, notices) = settings::load(Some(&self.places.demur_home), Some(&self.places.cwd));
        let since = now.saturating_sub(RECENT_MILLIS.max(config.idle_millis()));
        let unread = self.follower.configure(config, Some(&self.places.demur_home)).err();
        let mut faults: Vec<_> = notices.iter().map(|notice| shown(&notice.message)).collect();
        faults.extend(unread.map(|error| shown(&format!("{error:#}"))));
        faults.extend(self.follower.sessions.verdicts().problems.iter().map(screen::problem));
        faults.iter().filter(|fault| !self.faults.contains(fault)).for_each(|fault| screen::complain(fault));
        self.faults = faults;
        self.take_in(stamps(self.project.logs(Some(since)).sources.iter().map(|source| &source.path)), now);
    }

    /// Reads what the logs of the last search have gained, which costs much less than a search.
    pub fn check(&mut self, now: i64) {
        self.take_in(stamps(self.follower.seen.keys()), now);
    }

    fn take_in(&mut self, logs: Stamps, now: i64) {
        let is_changed = logs != self.follower.seen;
        self.follower.notice(logs, now);
        if is_changed {
            self.follower.sessions.retain(|log| self.project.owns(log));
        }
        self.follower.read(None);
    }
}
