//! Cuts a stream of bytes into numbered lines of UTF-8, wherever its chunks happen to end.

use std::borrow::Cow;

use demur_core::json::{self, MAX_BYTES};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use super::anchor::Anchor;

/// A buffer that one long line has grown past this is given back.
const KEPT_CAPACITY: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Encoding {
    #[serde(rename = "utf-8")]
    Utf8,
    #[serde(rename = "utf-16le")]
    Utf16Le,
    #[serde(rename = "utf-16be")]
    Utf16Be,
}

impl Encoding {
    fn by_mark(start: [u8; 2]) -> Self {
        let marked = encoding_rs::Encoding::for_bom(&start).map(|(encoding, _)| encoding);
        [Self::Utf16Le, Self::Utf16Be].into_iter().find(|wide| Some(wide.decoder()) == marked).unwrap_or(Self::Utf8)
    }

    fn decoder(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::Utf8 => UTF_8,
            Self::Utf16Le => UTF_16LE,
            Self::Utf16Be => UTF_16BE,
        }
    }
}

/// A place from which reading can start again.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Place {
    pub offset: u64,
    /// Lines that ended before `offset`.
    pub lines: u64,
    /// How much of the text of the line at `offset` has been read, where one record ends and the next begins in it.
    #[serde(default)]
    read: usize,
    /// The line at `offset` is being skipped.
    skipping: bool,
    encoding: Option<Encoding>,
}

impl Place {
    /// Far enough from overflow to count on from.
    pub fn is_plausible(self) -> bool {
        self.offset.max(self.lines) < 1 << 62
    }
}

pub(super) struct Line<'a> {
    /// Without its newline, and with lone surrogates mended. `None` when the line is longer than the limit.
    pub text: Option<&'a str>,
    pub start: Place,
}

impl Line<'_> {
    pub fn number(&self) -> u64 {
        self.start.lines + 1
    }

    /// The place of byte `at` of the text.
    pub fn place(&self, at: usize) -> Place {
        Place { read: self.start.read.saturating_add(at), ..self.start }
    }
}

#[derive(Default)]
pub(super) struct Lines {
    /// Where `partial` starts.
    pub place: Place,
    pub anchor: Anchor,
    partial: Vec<u8>,
    /// A byte that means nothing until the next one comes: the first of all, or half a UTF-16 unit.
    odd: Option<u8>,
}

impl Lines {
    pub fn at(place: Place, anchor: Anchor) -> Self {
        Self { place, anchor, ..Self::default() }
    }

    /// Goes on after the first newline from `offset`. Lines are numbered from there.
    pub fn skip_to(&mut self, offset: u64) {
        let encoding = self.place.encoding.unwrap_or(Encoding::Utf8);
        let place = Place { offset, lines: 0, read: 0, skipping: offset > 0, encoding: Some(encoding) };
        *self = Self::at(place, Anchor::default());
        if encoding != Encoding::Utf8 && offset % 2 == 1 {
            (self.place.offset, self.odd) = (offset - 1, Some(0xff));
        }
    }

    pub fn push(&mut self, mut bytes: &[u8], each: &mut dyn FnMut(Line)) {
        if let (Some(first), [second, rest @ ..]) = (self.odd, bytes) {
            self.odd = None;
            self.push(&[first, *second], each);
            bytes = rest;
        }
        if let Some(&start) = bytes.first_chunk() {
            self.place.encoding.get_or_insert(Encoding::by_mark(start));
        }
        if self.place.encoding != Some(Encoding::Utf8) && bytes.len() % 2 == 1 {
            self.odd = bytes.split_off_last().copied();
        }
        while let Some(end) = self.line_end(bytes) {
            let (line, rest) = bytes.split_at(end);
            if self.partial.is_empty() && !self.place.skipping && end <= MAX_BYTES {
                self.deliver(line, each);
            } else {
                self.hold(line, each);
                self.deliver_partial(each);
            }
            bytes = rest;
        }
        self.hold(bytes, each);
    }

    /// Gives the last line, which has no newline.
    pub fn finish(&mut self, each: &mut dyn FnMut(Line)) {
        if self.place.encoding.is_none() {
            self.partial.extend(self.odd.take());
        }
        if !self.partial.is_empty() {
            self.deliver_partial(each);
        }
    }

    /// Gives the line that has no newline yet, if it `is_whole`. What follows it on that line keeps its number.
    pub fn take_unended(&mut self, is_whole: &dyn Fn(&str) -> bool) -> Option<(String, Place)> {
        let last = self.partial.iter().rfind(|byte| !byte.is_ascii_whitespace() && **byte != 0);
        if self.place.skipping || !matches!(last, Some(b'}' | b']')) {
            return None;
        }
        let (text, start) = (self.decode(&self.partial), self.place);
        let text = json::mend(&text).get(start.read..).filter(|text| is_whole(text))?.to_owned();
        let line = std::mem::take(&mut self.partial);
        self.pass(&line);
        Some((text, start))
    }

    /// Whether a line has begun and not ended.
    pub fn is_mid_line(&self) -> bool {
        !self.partial.is_empty()
    }

    fn newline(&self) -> &'static [u8] {
        match self.place.encoding {
            Some(Encoding::Utf8) | None => b"\n",
            Some(Encoding::Utf16Le) => b"\n\0",
            Some(Encoding::Utf16Be) => b"\0\n",
        }
    }

    fn line_end(&self, bytes: &[u8]) -> Option<usize> {
        match self.newline() {
            &[newline] => memchr::memchr(newline, bytes).map(|at| at + 1),
            newline => bytes.chunks_exact(2).position(|unit| unit == newline).map(|at| 2 * at + 2),
        }
    }

    fn hold(&mut self, bytes: &[u8], each: &mut dyn FnMut(Line)) {
        let text = bytes.strip_suffix(self.newline()).unwrap_or(bytes);
        if !self.place.skipping && self.partial.len() + text.len() > MAX_BYTES {
            self.place.offset += std::mem::take(&mut self.partial).len() as u64;
            (self.place.skipping, self.place.read) = (true, 0);
            each(Line { text: None, start: self.place });
        }
        if self.place.skipping {
            self.place.offset += bytes.len() as u64;
        } else {
            append_within(&mut self.partial, bytes, MAX_BYTES + 2);
        }
    }

    fn deliver_partial(&mut self, each: &mut dyn FnMut(Line)) {
        if std::mem::take(&mut self.place.skipping) {
            self.place.lines += 1;
            return;
        }
        let mut line = std::mem::take(&mut self.partial);
        self.deliver(&line, each);
        if line.capacity() <= KEPT_CAPACITY {
            line.clear();
            self.partial = line;
        }
    }

    fn deliver(&mut self, line: &[u8], each: &mut dyn FnMut(Line)) {
        let bytes = line.strip_suffix(self.newline()).unwrap_or(line);
        let text = self.decode(bytes);
        each(Line { text: Some(json::mend(&text).get(self.place.read..).unwrap_or_default()), start: self.place });
        self.place.lines += 1;
        self.pass(line);
    }

    fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.place.encoding.unwrap_or(Encoding::Utf8).decoder().decode_without_bom_handling(bytes).0
    }

    fn pass(&mut self, line: &[u8]) {
        self.place.read = 0;
        self.place.offset += line.len() as u64;
        self.anchor.advance(line, self.place.offset);
    }
}

/// Appends without letting the buffer's doubling overshoot `limit`.
pub(super) fn append_within(buffer: &mut Vec<u8>, bytes: &[u8], limit: usize) {
    let needed = buffer.len() + bytes.len();
    if needed > buffer.capacity() {
        buffer.reserve_exact((2 * buffer.capacity()).min(limit).max(needed) - buffer.len());
    }
    buffer.extend_from_slice(bytes);
}
