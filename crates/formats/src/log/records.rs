//! Finds JSON objects in lines: one a line, pretty-printed over several, or the items of an array.

use demur_core::json::MAX_BYTES;

use super::lines::{Line, Place, append_within};
use super::transcript::Record;
use crate::json::describe;

const CUT_OFF: &str = "the JSON record is cut off";

/// Takes what is found, with the number of the line on which it starts.
pub(super) trait Sink {
    /// Parses the record. It has no effect if that fails.
    fn record(&mut self, line: u64, record: &mut Record) -> serde_json::Result<()>;

    fn problem(&mut self, line: u64, message: String);
}

#[derive(Default)]
pub(super) struct Records {
    pub in_array: bool,
    open: Option<Open>,
}

/// A record that has not ended with its first line.
struct Open {
    start: Place,
    indent: usize,
    depth: usize,
    /// `None` once it has passed the limit.
    text: Option<Vec<u8>>,
}

impl Records {
    /// Where the record that is still being collected starts.
    pub fn unfinished(&self) -> Option<Place> {
        self.open.as_ref().map(|open| open.start)
    }

    pub fn line(&mut self, line: Line, sink: &mut dyn Sink) {
        let Some(text) = line.text else {
            self.finish(sink);
            return sink.problem(line.number(), too_long("line"));
        };
        // Files that were joined have a byte-order mark at the start of each.
        let mut rest = text.strip_prefix('\u{feff}').unwrap_or(text);
        // A brace that is no further in than the open record's own starts a new record: the last was cut off.
        if self
            .open
            .as_ref()
            .is_some_and(|open| rest.trim_ascii_start().starts_with('{') && indent(rest) <= open.indent)
        {
            self.finish(sink);
        }
        loop {
            if self.open.is_some() {
                let Some(after) = self.collect(rest, sink) else { return };
                rest = after;
            }
            let next = rest.trim_ascii_start();
            rest = match next.as_bytes() {
                [] => return,
                [b'{', ..] => {
                    let mut record = Record::new(next.trim_ascii_end());
                    match sink.record(line.number(), &mut record) {
                        Ok(()) => &next[record.json().len()..],
                        Err(error) if error.is_eof() => {
                            let start = line.place(text.len() - rest.len());
                            self.open = Some(Open { start, indent: indent(rest), depth: 0, text: Some(Vec::new()) });
                            next
                        }
                        Err(_) if next.contains('\0') => return sink.problem(line.number(), NOT_TEXT.into()),
                        Err(error) => return sink.problem(line.number(), invalid(&error)),
                    }
                }
                [b'[', after @ ..] if !self.in_array && matches!(after.trim_ascii_start(), [] | [b'{', ..]) => {
                    self.in_array = true;
                    &next[1..]
                }
                [b']', ..] if self.in_array => {
                    self.in_array = false;
                    &next[1..]
                }
                [b',', ..] => &next[1..],
                _ if next.contains(['\0', char::REPLACEMENT_CHARACTER]) => {
                    return sink.problem(line.number(), NOT_TEXT.into());
                }
                _ => return sink.problem(line.number(), "not a JSON object".into()),
            };
        }
    }

    /// Gives up on the open record.
    pub fn finish(&mut self, sink: &mut dyn Sink) {
        if let Some(Open { start, text: Some(_), .. }) = self.open.take() {
            sink.problem(start.lines + 1, CUT_OFF.into());
        }
    }

    /// Adds a line to the open record. If that ends it, returns the rest of the line.
    fn collect<'a>(&mut self, line: &'a str, sink: &mut dyn Sink) -> Option<&'a str> {
        let open = self.open.as_mut()?;
        let number = open.start.lines + 1;
        let end = closing(line, &mut open.depth);
        let part = &line[..end.unwrap_or(line.len())];
        if open.text.take_if(|text| text.len() + part.len() > MAX_BYTES).is_some() {
            sink.problem(number, too_long("record"));
        }
        if let Some(text) = &mut open.text {
            append_within(text, part.as_bytes(), MAX_BYTES);
        }
        let rest = &line[end?..];
        let text = self.open.take()?.text;
        if let Some(text) = text.as_deref().map(String::from_utf8_lossy)
            && let Err(error) = sink.record(number, &mut Record::new(&text))
        {
            sink.problem(number, invalid(&error));
        }
        Some(rest)
    }
}

const NOT_TEXT: &str = "binary or compressed data, or an encoding other than UTF-8 and UTF-16 with a byte-order mark";

fn indent(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// Follows the nesting through `line`, and returns where the record ends: where the depth comes back to zero, or at
/// the end of a line that stops inside a string, which no other line can continue.
fn closing(line: &str, depth: &mut usize) -> Option<usize> {
    let (mut in_string, mut escaped) = (false, false);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'{' | b'[' => *depth += 1,
            b'}' | b']' if *depth == 1 => return Some(at + 1),
            b'}' | b']' => *depth -= 1,
            _ => {}
        }
    }
    // Inside a longer record the damage is left for the parser to name, so that its other lines are not problems too.
    (in_string && *depth > 0 && line.starts_with('{')).then(|| line.trim_ascii_end().len())
}

fn too_long(what: &str) -> String {
    format!("the {what} is longer than the limit of {} MiB", MAX_BYTES >> 20)
}

fn invalid(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return CUT_OFF.into();
    }
    format!("invalid JSON: {} at byte {} of the record", describe(error), error.column())
}
