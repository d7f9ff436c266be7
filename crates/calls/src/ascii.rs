//! Searching and splitting short texts at ASCII delimiters.
//!
//! `str`'s own methods compile to a new searcher for each kind of pattern, set up for long texts. One plain loop for
//! all of them is quicker on words and paths, and far smaller in the WASM builds.

const MAX_ENTRY: usize = 24;

/// In these methods, `set` is a string of ASCII delimiters.
pub(crate) trait Ascii {
    /// The parts between delimiters, empty ones included.
    fn pieces<'a>(&'a self, set: &'a str) -> Pieces<'a>;
    /// What is before and after the first delimiter.
    fn cut(&self, set: &str) -> Option<(&str, &str)>;
    /// What is before and after the last delimiter.
    fn cut_last(&self, set: &str) -> Option<(&str, &str)>;
    /// What is before the first delimiter, or all of it.
    fn before(&self, set: &str) -> &str;
    /// What is before and after the first `needle`.
    fn around(&self, needle: &str) -> Option<(&str, &str)>;

    fn holds(&self, needle: &str) -> bool {
        self.around(needle).is_some()
    }

    fn holds_any(&self, set: &str) -> bool {
        self.cut(set).is_some()
    }
}

impl Ascii for str {
    fn pieces<'a>(&'a self, set: &'a str) -> Pieces<'a> {
        Pieces { rest: Some(self), set }
    }

    #[inline(never)]
    fn cut(&self, set: &str) -> Option<(&str, &str)> {
        let at = match *set.as_bytes() {
            [a, b] | [a @ b] => position(self.as_bytes(), a, b),
            _ => self.bytes().position(|byte| is_in(set, byte)),
        };
        without(self, at?, 1)
    }

    #[inline(never)]
    fn cut_last(&self, set: &str) -> Option<(&str, &str)> {
        without(self, self.bytes().rposition(|byte| is_in(set, byte))?, 1)
    }

    #[inline(never)]
    fn before(&self, set: &str) -> &str {
        self.cut(set).map_or(self, |(before, _)| before)
    }

    #[inline(never)]
    fn around(&self, needle: &str) -> Option<(&str, &str)> {
        let (text, needle) = (self.as_bytes(), needle.as_bytes());
        let at = memchr::memchr_iter(*needle.first()?, text).find(|at| text[*at..].starts_with(needle))?;
        without(self, at, needle.len())
    }
}

/// Where the first `a` or `b` is. Looks at eight bytes at a time, which at these lengths beats setting up SIMD.
fn position(mut bytes: &[u8], a: u8, b: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let mut at = 0;
    while let Some((chunk, rest)) = bytes.split_first_chunk() {
        let zeroed = [a, b].map(|byte| u64::from_le_bytes(*chunk) ^ (ONES * u64::from(byte)));
        let [first, second] = zeroed.map(|word| word.wrapping_sub(ONES) & !word & (ONES << 7));
        if first | second != 0 {
            return Some(at + (first | second).trailing_zeros() as usize / 8);
        }
        (bytes, at) = (rest, at + 8);
    }
    bytes.iter().position(|byte| *byte == a || *byte == b).map(|found| at + found)
}

/// A set of bytes, for loops that test every byte of a text.
pub(crate) struct ByteSet([bool; 256]);

impl ByteSet {
    pub(crate) const fn new(members: &str) -> Self {
        let (mut set, mut at) = ([false; 256], 0);
        while at < members.len() {
            set[members.as_bytes()[at] as usize] = true;
            at += 1;
        }
        Self(set)
    }

    pub(crate) fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

fn is_in(set: &str, byte: u8) -> bool {
    !byte.is_ascii_alphanumeric() && set.bytes().any(|delimiter| delimiter == byte)
}

fn without(text: &str, at: usize, length: usize) -> Option<(&str, &str)> {
    Some((text.get(..at)?, text.get(at + length..)?))
}

pub(crate) struct Pieces<'a> {
    rest: Option<&'a str>,
    set: &'a str,
}

impl Pieces<'_> {
    /// Whether any piece is in the list, in any letter case.
    #[inline(never)]
    pub(crate) fn any_in(mut self, list: &str) -> bool {
        self.any(|piece| has_any_case(list, piece))
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = &'a str;

    #[inline(never)]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        let cut = rest.cut(self.set);
        self.rest = cut.map(|(_, after)| after);
        Some(cut.map_or(rest, |(piece, _)| piece))
    }
}

/// Whether `word` is one of the space-separated words of `list`. None of those is longer than [`MAX_ENTRY`].
#[inline(never)]
pub(crate) fn has(list: &str, word: &str) -> bool {
    find(list, word, |entry| entry == word.as_bytes())
}

/// Like [`has`], in any letter case.
#[inline(never)]
pub(crate) fn has_any_case(list: &str, word: &str) -> bool {
    find(list, word, |entry| entry.eq_ignore_ascii_case(word.as_bytes()))
}

fn find(list: &str, word: &str, same: impl Fn(&[u8]) -> bool) -> bool {
    let (mut rest, Some(first), ..=MAX_ENTRY) = (list.as_bytes(), word.bytes().next(), word.len()) else {
        return false;
    };
    while let Some((entry, after)) = rest.split_at_checked(word.len()) {
        if entry[0] | 0x20 == first | 0x20 && matches!(after, [] | [b' ', ..]) && same(entry) {
            return !entry.contains(&b' ');
        }
        let Some(space) = position(rest, b' ', b' ') else { break };
        rest = &rest[space + 1..];
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_library() {
        for text in ["", "a", ":", "é:b.c:", "a line: that is long enough to take the other path. Really: é"] {
            assert_eq!(text.pieces(":. ").collect::<Vec<_>>(), text.split([':', '.', ' ']).collect::<Vec<_>>());
            assert_eq!((text.cut(":"), text.cut_last(":.")), (text.split_once(':'), text.rsplit_once([':', '.'])));
            assert_eq!(text.around(": é"), text.split_once(": é"));
        }
    }

    #[test]
    fn a_list_holds_only_whole_words() {
        assert_eq!(
            ["ab", "c", "a", "ab c", "", "AB"].map(|word| has("ab c", word)),
            [true, true, false, false, false, false]
        );
        assert!(has_any_case("ab c", "AB"));
    }
}
