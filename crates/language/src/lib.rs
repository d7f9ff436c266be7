//! What a prompt or a reply does. Text is read as the speaker's own words, folded and cut into sentences.
//!
//! Phrases live in one cue file for each language, which the build script compiles to tables: see [`Cues`].
//! Work is linear in the text, and only the two ends of a long text are looked at.

pub mod claim;
mod code;
mod cues;
pub mod label;
pub mod model;
mod own;
pub mod prompt;
pub mod reply;
pub mod request;
pub mod restate;
mod split;
#[cfg(test)]
mod tests;

use std::ops::Range;

use code::Id;
pub use code::{BREAK, QUESTION, Word, word};
pub use cues::{Classes, Cues, Hit};
pub use model::Model;
pub use split::{CODE, NUMBER, QUOTE};

/// Declares a module that holds a topic's table and its class constants.
macro_rules! include_cues {
    ($module:ident, $name:literal) => {
        // A class that only feeds a model is never named in code.
        #[allow(dead_code)]
        mod $module {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".cues.rs"));
        }
    };
}
pub(crate) use include_cues;

include_cues!(common, "common");

/// Bytes that [`Text::new`] reads from each end of a text.
const HEAD: usize = 2000;
const TAIL: usize = 1000;

/// What somebody said, without what they only quoted.
#[derive(Default)]
pub struct Text<'a> {
    words: Vec<Word>,
    ids: Vec<Id>,
    sentences: Vec<(Range<usize>, &'a str)>,
    quoted: Vec<&'a str>,
}

impl<'a> Text<'a> {
    /// Reads the first 2,000 and the last 1,000 bytes.
    pub fn new(source: &'a str) -> Self {
        Self::ends(source, HEAD, TAIL)
    }

    /// Reads the first `head` and the last `tail` bytes.
    pub fn ends(source: &'a str, head: usize, tail: usize) -> Self {
        let mut text = Self::default();
        text.words.reserve(source.len().min(head + tail) / 4);
        for window in own::windows(source, head, tail) {
            for part in own::parts(window) {
                match part {
                    own::Part::Own(paragraph) => split::paragraph(paragraph, &mut text),
                    own::Part::Quoted(quoted) => text.quoted.push(quoted),
                }
            }
        }
        text.ids = text.words.iter().map(|&word| cues::id(word)).collect();
        text
    }

    /// The speaker's own sentences, in order.
    pub fn sentences(&self) -> impl DoubleEndedIterator<Item = Sentence<'_>> + ExactSizeIterator {
        self.sentences.iter().map(|(range, source)| Sentence {
            words: &self.words[range.clone()],
            ids: &self.ids[range.clone()],
            source,
            language: 0,
        })
    }

    /// Whether a third or more of its words are known to the English cues. Text with no words is taken for English.
    pub fn is_english(&self) -> bool {
        is_english(&self.words, &self.ids)
    }

    /// What was set aside: code blocks, `>` lines, quotations, and lines of pasted code or output.
    pub fn quoted(&self) -> &[&'a str] {
        &self.quoted
    }

    /// Whether the speaker says `phrase`, both folded. For phrases that come from config.
    pub fn says(&self, phrase: &str) -> bool {
        let spoken = |words: &[Word]| -> Vec<Word> { words.iter().copied().filter(|&word| word != BREAK).collect() };
        let phrase = spoken(&Text::new(phrase).words);
        !phrase.is_empty() && spoken(&self.words).windows(phrase.len()).any(|window| window == phrase)
    }
}

/// One sentence, list item or heading.
#[derive(Clone, Copy)]
pub struct Sentence<'a> {
    /// Folded words, with [`BREAK`] between clauses and [`QUESTION`] for a question mark.
    pub words: &'a [Word],
    ids: &'a [Id],
    /// The sentence as it was written.
    pub source: &'a str,
    /// Whose negations, hedges and conditions count.
    language: u8,
}

impl<'a> Sentence<'a> {
    /// Whether it asks something, with or without a question mark.
    pub fn is_question(&self) -> bool {
        self.words.last() == Some(&QUESTION)
            || common::CUES.hits_from(*self, 0..self.words.len().min(1)).iter().any(|hit| hit.is(common::ASKING))
    }

    /// Its clauses, each as a sentence of its own with the same `source`.
    pub fn clauses(&self) -> impl Iterator<Item = Sentence<'a>> + use<'a> {
        let sentence = *self;
        self.words.split(|&word| word == BREAK).scan(0, move |start, words| {
            let clause = sentence.part(*start..*start + words.len());
            *start += words.len() + 1;
            Some(clause)
        })
    }

    /// Its first words, up to `most` of them.
    pub fn opening(&self, most: usize) -> Self {
        self.part(0..self.words.len().min(most))
    }

    /// The words in `range`, as a sentence of their own.
    pub fn part(&self, range: Range<usize>) -> Self {
        Self { words: &self.words[range.clone()], ids: &self.ids[range], ..*self }
    }

    /// The sentence as the language of this hit reads it: Portuguese "no" denies nothing. It is English until then.
    #[must_use]
    pub fn in_language_of(self, hit: &Hit) -> Self {
        Self { language: hit.language, ..self }
    }

    /// Whether a negation comes before word `at` in its clause.
    pub fn negated(&self, at: usize) -> bool {
        self.preceded_by(common::NEGATION, at)
    }

    /// Whether a hedge or a condition ("should", "maybe", "if") comes before word `at` in its clause.
    pub fn hedged(&self, at: usize) -> bool {
        self.preceded_by(common::HEDGE | common::CONDITION, at)
    }

    /// Whether a condition ("if", "whether") comes before word `at` in its clause.
    pub fn conditional(&self, at: usize) -> bool {
        self.preceded_by(common::CONDITION, at)
    }

    /// Whether the clause credits word `at` to somebody else ("the reviewer said…").
    pub fn reported(&self, at: usize) -> bool {
        self.preceded_by(common::REPORT, at)
    }

    fn preceded_by(&self, classes: Classes, at: usize) -> bool {
        let before = &self.words[..at.min(self.words.len())];
        let start = before.iter().rposition(|&word| word == BREAK).map_or(0, |found| found + 1);
        let hits = common::CUES.hits_from(*self, start..before.len());
        // Other languages borrow English words, as in the Vietnamese for "the tests do not pass": "test chưa pass".
        let is_borrowed = || self.language == 0 && !is_english(self.words, self.ids);
        hits.iter().any(|hit| hit.is(classes) && (hit.language == self.language || is_borrowed()))
    }
}

fn is_english(words: &[Word], ids: &[Id]) -> bool {
    let own = words.iter().zip(ids).filter(|(word, _)| ![BREAK, QUESTION, CODE, NUMBER, QUOTE].contains(word));
    own.map(|(_, &id)| if cues::IN_ENGLISH[usize::from(id)] { 2 } else { -1 }).sum::<i32>() >= 0
}
