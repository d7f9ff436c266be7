//! Reads, lists and prunes a follower's history.
//!
//! Past sessions are read, and judged again, a batch at a time. So however many there are, a live session's warning
//! waits for one batch at most.

use std::cmp::Reverse;
use std::io;

use demur_core::{digest, json};

use crate::groups::Group;
use crate::past::last_time;
use crate::replay::Replay;
use crate::{Host, Log, Session, Sessions};

const BATCH_BYTES: u64 = 16 << 20;
const BATCH_LOGS: usize = 32;

impl Sessions {
    /// Says which sessions are history: those whose last event came before this time.
    pub fn set_past(&mut self, before: i64) {
        self.past.before = Some(before);
    }

    /// Adds a log to be read when its batch comes, or as soon as it is written to.
    pub fn add_past(&mut self, mut log: Log) {
        log.written_at = log.written_at.map(|at| at.min(self.now));
        self.past.unread.push(log);
    }

    /// Hands the next batch to [`work`](Self::work). False means that there is none.
    pub fn begin_batch(&mut self, host: &dyn Host) -> bool {
        if self.past.unread.is_empty() && self.past.unchecked.is_empty() {
            return false;
        }
        let mut room = BATCH_BYTES;
        let mut checked = Vec::new();
        for group in self.groups.iter_mut().filter(|group| self.past.unchecked.contains(&group.logs[0].path)) {
            group.rejudge(host);
            checked.push(group.logs[0].path.clone());
            if group.interim.is_some() {
                room = room.saturating_sub(group.logs.iter().map(|log| log.size).sum());
            }
            if room == 0 || checked.len() == BATCH_LOGS {
                break;
            }
        }
        if !checked.is_empty() {
            self.past.unchecked.retain(|path| !checked.contains(path));
            return true;
        }
        // Those that are left have been forgotten, or joined to another group.
        self.past.unchecked.clear();

        // The oldest go first, so that an original comes before its copy, and a parent before its subagent.
        self.past.unread.sort_by_key(|log| Reverse((log.head.started, log.is_subagents())));
        for _ in 0..BATCH_LOGS {
            let Some(first) = self.past.unread.pop_if(|_| room > 0) else { break };
            // Its hook's log and its subagents' come with it, or the session would be read again for each.
            let session = first.head.session.clone();
            let kin = self.past.unread.extract_if(.., |log| session.is_some() && log.head.session == session);
            for log in std::iter::once(first).chain(kin).collect::<Vec<_>>() {
                room = room.saturating_sub(log.size);
                self.add(log);
            }
        }
        true
    }

    /// Restarts each group that an old log has just joined, since its events belong among those already judged.
    pub(crate) fn restart_joined(&mut self, host: &dyn Host) {
        let is_old = |log: &Log| self.past.before.is_some() && log.written_at < self.past.before;
        for group in &mut self.groups {
            let begun = group.replay.tracks.len();
            if begun > 0 && group.logs[begun..].iter().any(is_old) {
                group.restart(host);
            }
        }
    }

    /// How many logs are still to be read from their start, or checked against a new config.
    pub fn unread(&self) -> usize {
        let begun = self.groups.iter().filter(|it| it.interim.is_some() && it.replay.has_work(&it.logs, self.now));
        self.past.unread.len() + self.past.unchecked.len() + self.added.len() + begun.count()
    }

    /// Each log's path, and when it was last written. A log that will not grow has no time, and one that has to be
    /// read again has time 0.
    pub fn log_times(&self) -> Vec<(&str, Option<i64>)> {
        let grouped = self.groups.iter().flat_map(|group| group.logs.iter().map(|log| (log, group.migrated)));
        let waiting = self.added.iter().chain(&self.past.unread).map(|log| (log, false));
        grouped.chain(waiting).map(|(log, again)| (&*log.path, if again { Some(0) } else { log.written_at })).collect()
    }

    /// The sessions that are not history.
    pub fn recent(&self) -> Vec<&Session> {
        self.groups.iter().filter(|group| !self.past.holds(group)).flat_map(Group::sessions).collect()
    }

    /// The sessions that are history, the latest first.
    pub fn past(&self) -> Vec<&Session> {
        let groups = self.groups.iter().filter(|group| self.past.holds(group));
        let mut sessions: Vec<_> = groups.flat_map(Group::sessions).collect();
        sessions.sort_by_key(|session| Reverse(last_time(session)));
        sessions
    }

    /// A digest that changes when the result of [`save_past`](Self::save_past) does, and costs far less.
    pub fn past_stamp(&self) -> u64 {
        let outline: Vec<_> = (self.groups.iter().filter(|group| self.past.holds(group)))
            .map(|group| {
                let logs: Vec<_> = group.logs.iter().map(|log| (&log.path, log.written_at)).collect();
                let used: Vec<_> = group.replay.tracks.iter().map(|track| track.stream.used).collect();
                (logs, used, group.judged_under, group.interim.is_some())
            })
            .collect();
        digest(&[json::to_string(&outline).as_bytes()])
    }

    /// Forgets the sessions whose logs are all gone, and were last written before `expired`.
    pub fn prune(&mut self, host: &dyn Host, expired: i64) {
        self.groups.retain(|group| group.logs.iter().any(|log| log.written_at >= Some(expired) || !is_gone(log, host)));
    }

    /// Puts each new log in the place of the one that it was before its client moved or packed it.
    pub(crate) fn replace_moved(&mut self, host: &dyn Host) {
        for log in std::mem::take(&mut self.added) {
            let was = |old: &Log| old.origin == log.origin && stem(old) == stem(&log) && is_gone(old, host);
            let place = |group: &Group| group.logs.iter().position(was).filter(|_| log.has_events());
            let Some((index, group)) = self.groups.iter_mut().find_map(|group| Some((place(group)?, group))) else {
                self.added.push(log);
                continue;
            };
            let old = &mut group.logs[index];
            (old.path, old.size, old.written_at) = (log.path, log.size, log.written_at);
            group.interim = Some(group.sessions().cloned().collect());
            group.replay = Replay::default();
        }
    }
}

fn stem(log: &Log) -> Option<&str> {
    log.path.rsplit(['/', '\\']).next()?.split('.').next()
}

fn is_gone(log: &Log, host: &dyn Host) -> bool {
    host.read(&log.path, 0, &mut [0]).is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}
