//! All the logs that a host has named, and the sessions in them.

use std::collections::{HashMap, HashSet};

use demur_core::Rule;

use crate::groups::{self, Group};
use crate::log::QUIET_MILLIS;
use crate::past::Past;
use crate::replay::{Context, Replay, config_for};
use crate::rulebook::Rulebook;
use crate::timeline::Builder;
use crate::{Host, Log, Problem, Session, Timeline, Verdicts, copies};

/// About this much of one log is read in a call of [`Sessions::work`].
const SLICE_BYTES: usize = 512 << 10;

/// A host adds logs, calls [`work`](Self::work) until it returns false, and draws [`list`](Self::list).
///
/// A host that follows growing logs also calls [`set_time`](Self::set_time) before anything else,
/// [`written`](Self::written) when a log changes, and `work` again at [`next_due`](Self::next_due).
#[derive(Default)]
pub struct Sessions {
    pub(crate) groups: Vec<Group>,
    /// Logs that are in no group yet.
    pub(crate) added: Vec<Log>,
    pub(crate) past: Past,
    pub(crate) rulebook: Rulebook,
    has_new_logs: bool,
    origins: HashSet<u64>,
    since: Option<i64>,
    /// The only rules whose findings are kept, if not all are.
    pub(crate) rules: Option<Vec<Rule>>,
    pub(crate) now: i64,
    /// The time at the last call of `work`.
    worked_at: i64,
    /// A followed session's timeline is kept, so that the next look reads only what is new.
    open: Option<OpenTimeline>,
    editions: u32,
}

struct OpenTimeline {
    key: String,
    /// Each log's path, and how many of its events are copies.
    logs: Vec<(String, usize)>,
    replay: Replay,
    builder: Builder,
}

impl Sessions {
    /// Counts only what happened from `since` on. Earlier events are still judged.
    pub fn since(since: Option<i64>) -> Self {
        Self { since, ..Self::default() }
    }

    pub fn add(&mut self, mut log: Log) {
        log.written_at = log.written_at.map(|at| at.min(self.now));
        self.origins.extend(log.origin.filter(|_| log.may_be_copied()));
        self.added.push(log);
        self.has_new_logs = true;
    }

    pub fn logs(&self) -> impl Iterator<Item = &Log> {
        self.groups.iter().flat_map(|group| &group.logs).chain(&self.added)
    }

    /// Drops each main log that is not `wanted`, with its subagents' logs and its sessions.
    pub fn retain(&mut self, wanted: impl Fn(&Log) -> bool) {
        groups::place(&mut self.groups, std::mem::take(&mut self.added));
        self.groups.retain(|group| wanted(&group.logs[0]));
    }

    /// Reads one slice, and says whether more is to do. Logs take turns, so a long one delays no other's warning.
    pub fn work(&mut self, host: &dyn Host) -> bool {
        self.plan(host);
        // This notes the config of new groups, so that a change of it can be told later.
        self.groups.iter_mut().filter(|group| group.judged_under.is_none()).for_each(|group| group.rejudge(host));
        let cx = Context { host, now: self.now, since: self.since, origins: &self.origins };
        let busy = self.groups.iter_mut().filter(|group| group.replay.has_work(&group.logs, cx.now));
        if let Some(group) = busy.min_by_key(|group| group.slices) {
            let has_more = group.replay.advance(&group.logs, cx, SLICE_BYTES, &mut |_| {});
            group.slices = if has_more { group.slices + 1 } else { 0 };
        }
        self.conclude(host)
    }

    /// Does all the work at once, on the threads of the current rayon pool. The result is the same for any number.
    #[cfg(feature = "parallel")]
    pub fn work_in_parallel(&mut self, host: &(dyn Host + Sync)) {
        use rayon::iter::{ParallelBridge, ParallelIterator};

        self.plan(host);
        loop {
            let (now, since, origins) = (self.now, self.since, &self.origins);
            let mut busy: Vec<_> = self.groups.iter_mut().filter(|it| it.replay.has_work(&it.logs, now)).collect();
            // The longest go first, so that no thread is left with one at the end.
            busy.sort_by_cached_key(|group| std::cmp::Reverse(group.logs.iter().map(|log| log.size).sum::<u64>()));
            busy.into_iter().par_bridge().for_each(|group| {
                group.replay.advance(&group.logs, Context { host, now, since, origins }, usize::MAX, &mut |_| {});
            });
            if !self.conclude(host) {
                return;
            }
        }
    }

    /// Restarts the sessions whose config has changed, so that [`work`](Self::work) judges them again. Those that are
    /// history wait for their batch.
    pub fn rejudge(&mut self, host: &dyn Host) {
        for group in &mut self.groups {
            if self.past.holds(group) {
                self.past.unchecked.insert(group.logs[0].path.clone());
            } else {
                group.rejudge(host);
            }
        }
    }

    /// Says that a client's hooks have been removed. Its sessions are watched only, until a hook writes again.
    pub fn disconnect(&mut self, client: &str) {
        self.groups.iter_mut().for_each(|group| group.disconnect(client));
    }

    /// Gives the person's verdicts. Every session and total follows them at once.
    pub fn set_verdicts(&mut self, verdicts: Verdicts) {
        self.rulebook.verdicts = verdicts;
        self.hear();
    }

    pub fn verdicts(&self) -> &Verdicts {
        &self.rulebook.verdicts
    }

    /// Applies the rulebook to every session, after it has changed.
    pub(crate) fn hear(&mut self) {
        self.rulebook.edition += 1;
        self.groups.iter_mut().for_each(|group| group.conclude(&self.rulebook, self.now));
    }

    /// By source, then by first line.
    pub fn list(&self) -> Vec<&Session> {
        let mut sessions: Vec<_> = self.groups.iter().flat_map(Group::sessions).collect();
        sessions.sort_by_key(|session| &session.source);
        sessions
    }

    pub fn session(&self, key: &str) -> Option<&Session> {
        self.find(key).map(|(_, session)| session)
    }

    /// By source, then by line.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for Group { logs, replay, .. } in &self.groups {
            problems.extend(replay.tracks.iter().flat_map(|track| &track.stream.problems).cloned());
            if self.since.is_some() && replay.tallies.iter().any(|tally| tally.at.is_none()) {
                problems.push(Problem::new(&logs[0].path, None, "a session has no times, so --since leaves it out"));
            }
        }
        problems.sort_by(Problem::order);
        problems
    }

    /// Reads the session's logs again, so that no steps need be kept until they are wanted. The timeline has the last
    /// `limit` steps, and those around earlier warnings.
    pub fn timeline(&mut self, host: &dyn Host, key: &str, limit: usize) -> Option<Timeline> {
        self.timeline_of(host, key, limit, None)
    }

    /// Like [`timeline`](Self::timeline), for passing on: it has only the turns with a finding, and no title.
    pub fn timeline_of_findings(&mut self, host: &dyn Host, key: &str, limit: usize) -> Option<Timeline> {
        let turns = self.find(key)?.1.findings.iter().map(|reported| reported.finding.turn).collect();
        let mut timeline = self.timeline_of(host, key, limit, Some(turns))?;
        timeline.session.title.clear();
        Some(timeline)
    }

    fn timeline_of(
        &mut self,
        host: &dyn Host,
        key: &str,
        limit: usize,
        turns: Option<HashSet<u32>>,
    ) -> Option<Timeline> {
        let (group, listed) = self.find(key)?;
        let (config, id) = (config_for(&self.groups[group].logs, host), listed.id.clone());
        let (liveness, advised, logs) = (listed.liveness.clone(), listed.advised, &self.groups[group].logs);
        let outline: Vec<_> = logs.iter().map(|log| (log.path.clone(), log.copied)).collect();
        let is_current = |open: &OpenTimeline| {
            open.key == key && open.logs == outline && open.builder.config == *config && open.builder.turns == turns
        };
        let mut open = self.open.take().filter(is_current).unwrap_or_else(|| {
            self.editions += 1;
            let mut builder = Builder::new(&config, limit);
            builder.turns = turns;
            OpenTimeline { key: key.into(), logs: outline, replay: Replay::default(), builder }
        });

        open.replay.tracks.iter_mut().for_each(|track| track.stream.wake());
        let cx = Context { host, now: self.now, since: self.since, origins: &self.origins };
        open.replay.advance(logs, cx, usize::MAX, &mut |judged| {
            if judged.session.id == id {
                open.builder.add(&judged);
            }
        });
        open.replay.tallies.iter_mut().for_each(|tally| tally.conclude(&self.rulebook, self.now));
        let replayed = open.replay.sessions().find(|session| session.id == id).cloned();
        let mut session = Session { key: key.into(), id, liveness, advised, ..replayed.unwrap_or_default() };
        let is_kept = |rule: Rule| self.rules.as_ref().is_none_or(|rules| rules.contains(&rule));
        session.findings.retain(|reported| is_kept(reported.finding.rule));
        session.conclude(self.now);
        let timeline = open.builder.timeline(session, self.editions + self.rulebook.edition);
        self.open = logs[0].grows().then_some(open);
        Some(timeline)
    }

    pub fn close_timeline(&mut self) {
        self.open = None;
    }

    /// Gives the host's time, in epoch milliseconds. Sessions go idle by it.
    pub fn set_time(&mut self, now: i64) {
        self.now = now;
        let turns = |session: &Session| session.liveness.as_ref().is_some_and(|it| it.live != (now <= it.idle_at));
        for group in self.groups.iter_mut().filter(|group| group.sessions().any(turns)) {
            group.sessions_mut().into_iter().for_each(|session| session.conclude(now));
        }
    }

    /// Keeps every session as old as it was, after the host's clock has been moved by `millis`.
    pub fn shift_time(&mut self, millis: i64) {
        let shift = |time: &mut i64| *time = time.saturating_add(millis);
        for group in &mut self.groups {
            group.logs.iter_mut().filter_map(|log| log.written_at.as_mut()).for_each(shift);
            for session in group.sessions_mut() {
                session.findings.iter_mut().filter_map(|reported| reported.time.as_mut()).for_each(shift);
                session.liveness.iter_mut().flat_map(|it| [&mut it.idle_at, &mut it.last_time]).for_each(shift);
            }
        }
    }

    /// Says that a growing log has changed. False means that it is not one of those added.
    pub fn written(&mut self, host: &dyn Host, path: &str, at: i64) -> bool {
        for group in &mut self.groups {
            let Some(index) = group.logs.iter().position(|log| log.path == path) else { continue };
            if !group.logs[index].grows() {
                return true;
            }
            group.logs[index].written_at = Some(at.min(self.now));
            if self.past.unchecked.remove(&group.logs[0].path) {
                group.rejudge(host);
            }
            if std::mem::take(&mut group.migrated) {
                group.logs.iter_mut().for_each(|log| log.origin = Log::growing(host, &log.path, at).origin);
                group.restart(host);
            } else if group.logs[index].copied > 0 && !group.logs[index].compared {
                group.restart(host);
            }
            group.replay.tracks.iter_mut().skip(index).take(1).for_each(|track| track.stream.wake());
            return true;
        }
        if let Some(index) = self.past.unread.iter().position(|log| log.path == path) {
            let log = self.past.unread.swap_remove(index);
            self.add(Log { written_at: log.written_at.and(Some(at)), ..log });
        }
        self.added.iter().any(|log| log.path == path)
    }

    /// The next time at which something changes though no log is written: a log goes quiet, or a session idle. It
    /// is already past if a log has gone quiet since the last call of [`work`](Self::work).
    pub fn next_due(&self) -> Option<i64> {
        let tracks = self.groups.iter().flat_map(|group| group.logs.iter().zip(&group.replay.tracks));
        let quiet = tracks.filter(|(_, track)| !track.stream.is_settled()).filter_map(|(log, _)| log.quiet_at());
        let followed = self.groups.iter().flat_map(Group::sessions).filter_map(|session| session.liveness.as_ref());
        let idle = followed.map(|it| it.idle_at.saturating_add(1)).filter(|&at| at > self.now);
        quiet.filter(|&at| at > self.worked_at.min(self.now)).chain(idle).min()
    }

    /// For a last look, which cannot wait: reads the logs as if they had all gone quiet, as an audit does.
    pub fn settle(&mut self, host: &dyn Host) {
        let (now, quiet) = (self.now, self.now + QUIET_MILLIS);
        if self.next_due().is_some_and(|due| due <= quiet) {
            self.set_time(quiet);
            while self.work(host) {}
            self.set_time(now);
        }
    }

    pub(crate) fn context<'a>(&'a self, host: &'a dyn Host) -> Context<'a> {
        Context { host, now: self.now, since: self.since, origins: &self.origins }
    }

    pub(crate) fn find(&self, key: &str) -> Option<(usize, &Session)> {
        (0..).zip(&self.groups).find_map(|(index, group)| Some((index, group.sessions().find(|it| it.key == key)?)))
    }

    fn plan(&mut self, host: &dyn Host) {
        if std::mem::take(&mut self.has_new_logs) {
            self.replace_moved(host);
            groups::place(&mut self.groups, std::mem::take(&mut self.added));
            self.restart_joined(host);
            groups::join(&mut self.groups, host);
        }
    }

    /// Once the new logs have been read, settles how they overlap and shows their sessions. Says whether work is left.
    fn conclude(&mut self, host: &dyn Host) -> bool {
        let now = self.now;
        self.worked_at = now;
        let is_busy = |group: &Group| group.replay.has_work(&group.logs, now);
        let mut unshown = self.groups.iter().filter(|group| group.interim.is_some()).peekable();
        if unshown.peek().is_some() && !unshown.any(is_busy) {
            copies::compare(&mut self.groups, host);
            groups::join(&mut self.groups, host);
            self.groups.iter_mut().filter(|group| !is_busy(group)).for_each(|group| group.interim = None);
        }

        self.groups.iter_mut().for_each(|group| group.conclude(&self.rulebook, now));
        let mut uses: HashMap<String, usize> = HashMap::new();
        for session in self.groups.iter_mut().flat_map(Group::sessions_mut) {
            session.key.clone_from(&session.id);
            while let Some(count) = uses.get_mut(&session.key) {
                *count += 1;
                session.key = format!("{} ({count})", session.key);
            }
            uses.insert(session.key.clone(), 1);
        }
        self.groups.iter().any(is_busy)
    }
}
