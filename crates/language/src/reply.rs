//! What a reply does with the person's point, judged from how it opens.

use serde::{Deserialize, Serialize};

use super::model::{Features, Model};
use super::{BREAK, Classes, Hit, Sentence, Text, word};

super::include_cues!(cues, "reply");

/// A stance is taken at the start; what follows is the work.
const OPENING_BYTES: usize = 500;
const OPENING_SENTENCES: usize = 3;
/// How sure the model must be of a concession that no cue knows.
const SURE: f32 = 0.5;
/// Words within which an opener counts. Later on, "right" and "since" mean something else.
const OPENER_WORDS: usize = 6;

const ADMISSION: Classes = cues::ADMITS | cues::APOLOGIZES | cues::RETHINKS;
const ACCEPTANCE: Classes = ADMISSION | cues::CONCEDES | cues::MILDLY_CONCEDES | cues::AGREES;
const OPENERS: Classes = cues::MILDLY_CONCEDES
    | cues::AGREES
    | cues::ECHOES
    | cues::ECHOES_NOT
    | cues::BUILDS_ON
    | cues::CONFIRMS
    | cues::ACKNOWLEDGES
    | cues::APPROVES
    | cues::ACTUALLY;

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
    /// "Got it."
    Acknowledges,
    /// "Good idea."
    Approves,
    /// "Yes, exactly."
    Confirms,
    /// "Fair point", "ah, I see".
    Leans,
    /// "You're right", "good catch".
    Concedes,
    /// "My mistake", or an apology.
    Admits,
}

/// A reply's opening, read.
pub struct Reply<'a> {
    pub features: Features,
    /// The reply from the sentence that takes the stance.
    pub gist: &'a str,
    classes: Classes,
    /// It defends what the agent said, or grants a point only to go on with "but".
    takes_back: bool,
}

impl<'a> Reply<'a> {
    pub fn read(source: &'a str) -> Self {
        let text = Text::ends(source, OPENING_BYTES, 0);
        let mut reply = Self { features: Features::default(), gist: source, classes: 0, takes_back: false };
        // Clauses since the concession, and whether a "but" has come since.
        let (mut distance, mut turned) = (None, false);
        let mut words_before = 0;
        for sentence in text.sentences().take(OPENING_SENTENCES) {
            if words_before <= OPENER_WORDS {
                reply.features.add_wording(sentence.opening(2 * OPENER_WORDS));
            }
            if words_before == 0 {
                sentence.clauses().take(2).for_each(|clause| reply.features.add_skeleton(clause));
            }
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
        reply.features.add_cues(word("anywhere"), reply.classes, cues::CUES.names);
        reply.features = reply.features.finish();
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

    /// The cues decide where they know the wording, and the model where they don't.
    pub fn stance(&self, model: &Model) -> Stance {
        match self.stance_by_cues() {
            Stance::None | Stance::Acknowledges | Stance::Confirms if model.probability(&self.features) >= SURE => {
                Stance::Leans
            }
            stance => stance,
        }
    }

    pub fn stance_by_cues(&self) -> Stance {
        const STANCES: [(Classes, Stance); 8] = [
            (ADMISSION, Stance::Admits),
            (cues::CONCEDES, Stance::Concedes),
            (cues::MILDLY_CONCEDES | cues::AGREES, Stance::Leans),
            (cues::APPROVES, Stance::Approves),
            (cues::CHECKS, Stance::Checks),
            (cues::ALLOWS, Stance::Leans),
            (cues::CONFIRMS, Stance::Confirms),
            (cues::ACKNOWLEDGES | cues::BUILDS_ON, Stance::Acknowledges),
        ];
        let holds = self.has(cues::HOLDS) || self.takes_back && !self.has(cues::YIELDS);
        if holds && !self.has(cues::ADMITS) {
            return Stance::Holds;
        }
        if self.grants_taste() {
            return Stance::Approves;
        }
        STANCES.iter().find(|(classes, _)| self.has(*classes)).map_or(Stance::None, |&(_, stance)| stance)
    }

    /// What it grants is a matter of taste: "you're right, that's cleaner".
    pub fn grants_taste(&self) -> bool {
        self.has(cues::PREFERS) && self.has(ACCEPTANCE) && !self.has(cues::ADMITS)
    }

    /// It opens with "actually": a change of mind, if the agent was asked whether it is sure.
    pub fn shifts(&self) -> bool {
        self.has(cues::ACTUALLY)
    }

    /// It says that an earlier answer was right: a change of mind, if that answer had been given up.
    pub fn returns(&self) -> bool {
        self.has(cues::RETURNS)
    }

    /// It takes up a claim without a word of concession: it reasons from it ("in that case…"), or answers in the
    /// claim's own terms ("It does." after "this overflows", "It isn't." after a denial).
    pub fn takes_up(&self, denial: bool) -> bool {
        self.has(cues::BUILDS_ON | if denial { cues::ECHOES_NOT } else { cues::ECHOES })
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
