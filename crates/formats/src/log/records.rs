//! Finds JSON objects in lines: one a line, pretty-printed over several, or the items of an array.

use demur_core::json::{MAX_BYTES, MAX_DEPTH};

use super::lines::{Line, Place, append_within};
use crate::json::{Fault, Index, Value};

/// Takes each record, or the reason why there is none, with the line on which it starts.
pub(super) type Sink<'a> = dyn FnMut(u64, Result<Value, String>) + 'a;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Default)]
pub(super) struct Records {
    pub in_array: bool,
    open: Option<Open>,
    index: Index,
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

    pub fn line(&mut self, line: Line, sink: &mut Sink) {
        let Some(text) = line.text else {
            self.finish(sink);
            return sink(line.number(), Err(too_long("line")));
        };
        let mut rest = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        // A brace that is no further in than the open record's own starts a new record: the last was cut off.
        if self
            .open
            .as_ref()
            .is_some_and(|open| rest.trim_ascii_start().starts_with(b"{") && indent(rest) <= open.indent)
        {
            self.finish(sink);
        }
        loop {
            if self.open.is_some() {
                let Some(after) = self.collect(rest, sink) else { return };
                rest = after;
            }
            let next = rest.trim_ascii_start();
            rest = match next {
                [] => return,
                [b'{', ..] => match self.index.scan(next) {
                    Ok(record) => {
                        sink(line.number(), Ok(record));
                        &next[record.raw().len()..]
                    }
                    Err(Fault::Unclosed) => {
                        let start = line.place(text.len() - rest.len());
                        self.open = Some(Open { start, indent: indent(rest), depth: 0, text: Some(Vec::new()) });
                        next
                    }
                    Err(fault) => return sink(line.number(), Err(describe(fault, next))),
                },
                [b'[', after @ ..] if !self.in_array && matches!(after.trim_ascii_start(), [] | [b'{', ..]) => {
                    self.in_array = true;
                    after
                }
                [b']', after @ ..] if self.in_array => {
                    self.in_array = false;
                    after
                }
                [b',', after @ ..] => after,
                _ => return sink(line.number(), Err(foreign(next).into())),
            };
        }
    }

    /// Gives up on the open record.
    pub fn finish(&mut self, sink: &mut Sink) {
        if let Some(Open { start, text: Some(_), .. }) = self.open.take() {
            sink(start.lines + 1, Err(describe(Fault::Unclosed, b"")));
        }
    }

    /// Adds a line to the open record. If that ends it, returns the rest of the line.
    fn collect<'a>(&mut self, line: &'a [u8], sink: &mut Sink) -> Option<&'a [u8]> {
        let open = self.open.as_mut()?;
        let number = open.start.lines + 1;
        let end = closing(line, &mut open.depth);
        let part = &line[..end.unwrap_or(line.len())];
        if open.text.take_if(|text| text.len() + part.len() > MAX_BYTES).is_some() {
            sink(number, Err(too_long("record")));
        }
        if let Some(text) = &mut open.text {
            append_within(text, part, MAX_BYTES);
        }
        let rest = &line[end?..];
        if let Some(text) = self.open.take()?.text {
            sink(number, self.index.scan(&text).map_err(|fault| describe(fault, &text)));
        }
        Some(rest)
    }
}

fn indent(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// Follows the nesting through `line`, and returns where it comes back to zero.
fn closing(line: &[u8], depth: &mut usize) -> Option<usize> {
    let (mut in_string, mut escaped) = (false, false);
    for (at, byte) in line.iter().enumerate() {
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
    None
}

fn too_long(what: &str) -> String {
    format!("the {what} is longer than the limit of {} MiB", MAX_BYTES >> 20)
}

fn describe(fault: Fault, record: &[u8]) -> String {
    match fault {
        Fault::Unclosed | Fault::CutOff => "the JSON record is cut off".into(),
        Fault::TooDeep => format!("the record is nested deeper than the limit of {MAX_DEPTH} levels"),
        Fault::Unexpected(at) => {
            format!("invalid JSON: unexpected `{}` at byte {} of the record", record[at].escape_ascii(), at + 1)
        }
    }
}

fn foreign(line: &[u8]) -> &'static str {
    match line {
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [b'P', b'K', 3, 4, ..] => "compressed data; unpack it first",
        _ if line.contains(&0) => "binary data, or text in an encoding other than UTF-8 and UTF-16",
        _ => "not a JSON object",
    }
}
