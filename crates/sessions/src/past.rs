//! Which of a follower's sessions are history: those that ended before a time that the host gives.

use std::collections::HashSet;

use crate::groups::Group;
use crate::{Log, Session};

#[derive(Default)]
pub(crate) struct Past {
    pub before: Option<i64>,
    /// Logs that wait for their batch.
    pub unread: Vec<Log>,
    /// The main logs of the groups whose config may have changed.
    pub unchecked: HashSet<String>,
}

impl Past {
    /// Whether the group is history. Its events decide, since a log that was copied or touched has a new time on disk.
    pub fn holds(&self, group: &Group) -> bool {
        let written = || group.logs.iter().filter_map(|log| log.written_at).max();
        self.before.is_some() && group.sessions().filter_map(last_time).max().or_else(written) < self.before
    }
}

pub(crate) fn last_time(session: &Session) -> Option<i64> {
    session.liveness.as_ref().map(|liveness| liveness.last_time).or(session.last_at)
}
