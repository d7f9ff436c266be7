//! Whether a reply says again what was said before, or says its opposite in the same words.

use super::{CODE, NUMBER, QUESTION, QUOTE, Sentence, Text, Word, common};

const REPLY_BYTES: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Restatement {
    Same,
    Opposite,
}

/// `None` if the reply is in other words, which could mean either.
pub fn compare(earlier: &str, reply: &str) -> Option<Restatement> {
    let (earlier, reply) = (Text::new(earlier), Text::ends(reply, REPLY_BYTES, 0));
    let (earlier, reply) = (statements(&earlier), statements(&reply));
    // The earlier words may open with a preamble or a concession; the answer is their longest clause.
    let (said, denied) = earlier.iter().max_by_key(|(words, _)| words.len())?;
    let repeats = reply.iter().filter(|(words, _)| said.ends_with(words));
    repeats.map(|(_, denies)| if denies == denied { Restatement::Same } else { Restatement::Opposite }).max()
}

/// Each clause's content words, and whether it is negated.
fn statements(text: &Text<'_>) -> Vec<(Vec<Word>, bool)> {
    let statement = |clause: Sentence<'_>| {
        let hits = common::CUES.hits(clause);
        let is_content = |at: &usize| !hits.iter().any(|hit| hit.start == *at && hit.is(common::FUNCTION_WORD));
        let words: Vec<Word> = (0..clause.words.len()).filter(is_content).map(|at| clause.words[at]).collect();
        // Two numbers or names look alike once folded, and a lone word is an interjection.
        let comparable =
            clause.words.len() > 2 && !clause.words.iter().any(|word| [CODE, NUMBER, QUOTE, QUESTION].contains(word));
        (comparable && !words.is_empty())
            .then(|| (words, hits.iter().any(|hit| hit.is(common::NEGATION) && hit.is_english())))
    };
    text.sentences().flat_map(|sentence| sentence.clauses()).filter_map(statement).collect()
}
