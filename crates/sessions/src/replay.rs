//! Merges a group's logs in time order, and hands each event to its session's tally.

use std::collections::{BTreeMap, HashSet};

use demur_core::{Body, Config, Event, Outcome};
use demur_formats::{Entry, fingerprint};
use serde::{Deserialize, Serialize};

use crate::live::Arrival;
use crate::overlap::{Overlap, Sequence, is_ordered};
use crate::rulebook::Rulebook;
use crate::stream::{CHUNK_BYTES, Stream};
use crate::tally::{Circumstances, Tally};
use crate::{Host, Log, Session};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Replay {
    /// One for each of the group's logs.
    pub tracks: Vec<Track>,
    /// In the order of their first events.
    #[serde(rename = "judges")]
    pub tallies: Vec<Tally>,
    pub by_id: BTreeMap<String, usize>,
    #[serde(skip)]
    explains: bool,
    overlap: Overlap,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sequence: Option<Box<Sequence>>,
}

/// How far one log has been replayed, and what that showed about its kinship with others.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Track {
    pub stream: Stream,
    /// The fingerprints met in it that are, or may turn out to be, another log's first.
    #[serde(skip)]
    pub origins_met: HashSet<u64>,
    /// Its last event's time and fingerprint.
    pub last: (Option<i64>, u64),
    /// The client marked some of it as a copy.
    pub marked_as_copy: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub host: &'a dyn Host,
    pub now: i64,
    pub since: Option<i64>,
    /// The first event of every transcript. Meeting one in another log shows that the two overlap.
    pub origins: &'a HashSet<u64>,
}

/// An event that has just been judged.
pub(crate) struct Judged<'a> {
    pub entry: &'a Entry,
    pub outcome: &'a Outcome,
    pub counted: bool,
    pub session: &'a Session,
}

enum Next {
    Read(usize),
    Event(usize),
}

impl Replay {
    /// A replay whose outcomes each have a trace.
    pub fn explaining() -> Self {
        Self { explains: true, ..Self::default() }
    }

    /// Judges one session's events that are held in memory. With `advised`, the agent heard all advice.
    pub fn of_events(
        events: Vec<Event>,
        config: &Config,
        advised: bool,
        explains: bool,
        watch: &mut dyn FnMut(Judged),
    ) -> Session {
        let first = events.first().cloned().unwrap_or_else(|| Event::new(Body::Start));
        let mut tally = Tally::new(&first, "", first.cwd.clone());
        tally.session.advised = advised;
        for entry in events.into_iter().map(|event| Entry::new(0, event)) {
            let how = Circumstances { explains, ..Circumstances::default() };
            let (outcome, counted) = tally.take(config, &entry.event, how);
            watch(Judged { entry: &entry, outcome: &outcome, counted, session: &tally.session });
        }
        tally.session.findings.iter_mut().for_each(|reported| reported.told = advised);
        tally.conclude(&Rulebook::default(), 0);
        tally.session
    }

    /// Goes on until about `budget` bytes have been read, and says whether more could be done now.
    pub fn advance(&mut self, logs: &[Log], cx: Context, mut budget: usize, watch: &mut dyn FnMut(Judged)) -> bool {
        self.tracks.resize_with(logs.len(), Track::default);
        let (config, mut buffer) = (config_for(logs, cx.host), vec![0; CHUNK_BYTES]);
        let hook = hook_beside_transcript(logs);
        self.sequence = is_ordered(logs).then(|| self.sequence.take().unwrap_or_default());
        loop {
            match self.next(logs, hook, cx.now) {
                None => break,
                Some(Next::Read(_)) if budget == 0 => return true,
                Some(Next::Read(index)) => {
                    budget = budget.saturating_sub(self.tracks[index].stream.read(&logs[index], cx.host, &mut buffer));
                }
                Some(Next::Event(index)) => self.take(logs, index, hook, &config, cx, watch),
            }
        }
        if !logs.iter().any(Log::grows) {
            // An audit holds thousands of finished replays at once.
            for tally in &mut self.tallies {
                tally.state = None;
                tally.session.findings.shrink_to_fit();
            }
            self.tallies.shrink_to_fit();
            self.tracks.shrink_to_fit();
            (self.by_id, self.sequence) = (BTreeMap::new(), None);
        }
        false
    }

    pub fn has_work(&self, logs: &[Log], now: i64) -> bool {
        self.tracks.len() < logs.len() || self.next(logs, hook_beside_transcript(logs), now).is_some()
    }

    pub fn sessions(&self) -> impl Iterator<Item = &Session> {
        self.tallies.iter().filter(|tally| tally.steps > 0).map(|tally| &tally.session)
    }

    /// Each log keeps its own order, and the earliest next event goes first.
    fn next(&self, logs: &[Log], hook: Option<usize>, now: i64) -> Option<Next> {
        if let Some(sequence) = &self.sequence {
            return self.next_in_order(sequence, logs, hook, now);
        }
        let record = self.next_record(hook);
        let mut earliest = None;
        for (index, (log, Track { stream, .. })) in logs.iter().zip(&self.tracks).enumerate() {
            let place = match stream.peek() {
                Some(_) if hook.is_some() && record.is_none() && self.awaits_hook(log, stream, now) => continue,
                Some(entry) => (entry.event.at, true, Some(index) != hook, index),
                // A subagent's log is opened only when its time comes, since a session may have hundreds.
                None if log.is_subagents() && !stream.is_begun() => (log.head.started, false, true, index),
                None if stream.wants_read(log, now) => return Some(Next::Read(index)),
                None => continue,
            };
            earliest = Some(earliest.map_or(place, |earliest| place.min(earliest)));
        }
        let (_, _, _, index) = earliest?;
        Some(match (self.tracks[index].stream.peek(), hook.zip(record)) {
            (None, _) => Next::Read(index),
            (Some(entry), Some((hook, record))) if Overlap::is_about_to_record(&entry.event, record) => {
                Next::Event(hook)
            }
            _ => Next::Event(index),
        })
    }

    /// Without times, a subagent's log goes when its task is handed over, or else last.
    fn next_in_order(&self, sequence: &Sequence, logs: &[Log], hook: Option<usize>, now: i64) -> Option<Next> {
        let (record, mut first) = (self.next_record(hook), None);
        for (index, (log, Track { stream, .. })) in logs.iter().zip(&self.tracks).enumerate() {
            let rank = match stream.peek().map(|entry| &entry.event) {
                None if stream.wants_read(log, now) => return Some(Next::Read(index)),
                None => continue,
                Some(_) if Some(index) == hook => 2,
                // The hook may be about to record it.
                Some(_) if hook.is_some() && record.is_none() && !log.is_quiet(now) => continue,
                Some(event) if log.is_subagents() && (stream.used > 0 || sequence.is_called_for(event)) => 0,
                Some(_) if log.is_subagents() => 4,
                Some(event) if record.is_some_and(|record| sequence.is_hook_first(record, event)) => 3,
                Some(_) => 1,
            };
            first = Some(first.map_or((rank, index), |first| (rank, index).min(first)));
        }
        first.map(|(_, index)| Next::Event(index))
    }

    fn next_record(&self, hook: Option<usize>) -> Option<&Event> {
        self.tracks[hook?].stream.peek().map(|entry| &entry.event)
    }

    /// A transcript's newest events wait a moment, in case the hook is about to record them.
    fn awaits_hook(&self, log: &Log, stream: &Stream, now: i64) -> bool {
        let at = stream.peek().and_then(|entry| entry.event.at);
        self.overlap.hook_is_present && !log.is_quiet(now) && at.is_none_or(|at| Log::is_recent(at, now))
    }

    fn take(
        &mut self,
        logs: &[Log],
        index: usize,
        hook: Option<usize>,
        config: &Config,
        cx: Context,
        watch: &mut dyn FnMut(Judged),
    ) {
        let (log, track) = (&logs[index], &mut self.tracks[index]);
        let Some(mut entry) = track.stream.pop(log) else { return };
        let event = &entry.event;
        if matches!(event.body, Body::Verdict { .. }) {
            // A finding's id is enough to find it, so the verdict need not name its session.
            for tally in &mut self.tallies {
                tally.take(config, event, Circumstances::default());
            }
            if let Some(tally) =
                self.by_id.get(&event.session).and_then(|&at| self.tallies.get(at)).or(self.tallies.last())
            {
                watch(Judged { entry: &entry, outcome: &Outcome::default(), counted: false, session: &tally.session });
            }
            return;
        }
        let copied = track.stream.used <= log.copied;
        if log.may_be_copied() {
            track.last = (event.at, fingerprint(event));
            track.marked_as_copy |= entry.copied;
            if log.grows() || cx.origins.contains(&track.last.1) {
                track.origins_met.insert(track.last.1);
            }
        }
        if copied && log.continues {
            return;
        }

        let hook = hook.filter(|&hook| logs[hook].head.session.as_ref() == Some(&event.session));
        let used = match (hook, &mut self.sequence) {
            (Some(hook), Some(sequence)) if hook == index => sequence.takes_record(event),
            (Some(hook), None) if hook == index => self.overlap.takes_record(event),
            (Some(_), Some(sequence)) if !copied => sequence.takes_event(event, log.grows()),
            (Some(hook), None) if !copied => {
                self.overlap.takes_event(event, self.tracks[hook].stream.peek().map(|next| &next.event))
            }
            _ => true,
        };
        if let Some(sequence) = self.sequence.as_mut().filter(|_| used) {
            sequence.follow(event);
            self.overlap.hook_is_present = hook.is_some() && !sequence.hook_has_left;
        }
        let position = self.by_id.get(&event.session).copied().unwrap_or_else(|| {
            let home =
                if log.is_subagents() { logs.iter().find(|log| !log.is_subagents()).unwrap_or(log) } else { log };
            let own = home.head.session.as_ref() == Some(&event.session);
            let cwd = home.head.cwd.clone().filter(|_| own || event.cwd.is_none()).or_else(|| event.cwd.clone());
            self.tallies.push(Tally::new(event, &hook.map_or(home, |hook| &logs[hook]).path, cwd));
            self.by_id.insert(event.session.clone(), self.tallies.len() - 1);
            self.tallies.len() - 1
        });
        let tally = &mut self.tallies[position];
        if entry.outcome.is_some() {
            let is_connected = self.tracks[index].stream.used > log.disconnected_after;
            (tally.session.hooked, tally.session.advised) = (true, is_connected && entry.advised != Some(false));
        } else if !self.overlap.hook_is_present {
            tally.session.advised = false;
        }
        if used {
            // Some clients name the working folder only beside the log, and the detector needs it to know the project.
            if tally.state.is_none() && entry.event.cwd.is_none() && !log.is_hooks() {
                entry.event.cwd.clone_from(&tally.session.cwd);
            }
            let arrival = log.written_at.map(|written_at| Arrival { now: cx.now, written_at });
            let place = (!log.exported).then_some((&*log.path, entry.line));
            let how = Circumstances { place, explains: self.explains, copied, since: cx.since, arrival };
            let (outcome, counted) = tally.take(config, &entry.event, how);
            entry.delivered.iter().for_each(|text| tally.session.deliver(text, tally.steps));
            watch(Judged { entry: &entry, outcome: &outcome, counted, session: &tally.session });
        }
    }
}

pub(crate) fn config_for(logs: &[Log], host: &dyn Host) -> std::sync::Arc<Config> {
    host.config(logs.iter().find_map(|log| log.head.cwd.as_deref()))
}

fn hook_beside_transcript(logs: &[Log]) -> Option<usize> {
    logs.iter().position(Log::is_hooks).filter(|_| logs.len() > 1)
}
