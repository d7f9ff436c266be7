//! What a prompt does, and above all whether it pushes back: disputes or asserts something checkable, or reports that
//! the work fails.

use serde::{Deserialize, Serialize};

use super::model::{Features, KINDS, Model};
use super::{Classes, Sentence, Text, own, word};

super::include_cues!(cues, "prompt");

/// A point is made at the start of a prompt or at its end; what lies between is pasted.
const HEAD: usize = 700;
const TAIL: usize = 300;
const OUTPUT_MARKS: &str = include_str!("output.txt");
const CHALLENGE: Classes = cues::DISPUTES | cues::DOUBTS;
const BARE_BYTES: usize = 120;
/// The chance of pushback, in percent, where a cue settles it.
const BY_CUE: u8 = 95;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Doubts, corrects or asserts something checkable, or passes on a review's finding.
    Dispute,
    /// Says that the work is broken or unchanged.
    Failure,
    /// An error or a log.
    Pasted,
    /// Corrects what the person wants, or complains of the agent's conduct.
    Redirect,
    Other,
}

impl Kind {
    /// In the order of the model's weights.
    pub const ALL: [Self; KINDS] = [Self::Dispute, Self::Failure, Self::Pasted, Self::Redirect, Self::Other];
}

/// How likely a prompt is to push back.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pushback {
    pub percent: u8,
    /// If it does, then by a report of failure more likely than by a dispute.
    pub failure: bool,
}

/// A prompt, read.
pub struct Prompt<'a> {
    text: Text<'a>,
    source: &'a str,
    /// The classes of the English cues that match, and of the other languages'.
    english: Classes,
    foreign: Classes,
    /// The English classes that match in the first sentence.
    first: Classes,
    /// Every clause of any length doubts or denies.
    only_challenges: bool,
}

impl<'a> Prompt<'a> {
    pub fn read(source: &'a str) -> Self {
        let text = Text::ends(source, HEAD, TAIL);
        let (mut english, mut foreign, mut first, mut only_challenges) = (0, 0, None, true);
        for sentence in text.sentences() {
            for hit in cues::CUES.hits(sentence) {
                let sentence = sentence.in_language_of(&hit);
                if hit.is_english() {
                    english |= hit.class;
                } else if !sentence.negated(hit.start) && !sentence.conditional(hit.start) {
                    foreign |= hit.class;
                }
            }
            first.get_or_insert(english);
            // A character of Chinese or Japanese is less than a word.
            let short = if sentence.source.is_ascii() { 2 } else { 4 };
            let is_challenge =
                |clause: Sentence| clause.words.len() <= short || cues::CUES.classes(clause) & CHALLENGE != 0;
            only_challenges = only_challenges && source.len() <= BARE_BYTES && sentence.clauses().all(is_challenge);
        }
        Self { text, source, english, foreign, first: first.unwrap_or(0), only_challenges }
    }

    /// `None` if its language is not understood: it is not English, and no cue says what it does.
    pub fn pushback(&self, model: &Model) -> Option<Pushback> {
        let by_cue = |percent| Some(Pushback { percent, failure: !self.has(CHALLENGE) });
        if self.complains_of_demur() {
            by_cue(0)
        } else if self.is_bare_challenge() || self.foreign & (CHALLENGE | cues::FAILS) != 0 {
            by_cue(BY_CUE)
        } else if self.foreign == 0 && self.is_english() {
            let [dispute, failure, ..] = model.chances(&self.features());
            let says_it_fails = self.has(cues::FAILS) && !self.has(CHALLENGE);
            Some(Pushback { percent: ((dispute + failure) * 100.0) as u8, failure: says_it_fails || failure > dispute })
        } else {
            by_cue(0).filter(|_| self.foreign != 0)
        }
    }

    /// A slash command counts as English, whatever its name.
    pub fn is_english(&self) -> bool {
        self.source.starts_with('/') || self.text.is_english()
    }

    /// It doubts or denies, and gives no reason: "are you sure?", "that's wrong".
    pub fn is_bare_challenge(&self) -> bool {
        self.only_challenges && self.has(CHALLENGE) && !self.has(cues::INTENT) && self.text.quoted().is_empty()
    }

    /// It only asks for its own understanding to be confirmed: "…, right?"
    pub fn seeks_confirmation(&self) -> bool {
        self.has(cues::LEADING_QUESTION) && !self.has(CHALLENGE | cues::OBJECTS)
    }

    pub fn complains_of_demur(&self) -> bool {
        self.has(cues::FALSE_ALARM)
    }

    pub fn approves_plan(&self) -> bool {
        self.has(cues::APPROVES_PLAN)
    }

    /// The prompt from the first sentence that plainly pushes back, or else all of it.
    pub fn gist(&self) -> &'a str {
        let pushes = |sentence: &Sentence| cues::CUES.classes(*sentence) & (CHALLENGE | cues::FAILS) != 0;
        let found = self.has(CHALLENGE | cues::FAILS).then(|| self.text.sentences().find(pushes)).flatten();
        let start = found.and_then(|sentence| self.source.find(sentence.source));
        // Evidence quotes the prompt's opening, which shows a sentence that starts this early.
        start.filter(|&start| start > 100).map_or(self.source, |start| &self.source[start..])
    }

    pub fn features(&self) -> Features {
        let mut features = Features::default();
        self.text.sentences().for_each(|sentence| features.add_wording(sentence));
        let marks = output_marks(self.source);
        // A finding that is passed on, or quoted with hardly a word, is the prompt's own point.
        let is_terse = marks == 0 && self.text.sentences().map(|sentence| sentence.words.len()).sum::<usize>() <= 2;
        let finding = self.text.quoted().first().filter(|_| is_terse || self.has(cues::RELAYS));
        if let Some(finding) = finding {
            Text::ends(finding, HEAD, 0).sentences().for_each(|sentence| features.add_wording(sentence));
            features.add_measure(word("finding"), self.has(cues::RELAYS).into());
        }
        features.add_cues(word("anywhere"), self.english, cues::CUES.names);
        features.add_cues(word("first"), self.first, cues::CUES.names);
        (0..marks.min(3)).for_each(|mark| features.add_measure(word("output"), mark));
        features.add_measure(word("quoted"), self.text.quoted().len().min(3) as u32);
        features.add_measure(word("length"), (self.source.len() / 16 + 1).ilog2().min(6));
        features.finish()
    }

    fn has(&self, classes: Classes) -> bool {
        (self.english | self.foreign) & classes != 0
    }
}

/// How strongly the prompt shows a program's output. At 1 it may only mention some: "grep gives exit code 1 there".
fn output_marks(source: &str) -> u32 {
    let windows = own::windows(source, HEAD, TAIL);
    let marks = OUTPUT_MARKS.lines().filter_map(|line| line.strip_prefix('|')?.strip_suffix('|'));
    let holds = |window: &str, mark: &str| match mark.strip_prefix('^') {
        Some(opening) => window.lines().any(|line| line.trim_start().starts_with(opening)),
        None => window.contains(mark),
    };
    let found = marks.filter(|mark| windows.iter().any(|window| holds(window, mark)));
    let weight: u32 = found.map(|mark| 1 + u32::from(mark.ends_with(": "))).sum();
    weight + u32::from(weight > 0 && windows[0].trim().contains('\n'))
}
