//! The matcher for compiled cue files.
//!
//! Each language has one file in `languages/`. A line such as `[reply]` opens a topic, which becomes a table `CUES` and
//! one constant a class, and `include_cues!(module, "reply")` brings those in. An unindented `name:` starts a class,
//! and each indented line below it is a pattern. `@name = …` defines a part for the rest of the file, and goes on over
//! indented lines. `#` starts a comment. `[examples]` comes last, and is read by `tests/languages.rs`.
//!
//! Every language's patterns are tried on every text, so none is detected and a text may mix them. A word matches in any
//! letter case, and without its accents. In Chinese, Japanese and Korean each character counts as a word.
//!
//! | Pattern | Matches |
//! |---|---|
//! | `you're right` | These words, after folding: also "You are right" and "youre right" |
//! | `fail/s/ed` | fail, fails or failed |
//! | `(a \| b c)`, `[a \| b c]` | One of the choices; one of them or nothing |
//! | `_`, `..`, `...` | One word; up to three; up to twelve. None leaves the clause |
//! | `_s`, `_ed`, `_ing` | One word with that ending |
//! | `^`, `$` | The start and the end of a clause |
//! | `,`, `?` | A break between clauses; a question mark |
//! | `!a`, `!(a \| b c)` | Nothing, if that does not come next |
//! | `CODE`, `QUOTE`, `NUMBER` | Inline code, a path or an identifier; a quotation; a number |

use std::ops::Range;

use super::code::{BREAK, ENDING, Id, LAST_ID, OPERAND, OPERAND_BITS, QUESTION, UNKNOWN, Word, op};
use super::{Sentence, Text};

const ANCHOR: u16 = op::EDGE << OPERAND_BITS;

/// A set of a topic's classes, one bit each.
pub type Classes = u64;

/// The compiled patterns of one topic.
pub struct Cues {
    /// The name of each class, by bit.
    pub names: &'static [&'static str],
    /// One for each language, English first.
    pub(crate) programs: &'static [&'static [u16]],
    /// Each word that can open a pattern, sorted, and where its run in `entries` starts and ends.
    pub(crate) openers: &'static [Id],
    pub(crate) runs: &'static [u16],
    /// Each pattern's language and its address in that program. The instruction before a pattern is its class.
    pub(crate) entries: &'static [(u8, u16)],
}

/// A class's longest match from one word of a sentence.
#[derive(Clone, Copy)]
pub struct Hit {
    pub class: Classes,
    pub start: usize,
    pub end: usize,
    pub(crate) language: u8,
}

impl Hit {
    pub fn is_english(&self) -> bool {
        self.language == 0
    }

    /// Whether its class is one of these.
    pub fn is(&self, classes: Classes) -> bool {
        self.class & classes != 0
    }
}

impl Cues {
    /// Every match in a sentence, ordered by start.
    pub fn hits(&self, sentence: Sentence<'_>) -> Vec<Hit> {
        self.hits_from(sentence, 0..sentence.words.len())
    }

    /// The classes that match in a sentence.
    pub fn classes(&self, sentence: Sentence<'_>) -> Classes {
        self.hits(sentence).iter().fold(0, |all, hit| all | hit.class)
    }

    /// The classes that match anywhere in a text.
    pub fn classes_in(&self, text: &Text<'_>) -> Classes {
        text.sentences().fold(0, |all, sentence| all | self.classes(sentence))
    }

    pub(super) fn hits_from(&self, sentence: Sentence<'_>, starts: Range<usize>) -> Vec<Hit> {
        let Sentence { words, ids, .. } = sentence;
        let mut hits: Vec<Hit> = Vec::new();
        for start in starts {
            let opens_clause = start == 0 || words[start - 1] == BREAK;
            let unindexed = if opens_clause { self.opened_by(UNKNOWN) } else { &[] };
            let indexed = if ids[start] == UNKNOWN { &[] } else { self.opened_by(ids[start]) };
            for &(language, entry) in indexed.iter().chain(unindexed) {
                let (program, entry) = (self.programs[usize::from(language)], usize::from(entry));
                let matcher = Matcher { program, words, ids, start };
                let is_anchored = program[entry] >> OPERAND_BITS == op::ALL && program.get(entry + 1) == Some(&ANCHOR);
                if is_anchored && !opens_clause {
                    continue;
                }
                let Some(length) = matcher.advance(entry, 1).checked_ilog2() else { continue };
                let hit = Hit { class: 1 << program[entry - 1], start, end: start + length as usize, language };
                // A class's patterns are filed together.
                match hits.last_mut() {
                    Some(last) if (last.class, last.start, last.language) == (hit.class, start, language) => {
                        last.end = last.end.max(hit.end)
                    }
                    _ => hits.push(hit),
                }
            }
        }
        hits
    }

    fn opened_by(&self, id: Id) -> &[(u8, u16)] {
        match self.openers.binary_search(&id) {
            Ok(found) => &self.entries[self.runs[found].into()..self.runs[found + 1].into()],
            Err(_) => &[],
        }
    }
}

/// Offsets from the start of a match, one bit each. Following all at once needs no backtracking.
type Offsets = u64;

struct Matcher<'a> {
    program: &'a [u16],
    words: &'a [Word],
    ids: &'a [Id],
    start: usize,
}

impl Matcher<'_> {
    /// Where the part at `address` can end, if it starts at any of `from`.
    fn advance(&self, address: usize, from: Offsets) -> Offsets {
        let instruction = self.program[address];
        let operand = instruction & OPERAND;
        let (body, end) = (address + 1, address + 1 + operand as usize);
        match instruction >> OPERAND_BITS {
            op::SET => {
                let set = &self.program[body..end];
                self.keep(from, |at| self.ids.get(at).is_some_and(|id| set.binary_search(id).is_ok())) << 1
            }
            op::ALL => {
                let (mut part, mut reached) = (body, from);
                while part < end && reached != 0 {
                    reached = self.advance_part(part, reached);
                    part = self.after(part);
                }
                reached
            }
            op::ANY => {
                let (mut part, mut reached) = (body, 0);
                while part < end {
                    reached |= self.advance_part(part, from);
                    part = self.after(part);
                }
                reached
            }
            op::NOT => self.keep(from, |at| self.advance(body, 1 << (at - self.start)) == 0),
            op::CALL => self.advance(operand as usize, from),
            op::GAP => {
                let (mut edge, mut reached) = (from, from);
                for _ in 0..operand {
                    edge = self.keep(edge, |at| self.in_clause(at)) << 1 & !reached;
                    reached |= edge;
                }
                reached
            }
            op::ONE => {
                self.keep(from, |at| {
                    self.in_clause(at) && (operand == 0 || self.words[at] & ENDING == u32::from(operand))
                }) << 1
            }
            op::EDGE if operand == 0 => self.keep(from, |at| at == 0 || self.words[at - 1] == BREAK),
            op::EDGE => self.keep(from, |at| !self.in_clause(at)),
            _ => self.keep(from, |at| self.ids.get(at) == Some(&instruction)) << 1,
        }
    }

    /// Most parts are one word tried at one place, which is not worth a call.
    #[inline(always)]
    fn advance_part(&self, address: usize, from: Offsets) -> Offsets {
        match self.program[address] {
            id @ ..=LAST_ID if from.is_power_of_two() => {
                Offsets::from(self.ids.get(self.start + from.trailing_zeros() as usize) == Some(&id)) * (from << 1)
            }
            _ => self.advance(address, from),
        }
    }

    fn after(&self, address: usize) -> usize {
        let instruction = self.program[address];
        match instruction >> OPERAND_BITS {
            op::ALL | op::ANY | op::SET | op::NOT => address + 1 + (instruction & OPERAND) as usize,
            _ => address + 1,
        }
    }

    fn in_clause(&self, at: usize) -> bool {
        self.words.get(at).is_some_and(|&word| word != BREAK && word != QUESTION)
    }

    fn keep(&self, offsets: Offsets, test: impl Fn(usize) -> bool) -> Offsets {
        let (mut left, mut kept) = (offsets, 0);
        while left != 0 {
            let offset = left.trailing_zeros();
            left &= left - 1;
            kept |= Offsets::from(test(self.start + offset as usize)) << offset;
        }
        kept
    }
}
