//! One pass over a record that checks its structure and notes where each value lies.

use demur_core::json::MAX_DEPTH;

use super::Value;
use super::quote::next_quote;

/// Nodes that any value may fill. Each level nearer the top than `SHALLOW` may fill `HEADROOM` more, so a huge
/// list is checked but not indexed to its end, and the fields around it still are. The index stays under 10 MB.
const NODES: usize = 1 << 18;
const HEADROOM: usize = 1 << 16;
const SHALLOW: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub start: u32,
    pub end: u32,
    /// How many nodes the value has, this one included.
    pub span: u32,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Fault {
    /// The text ends between values, so another line may continue it.
    Unclosed,
    /// The text ends inside a string or a word.
    CutOff,
    Unexpected(usize),
    TooDeep,
}

/// Reusable storage for the index of one record.
#[derive(Default)]
pub(crate) struct Index(Vec<Node>);

impl Index {
    /// Indexes the value at the start of `source`, which is shorter than 4 GiB. What follows it is left alone.
    pub fn scan<'a>(&'a mut self, source: &'a [u8]) -> Result<Value<'a>, Fault> {
        self.0.clear();
        self.value(source, token(source, 0)?.0, 0, true)?;
        Ok(Value { source, nodes: &self.0 })
    }

    /// Returns where the value that begins at `start` ends.
    #[inline(always)]
    fn value(&mut self, source: &[u8], start: usize, depth: usize, keep: bool) -> Result<usize, Fault> {
        let end = match source[start] {
            b'"' => string_end(source, start + 1)?,
            b'{' | b'[' => return self.container(source, start, depth + 1, keep),
            _ => word_end(source, start)?,
        };
        self.leaf(start, end, keep);
        Ok(end)
    }

    #[inline(always)]
    fn leaf(&mut self, start: usize, end: usize, keep: bool) {
        if keep {
            self.0.push(Node { start: start as u32, end: end as u32, span: 1 });
        }
    }

    fn container(&mut self, source: &[u8], start: usize, depth: usize, keep: bool) -> Result<usize, Fault> {
        if depth > MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let own = self.0.len();
        if keep {
            self.0.push(Node { start: start as u32, end: 0, span: 0 });
        }
        let room = if keep { NODES + HEADROOM * SHALLOW.saturating_sub(depth) } else { 0 };
        let close = if source[start] == b'{' { b'}' } else { b']' };
        let (mut at, mut byte) = token(source, start + 1)?;
        if byte != close {
            loop {
                let keep = self.0.len() < room;
                if close == b'}' {
                    expect(at, byte, b'"')?;
                    let end = string_end(source, at + 1)?;
                    self.leaf(at, end, keep);
                    (at, byte) = token(source, end)?;
                    expect(at, byte, b':')?;
                    (at, _) = token(source, at + 1)?;
                }
                (at, byte) = token(source, self.value(source, at, depth, keep)?)?;
                if byte == close {
                    break;
                }
                expect(at, byte, b',')?;
                (at, byte) = token(source, at + 1)?;
            }
        }
        if keep {
            self.0[own] = Node { start: start as u32, end: at as u32 + 1, span: (self.0.len() - own) as u32 };
        }
        Ok(at + 1)
    }
}

#[inline(always)]
fn expect(at: usize, byte: u8, wanted: u8) -> Result<(), Fault> {
    if byte == wanted { Ok(()) } else { Err(Fault::Unexpected(at)) }
}

/// The next byte that is not white space, and its position.
#[inline(always)]
fn token(source: &[u8], mut at: usize) -> Result<(usize, u8), Fault> {
    loop {
        match source.get(at) {
            Some(&byte) if byte > b' ' || !byte.is_ascii_whitespace() => return Ok((at, byte)),
            Some(_) => at += 1,
            None => return Err(Fault::Unclosed),
        }
    }
}

/// Only quotes are looked for: escapes are checked in the few strings that get decoded.
#[inline(always)]
fn string_end(source: &[u8], mut from: usize) -> Result<usize, Fault> {
    loop {
        let quote = next_quote(source, from).ok_or(Fault::CutOff)?;
        from = quote + 1;
        if source[quote - 1] != b'\\' || !ends_in_escape(&source[..quote]) {
            return Ok(from);
        }
    }
}

fn ends_in_escape(text: &[u8]) -> bool {
    text.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1
}

#[inline(always)]
fn word_end(source: &[u8], start: usize) -> Result<usize, Fault> {
    let mut end = start;
    while matches!(source.get(end), Some(b'0'..=b'9' | b'a'..=b'z' | b'E' | b'+' | b'-' | b'.')) {
        end += 1;
    }
    match &source[start..end] {
        b"true" | b"false" | b"null" | [b'0'..=b'9'] | [b'-' | b'0'..=b'9', .., b'0'..=b'9'] => Ok(end),
        _ if end == source.len() => Err(Fault::CutOff),
        _ => Err(Fault::Unexpected(start)),
    }
}
