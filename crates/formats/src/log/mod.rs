//! Reads any supported log from bytes that the host supplies.
//!
//! Bytes become lines (`lines`), lines become JSON records (`records`), a client's module says what each record
//! means, and `conversation` turns that into events.

mod anchor;
mod conversation;
mod cursor;
mod format;
mod lines;
mod records;
mod replay;
mod seen;

use std::ops::Range;

use demur_core::Event;
use serde::Serialize;
use serde_json::value::RawValue;

pub use conversation::Head;
pub(crate) use conversation::{Conversation, name};
pub use seen::fingerprint;
pub(crate) use seen::hash;

use crate::Format;
use format::Interpreter;
use lines::Lines;
use records::Records;

/// An event and where it came from.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LogEntry"))]
pub struct Entry {
    pub line: u64,
    pub event: Event,
    /// What the hook concluded at the time. Only demur's own logs have this and the next two.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<demur_core::Outcome>"))]
    pub outcome: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advised: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivered: Option<String>,
    /// History that the client copied here from the log of an earlier session.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub copied: bool,
}

impl Entry {
    pub(crate) fn new(line: u64, event: Event) -> Self {
        Self { line, event, outcome: None, advised: None, delivered: None, copied: false }
    }
}

/// A line that was skipped, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LogProblem"))]
pub struct Problem {
    pub line: u64,
    pub message: String,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Batch {
    pub entries: Vec<Entry>,
    pub problems: Vec<Problem>,
}

/// A file that is no log, or a cursor that can't be used.
#[derive(Clone, Debug, PartialEq)]
pub struct LogError(String);

impl std::fmt::Display for LogError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for LogError {}

/// Turns one log into events. The result is the same however the bytes are cut into chunks, and whether or not
/// the reader is replaced by one made from its [`cursor`](Self::cursor) in between.
///
/// ```
/// use demur_formats::{Batch, Format, LogReader};
///
/// let (mut reader, mut batch) = (LogReader::new("run.jsonl"), Batch::default());
/// reader.push(br#"{"type":"prompt","text":"Is the cache ever cle"#, &mut batch);
/// assert!(batch.entries.is_empty());
/// reader.push(b"ared?\"}\n", &mut batch);
/// assert_eq!((batch.entries.len(), reader.format()), (1, Some(Format::Demur)));
/// ```
#[derive(Default)]
pub struct LogReader {
    lines: Lines,
    records: Records,
    interpreter: Interpreter,
}

impl LogReader {
    /// Detects the format. `name` is the log's path, if it has one: some logs name their session only there.
    pub fn new(name: &str) -> Self {
        Self { interpreter: Interpreter::new(name, None), ..Self::default() }
    }

    /// Reads a known format, so it can start at any line.
    pub fn of(format: Format) -> Self {
        Self { interpreter: Interpreter::new("", Some(format)), ..Self::default() }
    }

    /// Reads the next bytes. A line that has not ended yet is kept for the next call.
    pub fn push(&mut self, bytes: &[u8], batch: &mut Batch) {
        let Self { lines, records, interpreter } = self;
        lines
            .push(bytes, &mut |line| records.line(line, &mut |number, record| interpreter.read(number, record, batch)));
    }

    /// Ends a log that will not grow: reads a last line that has no newline, and gives the calls that have no result.
    /// Fails if nothing in the log was recognised.
    pub fn finish(&mut self, batch: &mut Batch) -> Result<(), LogError> {
        let Self { lines, records, interpreter } = self;
        let sink: &mut records::Sink = &mut |number, record| interpreter.read(number, record, batch);
        lines.finish(&mut |line| records.line(line, sink));
        records.finish(sink);
        interpreter.finish(batch).map_err(LogError)
    }

    /// Tells the reader that a live log has been quiet for a moment. Gemini's log marks no end of turn, so a
    /// reply that no call has followed then counts as one.
    pub fn settle(&mut self, batch: &mut Batch) {
        if self.format() == Some(Format::Gemini) {
            self.interpreter.log.stop_after_reply();
            self.interpreter.deliver(batch);
        }
    }

    /// Jumps to `offset`, from where the host pushes next. The format and the session are kept. The line that
    /// `offset` falls in is dropped, and is line 1 from then on.
    pub fn skip_to(&mut self, offset: u64) {
        self.lines.skip_to(offset);
        self.records = Records::default();
        self.interpreter.lose_track();
    }

    /// The bytes that [`continues`](Self::continues) needs to see.
    pub fn anchor(&self) -> Range<u64> {
        self.lines.anchor.mark().range()
    }

    /// Given what the file now has in the [`anchor`](Self::anchor) range: is it still the file that was being read?
    pub fn continues(&self, bytes: &[u8]) -> bool {
        self.lines.anchor.mark().matches(bytes)
    }

    /// Starts again at the first byte of a file that was truncated or replaced. Events are not given a second time.
    pub fn rewind(&mut self) {
        (self.lines, self.records) = Default::default();
        self.interpreter.rewind();
    }

    /// Drops the history that `other` has already given, if this log turns out to open with a copy of it.
    pub fn exclude(&mut self, other: &LogReader) {
        self.interpreter.replay.exclude(&other.interpreter.replay);
    }

    /// The byte from which a reader made from the cursor must be fed.
    pub fn offset(&self) -> u64 {
        self.place().offset
    }

    pub fn format(&self) -> Option<Format> {
        self.head().format
    }

    /// Whose log this is. The first few lines tell.
    pub fn head(&self) -> &Head {
        &self.interpreter.log.head
    }

    /// The calls that have no result yet.
    pub fn pending(&self) -> impl Iterator<Item = &Event> {
        self.interpreter.log.pending()
    }

    fn place(&self) -> lines::Place {
        self.records.unfinished().unwrap_or(self.lines.place)
    }
}
