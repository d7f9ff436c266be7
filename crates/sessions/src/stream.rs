//! A place in one log, and the events that have been read there but not yet used. This is the only code that drives
//! a `LogReader` through a file that grows, is replaced, or goes quiet.

use std::collections::VecDeque;
use std::io;

use demur_formats::{Batch, Entry, LogReader};
use serde::{Deserialize, Serialize};

use crate::bytes::Bytes;
use crate::log::{Log, MAX_PROBLEMS};
use crate::{Host, Problem};

/// Small enough to stay in the processor's cache between the read and the scan.
pub(crate) const CHUNK_BYTES: usize = 128 << 10;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Stream {
    /// A growing log's reader, as it was when no event last waited.
    cursor: Option<String>,
    /// How many events have been used since then, and in all.
    used_since_cursor: usize,
    pub used: usize,
    /// The file was cut or replaced, so reading it again may not give all that it gave.
    rewound: bool,
    /// The file has no more bytes for now.
    at_end: bool,
    /// The reader has been told that the log is quiet.
    settled: bool,
    #[serde(skip)]
    open: Option<Box<Open>>,
    #[serde(skip)]
    pub problems: Vec<Problem>,
}

struct Open {
    reader: LogReader,
    bytes: Bytes,
    entries: VecDeque<Entry>,
    /// Events that lie after the cursor and have been used already.
    skip: usize,
    unlisted_problems: usize,
}

impl Stream {
    pub fn at(cursor: Option<String>) -> Self {
        Self { cursor, at_end: true, settled: true, ..Self::default() }
    }

    pub fn check_cursor(&self) -> Result<(), String> {
        self.cursor.as_deref().map(LogReader::resume).transpose().map(drop).map_err(|error| error.to_string())
    }

    /// Looks at a growing log again.
    pub fn wake(&mut self) {
        (self.open, self.at_end, self.settled) = (None, false, false);
    }

    pub fn is_begun(&self) -> bool {
        self.open.is_some() || self.cursor.is_some() || self.at_end
    }

    /// Whether [`read`](Self::read) must come before the next event can be known.
    pub fn wants_read(&self, log: &Log, now: i64) -> bool {
        let has_more = !self.at_end || log.grows() && !self.settled && log.is_quiet(now);
        self.peek().is_none() && has_more && !log.superseded
    }

    pub fn is_settled(&self) -> bool {
        self.settled
    }

    /// Whether a new stream would give every event that this one has.
    pub fn is_repeatable(&self, log: &Log, host: &dyn Host) -> bool {
        let Some(cursor) = &self.cursor else { return true };
        let holds = |reader| holds_what_was_read(&reader, log, host).unwrap_or(false);
        !self.rewound && LogReader::resume(cursor).is_ok_and(holds)
    }

    pub fn peek(&self) -> Option<&Entry> {
        self.open.as_ref()?.entries.front()
    }

    pub fn pop(&mut self, log: &Log) -> Option<Entry> {
        let mut entry = self.open.as_mut()?.entries.pop_front()?;
        self.used += 1;
        self.used_since_cursor += 1;
        self.rest(log);
        if let Some(parent) = &log.parent {
            entry.event.session.clone_from(parent);
        }
        if entry.event.agent_type.is_none() && entry.event.agent.is_some() && entry.event.agent == log.head.agent {
            entry.event.agent_type.clone_from(&log.head.agent_type);
        }
        Some(entry)
    }

    /// Reads one chunk, and says how many bytes it had.
    pub fn read(&mut self, log: &Log, host: &dyn Host, buffer: &mut [u8]) -> usize {
        let mut open = self.open.take().unwrap_or_else(|| self.reopen(log));
        let mut batch = Batch { entries: std::mem::take(&mut open.entries).into(), problems: Vec::new() };
        let mut failure = None;
        let length = if self.at_end {
            open.reader.settle(&mut batch);
            self.settled = true;
            0
        } else {
            self.next_bytes(&mut open, log, host, buffer).unwrap_or_else(|error| {
                // Clients delete old logs, and write them anew.
                let expected = log.grows() && error.kind() == io::ErrorKind::NotFound;
                failure = (!expected).then(|| Problem::unreadable(&log.path, &error));
                0
            })
        };
        open.reader.push(&buffer[..length], &mut batch);
        self.at_end = length == 0;
        if self.at_end && log.grows() {
            open.reader.pause(&mut batch);
        }

        let ends = self.at_end && !log.grows();
        if ends && failure.is_none() {
            let empty = |batch: &Batch| log.named && self.used == 0 && batch.entries.is_empty();
            failure = match open.reader.finish(&mut batch) {
                // A folder holds settings and data too. Only one that was cut short may have been a log.
                Err(_) if !log.named && log.path.ends_with(".json") && !open.reader.was_cut_off() => None,
                Err(error) => Some(Problem::new(&log.path, None, &error.to_string())),
                Ok(()) => empty(&batch).then(|| Problem::new(&log.path, None, "the log has no prompt, reply or call")),
            };
        }
        for problem in batch.problems {
            if self.problems.len() >= MAX_PROBLEMS {
                open.unlisted_problems += 1;
            } else {
                self.report(log, Problem::new(&log.path, Some(problem.line), &problem.message));
            }
        }
        if ends && open.reader.format().is_none() {
            // A file that is no log gives one problem, not one a line.
            self.problems = Vec::new();
        } else if ends && open.unlisted_problems > 0 {
            self.report(log, Problem::new(&log.path, None, &format!("{} more damaged lines", open.unlisted_problems)));
        }
        if let Some(failure) = failure {
            self.report(log, Problem { fatal: log.named, ..failure });
        }

        if open.reader.head().shows_calls {
            batch.entries.iter_mut().for_each(|entry| entry.event.calls_hidden = false);
        }
        let skipped = open.skip.min(batch.entries.len());
        open.skip -= skipped;
        open.entries = batch.entries.into();
        open.entries.drain(..skipped);
        self.open = Some(open);
        self.rest(log);
        length
    }

    fn reopen(&self, log: &Log) -> Box<Open> {
        let resumed = self.cursor.as_deref().and_then(|cursor| LogReader::resume(cursor).ok());
        let reader = resumed.unwrap_or_else(|| LogReader::new(&log.path));
        let (bytes, skip) = (Bytes::at(reader.offset()), self.used_since_cursor);
        Box::new(Open { reader, bytes, entries: VecDeque::new(), skip, unlisted_problems: 0 })
    }

    fn next_bytes(&mut self, open: &mut Open, log: &Log, host: &dyn Host, buffer: &mut [u8]) -> io::Result<usize> {
        if log.grows() && !holds_what_was_read(&open.reader, log, host)? {
            open.reader.rewind();
            (open.bytes, self.rewound) = (Bytes::default(), true);
        }
        let is_no_log = !log.named && open.unlisted_problems > 0 && open.reader.format().is_none();
        if is_no_log { Ok(0) } else { open.bytes.read(host, &log.path, log.grows(), buffer) }
    }

    /// Once no event waits, notes the place in a growing log, and lets go of a reader that has nothing to read.
    fn rest(&mut self, log: &Log) {
        let Some(open) = self.open.as_ref().filter(|open| open.entries.is_empty()) else { return };
        if log.grows() {
            (self.cursor, self.used_since_cursor) = (Some(open.reader.cursor()), open.skip);
        }
        if self.at_end {
            self.open = None;
        }
    }

    /// Part of a growing log is read again after each write, so a known problem is not added twice.
    fn report(&mut self, log: &Log, problem: Problem) {
        let is_same = |known: &Problem| known.line == problem.line && known.message == problem.message;
        if !log.grows() || !self.problems.iter().any(is_same) {
            self.problems.push(problem);
        }
    }
}

fn holds_what_was_read(reader: &LogReader, log: &Log, host: &dyn Host) -> io::Result<bool> {
    let anchor = reader.anchor();
    let mut bytes = vec![0; anchor.end.saturating_sub(anchor.start).min(CHUNK_BYTES as u64) as usize];
    let length = host.read(&log.path, anchor.start, &mut bytes)?;
    Ok(reader.continues(&bytes[..length]))
}
