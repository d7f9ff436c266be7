//! A text as the speaker's own sentences of folded words.

use std::ops::Range;

use crate::code::{BREAK, Id, QUESTION, Word};
use crate::split::{self, CODE, NUMBER, QUOTE, Split};
use crate::{own, vocabulary};

/// Bytes that [`Text::new`] reads from each end of a text.
pub const HEAD: usize = 2000;
pub const TAIL: usize = 1000;

/// What somebody said, without what they only quoted.
pub struct Text<'a> {
    pub words: Vec<Word>,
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
        let mut text = Split::default();
        text.words.reserve(source.len().min(head + tail) / 4);
        for window in own::windows(source, head, tail) {
            for part in own::parts(window) {
                match part {
                    own::Part::Own(paragraph) => split::paragraph(paragraph, &mut text),
                    own::Part::Quoted(quoted) => text.quoted.push(quoted),
                }
            }
        }
        let Split { words, sentences, quoted } = text;
        Self { ids: words.iter().map(|&word| vocabulary::id(word)).collect(), words, sentences, quoted }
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
    pub ids: &'a [Id],
    /// The sentence as it was written.
    pub source: &'a str,
    /// Whose negations, hedges and conditions count.
    pub language: u8,
}

impl<'a> Sentence<'a> {
    /// Its clauses, each as a sentence of its own with the same `source`.
    pub fn clauses(&self) -> impl Iterator<Item = Sentence<'a>> + use<'a> {
        let sentence = *self;
        self.words.split(|&word| word == BREAK).scan(0, move |start, words| {
            let clause = sentence.part(*start..*start + words.len());
            *start += words.len() + 1;
            Some(clause)
        })
    }

    /// Where the clause that leads up to word `at` starts.
    pub fn clause_start(&self, at: usize) -> usize {
        self.words[..at].iter().rposition(|&word| word == BREAK).map_or(0, |found| found + 1)
    }

    /// Its first words, up to `most` of them.
    pub fn opening(&self, most: usize) -> Self {
        self.part(0..self.words.len().min(most))
    }

    /// The words in `range`, as a sentence of their own.
    pub fn part(&self, range: Range<usize>) -> Self {
        Self { words: &self.words[range.clone()], ids: &self.ids[range], ..*self }
    }
}

pub fn is_english(words: &[Word], ids: &[Id]) -> bool {
    let own = words.iter().zip(ids).filter(|(word, _)| ![BREAK, QUESTION, CODE, NUMBER, QUOTE].contains(word));
    own.map(|(_, &id)| if vocabulary::IN_ENGLISH[usize::from(id)] { 2 } else { -1 }).sum::<i32>() >= 0
}
