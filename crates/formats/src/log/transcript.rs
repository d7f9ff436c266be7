//! What a client's folder supplies to have its logs read.

use serde::Deserialize;

use super::conversation::Conversation;
use crate::json::{Members, Raw};

/// Says what each record of one client's log means. Its fields are stored in the cursor, so they hold no text.
///
/// A record is a line of JSON Lines, an item of a file that is one array, or the whole of a file that is one object.
/// When a file is rewritten, a new reader starts at its first record, and the events that were given are dropped.
pub(crate) trait Transcript {
    /// Whether a record is this client's. It is asked until some client says so.
    fn recognises(&self, record: &Members) -> bool;

    /// Parses the record, and reports what it holds to `log`.
    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault>;

    /// The reader has jumped ahead, past any history that the log opened with.
    fn leave_history(&mut self) {}

    /// A live log has no more bytes for now, or with `ended` the log is over. Reports what was being held back.
    fn catch_up(&mut self, _ended: bool, _log: &mut Conversation) {}

    /// If not, a reply that nothing follows for a moment is taken for the end of a turn.
    fn marks_turn_ends(&self) -> bool {
        true
    }
}

/// Text that starts with a JSON object. Where the object ends is known once it has been parsed.
pub(crate) struct Record<'a> {
    text: &'a str,
    length: usize,
    first_line: u64,
    /// The byte that was last located, and its line.
    located: (usize, u64),
}

pub(crate) enum Fault {
    Json(serde_json::Error),
    /// The record is JSON, but not what its type promises.
    Meaning(String),
}

impl<'a> Record<'a> {
    pub(super) fn new(first_line: u64, text: &'a str) -> Self {
        Self { text, length: text.len(), first_line, located: (0, first_line) }
    }

    pub(super) fn first_line(&self) -> u64 {
        self.first_line
    }

    /// Gives the events that follow the line on which `part` of this record begins.
    pub fn locate(&mut self, part: Raw, log: &mut Conversation) {
        let (text, (last, line)) = (self.text.as_bytes(), self.located);
        let Some(at) = part.json().as_ptr().addr().checked_sub(text.as_ptr().addr()) else { return };
        let Some(between) = text.get(at.min(last)..at.max(last)).filter(|_| part.exists()) else { return };
        let lines = memchr::memchr_iter(b'\n', between).count() as u64;
        self.located = (at, if at < last { line - lines } else { line + lines });
        log.begin(self.located.1);
    }

    pub fn parse<T: Deserialize<'a>>(&mut self) -> Result<T, Fault> {
        let mut values = serde_json::Deserializer::from_str(self.json()).into_iter();
        let value = values.next().unwrap_or_else(|| serde_json::from_str("")).map_err(Fault::Json)?;
        self.length = values.byte_offset();
        Ok(value)
    }

    /// The object's text, after [`parse`](Self::parse).
    pub fn json(&self) -> &'a str {
        &self.text[..self.length]
    }
}
