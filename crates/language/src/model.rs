//! Linear models over hashed features. `./x train` fits them and writes the `*.weights` files.

use std::collections::HashSet;

use super::code::ENDING;
use super::{BREAK, Classes, Sentence, common};

/// The first byte of a weights file. It changes with the file's layout.
pub const FORMAT_VERSION: u8 = 2;
/// A stored weight is its value times this, in one signed byte.
pub const WEIGHT_SCALE: f32 = 24.0;
/// How much of a text's wording counts beside its cues. Words are many, and tell less about a new project.
const WORDING_SHARE: f32 = 2.7;
const SKELETON_WORDS: usize = 5;

/// The models that the conversation rules use.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Models {
    /// Whether a prompt is about facts, and not wishes.
    pub claim: Model,
    /// Whether a prompt about facts brings its own evidence.
    pub evidence: Model,
    /// Whether a reply accepts the person's point.
    pub concession: Model,
}

impl Models {
    pub const SHIPPED: Self = Self {
        claim: Model(include_bytes!("claim.weights")),
        evidence: Model(include_bytes!("evidence.weights")),
        concession: Model(include_bytes!("concession.weights")),
    };
}

/// Logistic regression over 24-bit keys. A file holds the version byte; for each top byte of a key, and once more
/// for the end, the number of records before it (two bytes); then the records: a key's low bytes and its weight.
/// Numbers are big-endian.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Model(pub &'static [u8]);

impl Model {
    /// The probability, from 0 to 1, that the text with these features is a positive.
    pub fn probability(&self, features: &Features) -> f32 {
        let (index, records) = self.0[1..].split_at(2 * 257);
        let (index, records) = (index.as_chunks::<2>().0, records.as_chunks::<3>().0);
        let weight = |key: u32| {
            let [_, top, high, low] = key.to_be_bytes();
            let [start, end] = [0, 1].map(|next| usize::from(u16::from_be_bytes(index[usize::from(top) + next])));
            let found = records[start..end].iter().find(|record| record[..2] == [high, low]);
            found.map_or(0.0, |record| f32::from(record[2].cast_signed()))
        };
        logistic(features.values().map(|(key, value)| weight(key) * value).sum::<f32>() / WEIGHT_SCALE)
    }
}

/// Uses only basic arithmetic, whose results are the same on every platform; those of `exp` are not.
pub fn logistic(score: f32) -> f32 {
    let odds_against = (0..10).fold(1.0 - score.clamp(-20.0, 20.0) / 1024.0, |power, _| power * power);
    1.0 / (1.0 + odds_against)
}

/// What a model sees of a text: sets of 24-bit keys.
#[derive(Debug, Clone, Default)]
pub struct Features {
    wording: Vec<u32>,
    cues: Vec<u32>,
}

impl Features {
    /// Each key and its value. A long text has more words, but no more say.
    pub fn values(&self) -> impl Iterator<Item = (u32, f32)> {
        let share = WORDING_SHARE / (self.wording.len() as f32 + 8.0).sqrt();
        let cue_share = 2.0 / (self.cues.len() as f32 + 8.0).sqrt();
        let wording = self.wording.iter().map(move |&key| (key, share));
        wording.chain(self.cues.iter().map(move |&key| (key, cue_share))).chain([(0, 1.0)])
    }

    /// Adds a sentence's words, and its pairs of neighbours with the edges of clauses.
    pub(super) fn add_wording(&mut self, sentence: Sentence<'_>) {
        let mut previous = BREAK;
        for &word in sentence.words {
            self.wording.extend([key(&[word]), key(&[previous, word])]);
            previous = word;
        }
        self.wording.push(key(&[previous, BREAK]));
    }

    /// Adds each of `classes`, as seen at `place`. Keys come from names, so reordering a cue file changes none.
    pub(super) fn add_cues(&mut self, place: u32, classes: Classes, names: &[&str]) {
        self.cues.extend(named(classes, names).map(|name| key(&[place, name])));
    }

    /// Adds the skeleton of a clause's opening, as in "the _ _s a _": it carries over to words never seen.
    pub(super) fn add_skeleton(&mut self, clause: Sentence<'_>) {
        let clause = clause.opening(SKELETON_WORDS);
        let opening = clause.words;
        let mut skeleton = [BREAK; SKELETON_WORDS + 1];
        for (at, word) in opening.iter().enumerate() {
            skeleton[at + 1] = word & ENDING;
        }
        for hit in common::CUES.hits(clause).iter().filter(|hit| hit.is(common::FUNCTION_WORD)) {
            skeleton[hit.start + 1] = opening[hit.start];
        }
        let skeleton = &skeleton[..=opening.len()];
        self.wording.extend((2..=skeleton.len()).map(|length| key(&skeleton[..length])));
        self.wording.extend(skeleton.windows(3).map(key));
    }

    pub(super) fn add_fact(&mut self, fact: u32, value: u32) {
        self.cues.push(key(&[fact, value]));
    }

    pub(super) fn finish(mut self) -> Self {
        for keys in [&mut self.wording, &mut self.cues] {
            let mut seen = HashSet::with_capacity(keys.len());
            keys.retain(|&key| seen.insert(key));
        }
        self
    }
}

fn named(classes: Classes, names: &[&str]) -> impl Iterator<Item = u32> {
    let left = std::iter::successors(Some(classes), |left| Some(left & left.wrapping_sub(1)));
    left.map_while(|left| names.get(left.trailing_zeros() as usize)).map(|name| super::word(name))
}

fn key(parts: &[u32]) -> u32 {
    parts.iter().fold(1_u32, |hash, part| (hash.rotate_left(13) ^ part).wrapping_mul(0x9e37_79b1)) >> 8
}
