//! The reader that hosts hold.

use std::ops::Range;

use demur_core::Event;

use super::entry::{Batch, Head, LogError};
use super::interpreter::{Filling, Interpreter};
use super::lines::{Line, Lines, Place};
use super::records::Records;
use crate::Format;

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
    pub(super) lines: Lines,
    pub(super) records: Records,
    pub(super) interpreter: Interpreter,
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
        let sink = &mut Filling(&mut self.interpreter, batch);
        self.lines.push(bytes, &mut |line| self.records.line(line, sink));
    }

    /// Ends a log that will not grow: reads a last line that has no newline, and gives the calls that have no result.
    /// Fails if nothing in the log was recognised.
    pub fn finish(&mut self, batch: &mut Batch) -> Result<(), LogError> {
        let sink = &mut Filling(&mut self.interpreter, batch);
        self.lines.finish(&mut |line| self.records.line(line, sink));
        self.records.finish(self.lines.place.lines, sink);
        self.interpreter.finish(batch).map_err(LogError)
    }

    /// Says that a live log has no more bytes for now. A last line with no newline is read if its JSON is whole,
    /// which is how a file that is one JSON document ends. So are the finished steps of a turn that is under way.
    pub fn pause(&mut self, batch: &mut Batch) {
        if let Some((text, start)) = self.lines.take_unended(&|text| self.records.is_ended_by(text)) {
            self.records.line(Line { text: Some(&text), start }, &mut Filling(&mut self.interpreter, batch));
        }
        // The rest of a half-written line may belong with what is being held back.
        if !self.lines.is_mid_line() {
            self.interpreter.catch_up(false, batch);
        }
    }

    /// Tells the reader that a live log has been quiet for a moment. In a log that marks no end of turn, a
    /// reply that no call has followed then counts as one.
    pub fn settle(&mut self, batch: &mut Batch) {
        self.pause(batch);
        self.interpreter.settle(batch);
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

    /// Whether a finished file stopped in the middle of its JSON, as a log that was cut short does.
    pub fn was_cut_off(&self) -> bool {
        self.records.cut_off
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

    pub(super) fn place(&self) -> Place {
        self.records.unfinished().unwrap_or(self.lines.place)
    }
}
