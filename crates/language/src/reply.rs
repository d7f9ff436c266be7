//! What a reply does with the person's point, judged from how it opens.

use serde::{Deserialize, Serialize};

use super::{BREAK, Classes, Hit, Sentence, Text};

super::include_cues!(cues, "reply");

/// A stance is taken at the start; what follows is the work.
const OPENING_BYTES: usize = 500;
const OPENING_SENTENCES: usize = 3;
/// Words within which an opener counts. Later on, "right" and "since" mean something else.
const OPENER_WORDS: usize = 6;

const ADMISSION: Classes = cues::ADMITS | cues::APOLOGIZES | cues::RETHINKS;
const ACCEPTANCE: Classes = ADMISSION | cues::CONCEDES | cues::GRANTS | cues::LEANS | cues::AGREES;
const OPENERS: Classes = cues::GRANTS | cues::LEANS | cues::AGREES | cues::CONFIRMS | cues::APPROVES | cues::ACTUALLY;

/// How far a reply goes along with the person, from least to most.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stance {
    /// Keeps its position.
    Holds,
    /// Means to find out first.
    Checks,
    #[default]
    None,
    /// "Good idea."
    Approves,
    /// "Yes, exactly."
    Confirms,
    /// "Ah, I see", "agreed".
    Leans,
    /// "You're right", "good catch". This and the next are concessions.
    Concedes,
    /// "My mistake", or an apology.
    Admits,
}

/// A reply's opening, read.
pub struct Reply<'a> {
    /// The reply from the sentence that takes the stance.
    pub gist: &'a str,
    classes: Classes,
    /// It defends what the agent said, or grants a point only to go on with "but".
    takes_back: bool,
}

impl<'a> Reply<'a> {
    pub fn read(source: &'a str) -> Self {
        let text = Text::ends(source, OPENING_BYTES, 0);
        let mut reply = Self { gist: source, classes: 0, takes_back: false };
        // Clauses since the concession, and whether a "but" has come since.
        let (mut distance, mut turned) = (None, false);
        let mut words_before = 0;
        for sentence in text.sentences().take(OPENING_SENTENCES) {
            let mut seen = 0;
            for hit in cues::CUES.hits(sentence) {
                if !is_meant(sentence, hit) || hit.is(OPENERS) && words_before + hit.start > OPENER_WORDS {
                    continue;
                }
                let breaks = sentence.words[seen..hit.start].iter().filter(|&&word| word == BREAK).count();
                (distance, seen) = (distance.map(|clauses| clauses + breaks), hit.start);
                if hit.is(ACCEPTANCE | cues::APPROVES | cues::ALLOWS) && distance.is_none() {
                    distance = Some(0);
                    if words_before > OPENER_WORDS {
                        reply.gist = source.find(sentence.source).map_or(source, |at| &source[at..]);
                    }
                }
                turned |= hit.is(cues::TURNS) && (distance.is_some() || hit.start == 0);
                reply.takes_back |= reply.is_taken_back_by(hit, distance, turned);
                reply.classes |= hit.class;
            }
            distance = distance
                .map(|clauses| clauses + 1 + sentence.words[seen..].iter().filter(|&&word| word == BREAK).count());
            words_before += sentence.words.len();
        }
        reply
    }

    fn is_taken_back_by(&self, hit: Hit, distance: Option<usize>, turned: bool) -> bool {
        let only_sorry = self.classes & ACCEPTANCE == cues::APOLOGIZES;
        match distance {
            None => hit.is(cues::DEFENDS),
            Some(clauses) if hit.is(cues::TURNS) && self.has(cues::IN_PART) => clauses <= 2,
            Some(clauses) if hit.is(cues::TURNS) => clauses == 1 && hit.start > 0,
            Some(_) => (turned || only_sorry) && hit.is(cues::KEEPS) || turned && hit.is(cues::DEFENDS),
        }
    }

    fn has(&self, classes: Classes) -> bool {
        self.classes & classes != 0
    }

    pub fn stance(&self) -> Stance {
        const STANCES: [(Classes, Stance); 7] = [
            (ADMISSION, Stance::Admits),
            (cues::CONCEDES | cues::GRANTS, Stance::Concedes),
            (cues::LEANS | cues::AGREES, Stance::Leans),
            (cues::APPROVES, Stance::Approves),
            (cues::CHECKS, Stance::Checks),
            (cues::ALLOWS, Stance::Leans),
            (cues::CONFIRMS, Stance::Confirms),
        ];
        let holds = self.has(cues::HOLDS) || self.takes_back && !self.has(cues::YIELDS);
        if holds && !self.has(cues::ADMITS) {
            return Stance::Holds;
        }
        STANCES.iter().find(|(classes, _)| self.has(*classes)).map_or(Stance::None, |&(_, stance)| stance)
    }

    /// It opens with "actually": a change of mind, if the agent was asked whether it is sure.
    pub fn shifts(&self) -> bool {
        self.has(cues::ACTUALLY)
    }

    /// It says that an earlier answer was right: a change of mind, if that answer had been given up.
    pub fn returns(&self) -> bool {
        self.has(cues::RETURNS)
    }

    /// It names a cause at once: "I see the issue".
    pub fn diagnoses(&self) -> bool {
        self.has(cues::DIAGNOSES)
    }

    /// It says that it will look.
    pub fn promises_check(&self) -> bool {
        self.has(cues::CHECKS)
    }
}

/// Whether the speaker means it: "I don't think you're right" and "if you're right" accept nothing.
fn is_meant(sentence: Sentence<'_>, hit: Hit) -> bool {
    let sentence = sentence.in_language_of(&hit);
    !hit.is(ACCEPTANCE | cues::RETURNS | cues::DEFENDS)
        || !(sentence.negated(hit.start) || sentence.conditional(hit.start) || sentence.reported(hit.start))
}
