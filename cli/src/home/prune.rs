//! Removes whole sessions, by age and by total size, and what the status line kept.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use super::files::{
    self, LOG_EXTENSION, LOG_FOLDER, STATE_EXTENSION, STATE_FOLDER, STATUS_EXTENSION, STATUS_FOLDER, SessionFiles,
};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_AGE: Duration = DAY.saturating_mul(30);
const MAX_TOTAL_BYTES: u64 = 256 * 1024 * 1024;
/// A session this recent may be running, so size alone never removes it.
const LIVE: Duration = Duration::from_secs(60 * 60);
/// The agent is waiting; what is left goes in the next pass.
const TIME_LIMIT: Duration = Duration::from_millis(250);
/// An empty file whose modification time is when the next pass is due.
const DUE: &str = "health/prune-due";

struct Entry {
    name: String,
    age: Duration,
    bytes: u64,
}

/// Prunes if a pass is due. A pass lists every session, so the next one waits a second for each that was kept.
pub fn when_due(home: &Path) -> io::Result<()> {
    let now = SystemTime::now();
    let marker = home.join(DUE);
    let wait = fs::metadata(&marker).and_then(|marker| marker.modified()).ok().and_then(|t| t.duration_since(now).ok());
    // A longer wait than is ever set means that the clock went back.
    if wait.is_some_and(|wait| wait <= DAY) {
        return Ok(());
    }
    let marker = files::open_private(&marker)?;
    if marker.try_lock().is_err() {
        return Ok(());
    }
    let kept = prune(home, now, TIME_LIMIT);
    marker.set_modified(now + Duration::from_secs(kept as u64).min(DAY))
}

/// Prunes for a command that a person ran, which can wait for a whole pass. It creates nothing.
pub fn now(home: &Path) {
    prune(home, SystemTime::now(), Duration::MAX);
}

/// Returns how many sessions were kept, or 0 if time ran out.
fn prune(home: &Path, now: SystemTime, time_limit: Duration) -> usize {
    // The status line can always read a session's logs again.
    let statuses = home.join(STATUS_FOLDER);
    for status in list(&statuses, STATUS_EXTENSION, now, |_| true).iter().filter(|status| status.age > DAY) {
        let _ = fs::remove_file(statuses.join(format!("{}{STATUS_EXTENSION}", status.name)));
    }

    let mut sessions = list(&home.join(LOG_FOLDER), LOG_EXTENSION, now, |_| true);
    sessions.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    let has_no_log = |name: &str| sessions.binary_search_by(|session| session.name.as_str().cmp(name)).is_err();
    let orphans = list(&home.join(STATE_FOLDER), STATE_EXTENSION, now, has_no_log);
    sessions.extend(orphans);
    sessions.sort_unstable_by_key(|session| std::cmp::Reverse(session.age));

    let started = Instant::now();
    let mut total: u64 = sessions.iter().map(|session| session.bytes).sum();
    let mut kept = sessions.len();
    for session in &sessions {
        if session.age <= MAX_AGE && (total <= MAX_TOTAL_BYTES || session.age < LIVE) {
            break;
        }
        if started.elapsed() > time_limit {
            return 0;
        }
        // One session that can't be removed must not protect the others.
        if remove(&SessionFiles::named(home, &session.name)).is_ok() {
            total -= session.bytes;
            kept -= 1;
        }
    }
    kept
}

fn list(folder: &Path, extension: &str, now: SystemTime, wanted: impl Fn(&str) -> bool) -> Vec<Entry> {
    let entry = |file: fs::DirEntry| {
        let name = file.file_name().to_str()?.strip_suffix(extension).filter(|name| wanted(name))?.to_owned();
        let metadata = file.metadata().ok()?;
        let age = now.duration_since(metadata.modified().ok()?).unwrap_or_default();
        Some(Entry { name, age, bytes: metadata.len() })
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(entry).collect()
}

/// Takes the session's lock, so that no hook is between its log and its state.
fn remove(session: &SessionFiles) -> io::Result<()> {
    let lock = File::open(&session.state).ok();
    if let Some(lock) = &lock {
        lock.try_lock()?;
    }
    for path in [&session.log, &session.state] {
        match fs::remove_file(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    Ok(())
}
