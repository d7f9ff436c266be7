//! Reads what a transcript has gained since the last hook. It never waits: what is not there yet comes next time.

use demur_core::{Body, Event};
use serde::{Deserialize, Serialize};

use crate::{Batch, Format, LogReader};

/// How much is read to catch up with a turn, and how much to find the end of a transcript.
pub(super) const CATCH_UP: u64 = 8 * 1024 * 1024;
pub(super) const GLANCE: u64 = 128 * 1024;
/// A cursor holds the calls that are running, and they can add up.
const MAX_CURSOR_BYTES: usize = 256 * 1024;

/// The host's access to transcript files.
pub trait Transcripts {
    /// The file's bytes from `from` to its end, or its last `limit` bytes if those start later or the file ends
    /// sooner; with the offset of the first. `None` if it can't be read.
    fn read(&self, path: &str, from: u64, limit: u64) -> Option<(u64, Vec<u8>)>;
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tail {
    path: Option<String>,
    cursor: Option<String>,
}

#[derive(Default)]
pub(crate) struct News {
    /// The transcript stops short of a turn's last message.
    pub mid_turn: bool,
    /// The main agent's, or in a subagent's own transcript that subagent's.
    pub events: Vec<Event>,
    /// Calls that have begun and have no result yet.
    pub running: Vec<Event>,
    /// The conversation has started anew since the last hook.
    pub restarted: bool,
}

impl Tail {
    pub fn follow(&mut self, path: &str) {
        if self.path.as_deref() != Some(path) {
            *self = Self { path: Some(path.into()), cursor: None };
        }
    }

    pub fn read(&mut self, format: Format, files: &dyn Transcripts, limit: u64) -> Option<News> {
        let path = self.path.as_deref()?;
        let resumed = self.cursor.as_deref().and_then(|cursor| LogReader::resume(cursor).ok());
        let known = resumed.is_some();
        let mut reader = resumed.unwrap_or_else(|| LogReader::of(format));
        let bytes = match known.then(|| unread(&reader, path, files)).flatten() {
            Some(bytes) => bytes,
            None => {
                let (start, bytes) = files.read(path, 0, limit)?;
                if start > 0 {
                    reader.skip_to(start);
                } else {
                    reader.rewind();
                }
                bytes
            }
        };

        let mut batch = Batch::default();
        if !bytes.is_empty() {
            reader.push(&bytes, &mut batch);
            self.cursor = Some(bounded_cursor(&mut reader));
        }
        let events: Vec<Event> = batch.entries.into_iter().map(|entry| entry.event).collect();
        let restarted = known && events.iter().any(|event| event.body == Body::Start);
        let running = reader.pending().cloned().collect();
        let mid_turn = !ends_a_turn(reader, &events);
        Some(News { mid_turn, events, running, restarted })
    }
}

/// Whether the reader, which has just given `events`, would find the turn over if the transcript ended here.
fn ends_a_turn(mut reader: LogReader, events: &[Event]) -> bool {
    let mut rest = Batch::default();
    // Having recognised nothing is no sign of an ending either.
    let _ = reader.finish(&mut rest);
    let mut rest = rest.entries.iter().map(|entry| &entry.event).filter(|event| event.agent.is_none());
    let last = rest.next().or_else(|| events.iter().rfind(|event| event.agent.is_none()));
    last.is_some_and(|event| event.body == Body::Stop)
}

/// The bytes that the reader has not had, unless the file was replaced or has grown too much to catch up with.
fn unread(reader: &LogReader, path: &str, files: &dyn Transcripts) -> Option<Vec<u8>> {
    let anchor = reader.anchor();
    let (start, mut bytes) = files.read(path, anchor.start, CATCH_UP)?;
    let known = bytes.get(..usize::try_from(anchor.end - anchor.start).ok()?)?;
    if start != anchor.start || !reader.continues(known) {
        return None;
    }
    bytes.drain(..usize::try_from(reader.offset().checked_sub(start)?).ok()?.min(bytes.len()));
    Some(bytes)
}

fn bounded_cursor(reader: &mut LogReader) -> String {
    let cursor = reader.cursor();
    if cursor.len() <= MAX_CURSOR_BYTES {
        return cursor;
    }
    // Skipping to the newline just read forgets the running calls and loses no line.
    reader.skip_to(reader.offset().saturating_sub(1));
    reader.cursor()
}
