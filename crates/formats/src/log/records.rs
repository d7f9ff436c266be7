//! Finds JSON objects in lines: one a line, pretty-printed over several, or the items of an array.

use demur_core::json::MAX_BYTES;

use super::lines::{Line, Place, append_within};
use super::transcript::Record;
use crate::json::describe;

const CUT_OFF: &str = "the JSON record is cut off";
const DOCUMENT_CUT_OFF: &str = "the JSON is cut off, so the file is incomplete or still being written";

/// Takes what is found. A problem has the number of the line on which its record starts.
pub(super) trait Sink {
    /// Parses the record. It has no effect if that fails.
    fn record(&mut self, record: &mut Record) -> serde_json::Result<()>;

    fn problem(&mut self, line: u64, message: String);
}

#[derive(Default)]
pub(super) struct Records {
    pub in_array: bool,
    /// The file ended inside a record or an array.
    pub cut_off: bool,
    open: Option<Open>,
}

/// A record that has not ended with its first line.
struct Open {
    start: Place,
    indent: usize,
    depth: usize,
    /// Its last line stopped inside a string.
    in_string: bool,
    /// `None` once it has passed the limit.
    text: Option<Vec<u8>>,
}

impl Open {
    /// Whether this line shows that the record was cut off, by starting another.
    fn is_cut_off_by(&self, line: &str) -> bool {
        let text = self.text.as_deref().unwrap_or_default();
        // A document need not be indented, so there a brace goes on with it wherever JSON allows a value.
        let is_document = self.start.lines == 0 || text.starts_with(b"{\n") || text.starts_with(b"{\r\n");
        let wants_value =
            is_document && self.depth > 1 && matches!(text.trim_ascii_end().last(), Some(b'[' | b',' | b':'));
        line.trim_ascii_start().starts_with('{') && indent(line) <= self.indent && (self.in_string || !wants_value)
    }
}

impl Records {
    /// Where the record that is still being collected starts.
    pub fn unfinished(&self) -> Option<Place> {
        self.open.as_ref().map(|open| open.start)
    }

    pub fn line(&mut self, line: Line, sink: &mut dyn Sink) {
        let Some(text) = line.text else {
            self.give_up(sink);
            return sink.problem(line.number(), too_long("line"));
        };
        // Files that were joined have a byte-order mark at the start of each.
        let mut rest = text.strip_prefix('\u{feff}').unwrap_or(text);
        if self.open.as_ref().is_some_and(|open| open.is_cut_off_by(rest)) {
            self.give_up(sink);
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
                    let mut record = Record::new(line.number(), next.trim_ascii_end());
                    match sink.record(&mut record) {
                        Ok(()) => &next[record.json().len()..],
                        Err(error) if error.is_eof() => {
                            let start = line.place(text.len() - rest.len());
                            self.open = Some(Open {
                                start,
                                indent: indent(rest),
                                depth: 0,
                                in_string: false,
                                text: Some(Vec::new()),
                            });
                            next
                        }
                        Err(_) if next.contains('\0') => return sink.problem(line.number(), NOT_TEXT.into()),
                        Err(error) => return sink.problem(line.number(), invalid(&error, line.number())),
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
                // A program that prints a document may first say so, with no newline.
                _ if line.number() == 1 && next.trim_ascii_end().ends_with('{') && !next.contains('"') => {
                    &next[next.trim_ascii_end().len() - 1..]
                }
                _ => return sink.problem(line.number(), "not a JSON object".into()),
            };
        }
    }

    /// Whether nothing would be left open after this line.
    pub fn is_ended_by(&self, line: &str) -> bool {
        let mut depth = self.open.as_ref().map_or(0, |open| open.depth) + usize::from(self.in_array);
        let mut rest = line.trim_ascii_end();
        while let Ok(end) = closing(rest, &mut depth) {
            rest = &rest[end..];
            if rest.is_empty() {
                return true;
            }
        }
        false
    }

    /// Reports what is left open at the end of a file of so many `lines`.
    pub fn finish(&mut self, lines: u64, sink: &mut dyn Sink) {
        let in_array = std::mem::take(&mut self.in_array);
        match self.open.take() {
            Some(Open { text: None, .. }) => return,
            Some(Open { start, .. }) if start.lines == 0 => sink.problem(1, DOCUMENT_CUT_OFF.into()),
            Some(Open { start, .. }) => sink.problem(start.lines + 1, CUT_OFF.into()),
            None if in_array => sink.problem(lines, DOCUMENT_CUT_OFF.into()),
            None => return,
        }
        self.cut_off = true;
    }

    fn give_up(&mut self, sink: &mut dyn Sink) {
        if let Some(Open { start, text: Some(_), .. }) = self.open.take() {
            sink.problem(start.lines + 1, CUT_OFF.into());
        }
    }

    /// Adds a line to the open record. If that ends it, returns the rest of the line.
    fn collect<'a>(&mut self, line: &'a str, sink: &mut dyn Sink) -> Option<&'a str> {
        let open = self.open.as_mut()?;
        let number = open.start.lines + 1;
        let end = match closing(line, &mut open.depth) {
            Ok(end) => Some(end),
            // No other line can go on with a string. Inside a longer record the damage is left for the parser to
            // name, so that its other lines are not problems too, and a first line may be a document that was cut.
            Err(Stop::InString) if line.starts_with('{') && number > 1 => Some(line.trim_ascii_end().len()),
            Err(stop) => {
                open.in_string = matches!(stop, Stop::InString);
                None
            }
        };
        let part = &line[..end.unwrap_or(line.len())];
        if open.text.take_if(|text| text.len() + part.len() > MAX_BYTES).is_some() {
            sink.problem(number, too_long("record"));
        }
        if let Some(text) = &mut open.text {
            append_within(text, part.as_bytes(), MAX_BYTES);
            text.extend(end.is_none().then_some(b'\n'));
        }
        let rest = &line[end?..];
        let text = self.open.take()?.text;
        if let Some(text) = text.as_deref().map(String::from_utf8_lossy)
            && let Err(error) = sink.record(&mut Record::new(number, &text))
        {
            sink.problem(number, invalid(&error, number));
        }
        Some(rest)
    }
}

const NOT_TEXT: &str = "binary or compressed data, or an encoding other than UTF-8 and UTF-16 with a byte-order mark";

fn indent(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}

/// Where a line stops that leaves its record open.
enum Stop {
    InString,
    BetweenValues,
}

/// Follows the nesting through `line`, and returns where the depth comes back to zero.
fn closing(line: &str, depth: &mut usize) -> Result<usize, Stop> {
    let (mut in_string, mut escaped) = (false, false);
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'{' | b'[' => *depth += 1,
            b'}' | b']' => {
                *depth = depth.saturating_sub(1);
                if *depth == 0 {
                    return Ok(at + 1);
                }
            }
            _ => {}
        }
    }
    Err(if in_string { Stop::InString } else { Stop::BetweenValues })
}

fn too_long(what: &str) -> String {
    format!("the {what} is longer than the limit of {} MiB", MAX_BYTES >> 20)
}

fn invalid(error: &serde_json::Error, first_line: u64) -> String {
    match error.line() as u64 {
        _ if error.is_eof() => CUT_OFF.into(),
        ..=1 => format!("invalid JSON: {} at byte {} of the record", describe(error), error.column()),
        line => format!("invalid JSON: {} on line {}", describe(error), first_line + line - 1),
    }
}
