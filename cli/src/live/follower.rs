//! Tells the sessions crate which logs have grown, and lets it read what is new.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::{Instant, UNIX_EPOCH};

use demur_core::Config;
use demur_sessions::{Fate, Log, Reported, Session, Sessions};
use serde::{Deserialize, Serialize};

use crate::home::journal;
use crate::logs::files::Files;

/// Changes whenever a file is written.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    bytes: u64,
    written_micros: i64,
}

/// By path.
pub type Stamps = BTreeMap<String, Stamp>;

impl Stamp {
    /// None for anything but a regular file, since reading a pipe could wait for ever.
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        let written = file.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
        Some(Self { bytes: file.len(), written_micros: written.as_micros() as i64 })
    }
}

pub fn stamps(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Stamps {
    let stamp = |path: &Path| Some((path.to_str()?.to_owned(), Stamp::of(path)?));
    paths.into_iter().filter_map(|path| stamp(path.as_ref())).collect()
}

pub struct Follower {
    pub sessions: Sessions,
    /// Each log as it was when last looked at.
    pub seen: Stamps,
    disk: Files,
}

impl Follower {
    pub fn new(sessions: Sessions, seen: Stamps) -> Self {
        Self { sessions, seen, disk: Files::new(Vec::new(), Config::default()) }
    }

    /// Sessions that were judged under another config are read again. The error is that of reading the verdicts.
    pub fn configure(&mut self, config: Config, home: Option<&Path>) -> anyhow::Result<()> {
        let applied = home.map_or(Ok(()), |home| journal::apply(&mut self.sessions, home, &config));
        self.disk = Files::new(Vec::new(), config);
        self.sessions.rejudge(&self.disk);
        applied
    }

    /// Takes in the logs that are new or have changed.
    pub fn notice(&mut self, logs: Stamps, now: i64) {
        self.sessions.set_time(now);
        for (path, stamp) in logs.iter().filter(|(path, stamp)| self.seen.get(*path) != Some(stamp)) {
            let written_at = stamp.written_micros / 1000;
            if !self.sessions.written(&self.disk, path, written_at) {
                let log = Log::growing(&self.disk, path, written_at);
                // Until its first event, a log does not say whose it is.
                if log.has_events() {
                    self.sessions.add(log);
                }
            }
        }
        self.seen = logs;
    }

    /// Reads at least one slice, and says whether it got to the end before the deadline.
    pub fn read(&mut self, deadline: Option<Instant>) -> bool {
        while self.sessions.work(&self.disk) {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return false;
            }
        }
        true
    }

    pub fn settle(&mut self) {
        self.sessions.settle(&self.disk);
    }

    /// The worst first, then the latest.
    pub fn live(&self) -> Vec<&Session> {
        let mut live = self.sessions.list();
        live.retain(|session| session.is_live());
        live.sort_by_key(|it| std::cmp::Reverse((it.level, it.liveness.as_ref().map(|liveness| liveness.last_time))));
        live
    }
}

/// The warnings behind a session's level: the worst first, then the latest.
pub fn standing(session: &Session) -> Vec<&Reported> {
    let mut standing: Vec<_> =
        session.findings.iter().rev().filter(|it| it.is_warning() && it.fate == Fate::Standing).collect();
    standing.sort_by_key(|reported| std::cmp::Reverse(reported.finding.level));
    standing
}
