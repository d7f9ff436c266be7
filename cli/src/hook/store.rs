//! A session on disk: its log, and a state file that is also its lock.
//!
//! The log is the record and is written first. The state is a checkpoint of it, overwritten in place under a
//! checksum, and the hook answers last. So a hook killed at any point leaves either a torn line, which is cut off,
//! or a checkpoint that is behind or damaged, which the log brings up to date. Nothing is synced to the device.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use demur_core::{Config, Event, State, digest, json, step};
use serde::{Deserialize, Serialize};

use super::session::{Memory, Session};
use crate::home::files::{self, SessionFiles};
use crate::home::health::{Cause, Failure};

const VERSION: u32 = 1;
/// Far above what is ever written.
const MAX_STATE_BYTES: u64 = 1024 * 1024;
/// A log that takes longer to replay is not worth the agent's wait.
const REPLAY_LIMIT: Duration = Duration::from_millis(800);

/// A state file's first line. The hook's memory and the detector's state follow, a line each, then padding.
#[derive(Serialize, Deserialize)]
struct Header {
    v: u32,
    /// How much of the log the state has seen.
    log_bytes: u64,
    checksum: u64,
}

/// A session that this process has locked. The system releases the lock however the process ends.
pub struct Store {
    files: SessionFiles,
    state: File,
    state_bytes: u64,
    log: Option<File>,
    log_bytes: u64,
}

pub struct Checkpoint {
    pub session: Session,
    log_bytes: u64,
    pub damaged: bool,
}

impl Store {
    /// Waits for the session's lock.
    pub fn lock(home: &Path, session: &str) -> Result<Self, Failure> {
        let files = SessionFiles::of(home, session);
        let (state, state_bytes) = lock(&files.state).map_err(|error| Failure::storage(&files.state, &error))?;
        let (log, log_bytes) = open_log(&files.log).map_err(|error| Failure::storage(&files.log, &error))?;
        Ok(Self { files, state, state_bytes, log, log_bytes })
    }

    /// The session as last saved, or a new one if that is damaged or its log is gone.
    pub fn checkpoint(&mut self, id: &str) -> Result<Checkpoint, Failure> {
        let mut bytes = vec![0; self.state_bytes.min(MAX_STATE_BYTES) as usize];
        self.state.read_exact(&mut bytes).map_err(|error| Failure::storage(&self.files.state, &error))?;
        let saved = decode(&bytes, id);
        let damaged = saved.is_none() && !bytes.is_empty();
        let (session, log_bytes) =
            saved.filter(|(_, seen)| *seen <= self.log_bytes).unwrap_or_else(|| (Session::new(id), 0));
        Ok(Checkpoint { session, log_bytes, damaged })
    }

    /// Brings a checkpoint up to the end of the log.
    pub fn catch_up(&mut self, checkpoint: Checkpoint, id: &str, config: &Config) -> Result<Session, Failure> {
        let Checkpoint { mut session, log_bytes, damaged } = checkpoint;
        let whole = log_bytes == self.log_bytes
            || self
                .replay(log_bytes, &mut session.state, config)
                .map_err(|error| Failure::storage(&self.files.log, &error))?;
        if !whole {
            session.state = State::new(id);
            session.tell_reset(
                "This session's state was lost and its log is too long to replay, so its counts start again.".into(),
            );
        } else if damaged {
            session.tell_reset("This session's stored state could not be read, so it was rebuilt from the log.".into());
        }
        Ok(session)
    }

    /// Appends `lines`, saves the session and releases the lock. On an error the log is as it was.
    pub fn commit(mut self, session: &Session, lines: &str) -> Result<(), Failure> {
        let result = self.append(lines).map_err(|error| Failure::storage(&self.files.log, &error)).and_then(|()| {
            let log_bytes = self.log_bytes + lines.len() as u64;
            self.save(session, log_bytes).map_err(|error| Failure::storage(&self.files.state, &error))
        });
        if let (Err(_), Some(log)) = (&result, &self.log) {
            // If this fails too, the next hook mends the log.
            let _ = log.set_len(self.log_bytes);
        }
        result
    }

    pub fn damage(&self) -> Failure {
        Failure::new(Cause::StateDamaged, self.files.state.display())
    }

    /// Observes the lines from `from` on, and leaves the log ending on a whole line. False if time ran out.
    fn replay(&mut self, from: u64, state: &mut State, config: &Config) -> io::Result<bool> {
        let Some(log) = &mut self.log else { return Ok(true) };
        log.seek(SeekFrom::Start(from))?;
        let (started, mut whole) = (Instant::now(), true);
        let mut reader = BufReader::new(Read::by_ref(log).take(self.log_bytes - from));
        let (mut line, mut end) = (Vec::new(), from);
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            end += line.len() as u64;
            whole = whole && started.elapsed() < REPLAY_LIMIT;
            if whole && let Ok(Ok(event)) = str::from_utf8(&line).map(Event::parse) {
                step(config, state, &event);
            }
            line.clear();
        }
        if end < self.log_bytes {
            log.set_len(end)?;
        }
        self.log_bytes = log.seek(SeekFrom::Start(end))?;
        Ok(whole)
    }

    fn append(&mut self, lines: &str) -> io::Result<()> {
        match &mut self.log {
            _ if lines.is_empty() => Ok(()),
            Some(log) => log.write_all(lines.as_bytes()),
            None => self.log.insert(files::open_private(&self.files.log)?).write_all(lines.as_bytes()),
        }
    }

    fn save(&mut self, session: &Session, log_bytes: u64) -> io::Result<()> {
        let mut bytes = encode(session, log_bytes).into_bytes();
        // Padding blanks what a longer state left, and is cheaper than truncating.
        bytes.resize(bytes.len().max(self.state_bytes.min(MAX_STATE_BYTES) as usize), b' ');
        self.state.rewind()?;
        self.state.write_all(&bytes)
    }
}

/// The locked file and its length.
fn lock(path: &Path) -> io::Result<(File, u64)> {
    let mut retries = 2;
    loop {
        let file = files::open_private(path)?;
        file.lock()?;
        let metadata = file.metadata()?;
        // Pruning may have removed it while this process waited.
        #[cfg(unix)]
        let removed = std::os::unix::fs::MetadataExt::nlink(&metadata) == 0;
        #[cfg(not(unix))]
        let removed = !path.exists();
        if !removed || retries == 0 {
            return Ok((file, metadata.len()));
        }
        retries -= 1;
    }
}

/// The log if there is one, positioned at its end, and its length. Not in append mode, in which Windows can't cut it.
fn open_log(path: &Path) -> io::Result<(Option<File>, u64)> {
    match OpenOptions::new().read(true).write(true).open(path) {
        Ok(mut log) => log.seek(SeekFrom::End(0)).map(|length| (Some(log), length)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok((None, 0)),
        Err(error) => Err(error),
    }
}

fn encode(session: &Session, log_bytes: u64) -> String {
    let (memory, state) = (json::to_string(&session.memory), session.state.save());
    let header = json::to_string(&Header { v: VERSION, log_bytes, checksum: checksum(log_bytes, &memory, &state) });
    format!("{header}\n{memory}\n{state}\n")
}

fn decode(bytes: &[u8], id: &str) -> Option<(Session, u64)> {
    let mut lines = std::str::from_utf8(bytes).ok()?.lines();
    let header: Header = serde_json::from_str(lines.next()?).ok()?;
    let (memory, state) = (lines.next()?, lines.next()?);
    if header.v != VERSION || header.checksum != checksum(header.log_bytes, memory, state) {
        return None;
    }
    let memory: Memory = serde_json::from_str(memory).ok()?;
    let state = State::open(Some(state), id).ok()?;
    Some((Session { state, memory, notices: Vec::new() }, header.log_bytes))
}

fn checksum(log_bytes: u64, memory: &str, state: &str) -> u64 {
    digest(&[&log_bytes.to_le_bytes(), memory.as_bytes(), state.as_bytes()])
}
