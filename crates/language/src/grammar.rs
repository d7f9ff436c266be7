//! What the cues that all topics share say of a sentence: whether it asks, denies, hedges or reports.

use crate::text::is_english;
use crate::{Classes, Hit, QUESTION, Sentence, common};

impl Sentence<'_> {
    /// Whether it asks something, with or without a question mark.
    pub fn is_question(&self) -> bool {
        self.words.last() == Some(&QUESTION)
            || common::CUES.hits_from(*self, 0..self.words.len().min(1)).iter().any(|hit| hit.is(common::ASKING))
    }

    /// The sentence as the language of this hit reads it: Portuguese "no" denies nothing. The default is English.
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
        let end = at.min(self.words.len());
        let hits = common::CUES.hits_from(*self, self.clause_start(end)..end);
        // Other languages borrow English words, as in the Vietnamese for "the tests do not pass": "test chưa pass".
        let is_borrowed = || self.language == 0 && !is_english(self.words, self.ids);
        hits.iter().any(|hit| hit.is(classes) && (hit.language == self.language || is_borrowed()))
    }
}
