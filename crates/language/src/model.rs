//! The model of the five kinds of prompt: logistic regression over hashed features. `./x train` fits it.

use super::code::ENDING;
use super::{BREAK, Classes, Sentence, common};

/// How many kinds the model tells apart.
pub const KINDS: usize = 5;
/// A stored weight is its value times this, in one signed byte.
pub const WEIGHT_SCALE: f32 = 24.0;
/// How much a text's wording counts beside its cues.
const WORDING_SHARE: f32 = 3.0;
const CUE_SHARE: f32 = 0.6;
const SKELETON_WORDS: usize = 4;

/// A weights file. It opens with an eight-byte digest of its training features. Sorted records follow, each
/// a feature's key in three big-endian bytes and then its weight for each kind.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Model(pub &'static [u8]);

impl Model {
    pub const SHIPPED: Self = Self(include_bytes!("prompt.weights"));

    /// The chance of each kind, from 0 to 1.
    pub fn chances(&self, features: &Features) -> [f32; KINDS] {
        let records = self.0.as_chunks::<{ 3 + KINDS }>().0.get(1..).unwrap_or_default();
        let mut scores = [0.0; KINDS];
        for (key, value) in features.values() {
            let found = records.binary_search_by_key(&key, |&[a, b, c, ..]| u32::from_be_bytes([0, a, b, c]));
            for (score, weight) in scores.iter_mut().zip(found.map_or(&[][..], |at| &records[at][3..])) {
                *score += f32::from(weight.cast_signed()) * value / WEIGHT_SCALE;
            }
        }
        softmax(scores)
    }
}

/// Uses only basic arithmetic, whose results are the same on every platform; those of `exp` are not.
pub fn softmax(scores: [f32; KINDS]) -> [f32; KINDS] {
    let best = scores.into_iter().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| (0..10).fold(1.0 + (score - best).max(-20.0) / 1024.0, |power, _| power * power));
    let all: f32 = odds.iter().sum();
    odds.map(|odds| odds / all)
}

/// What the model sees of a text: sets of 24-bit keys.
#[derive(Debug, Clone, Default)]
pub struct Features {
    wording: Vec<u32>,
    cues: Vec<u32>,
}

impl Features {
    /// Each key and its value. Wording is scaled down by its length, so that a long text does not outweigh its cues.
    pub fn values(&self) -> impl Iterator<Item = (u32, f32)> {
        let share = WORDING_SHARE / (self.wording.len() as f32 + 8.0).sqrt();
        let wording = self.wording.iter().map(move |&key| (key, share));
        wording.chain(self.cues.iter().map(|&key| (key, CUE_SHARE))).chain([(0, 1.0)])
    }

    /// Adds a sentence's words, its pairs of neighbours, and the skeleton of its opening.
    pub(super) fn add_wording(&mut self, sentence: Sentence<'_>) {
        let mut previous = BREAK;
        for &word in sentence.words {
            self.wording.extend([key(&[word]), key(&[previous, word])]);
            previous = word;
        }
        sentence.clauses().for_each(|clause| self.add_skeleton(clause.opening(SKELETON_WORDS)));
    }

    /// Adds each of `classes`, as seen at `place`. Keys come from names, so reordering a cue file changes none.
    pub(super) fn add_cues(&mut self, place: u32, classes: Classes, names: &[&str]) {
        let present = names.iter().enumerate().filter(|(bit, _)| classes >> bit & 1 == 1);
        self.cues.extend(present.map(|(_, name)| key(&[place, super::word(name)])));
    }

    pub(super) fn add_measure(&mut self, measure: u32, value: u32) {
        self.cues.push(key(&[measure, value]));
    }

    pub(super) fn finish(mut self) -> Self {
        for keys in [&mut self.wording, &mut self.cues] {
            keys.sort_unstable();
            keys.dedup();
        }
        self
    }

    /// A skeleton such as "the _ _s a" carries over to words that were never seen.
    fn add_skeleton(&mut self, opening: Sentence<'_>) {
        let mut skeleton: Vec<u32> =
            [BREAK].into_iter().chain(opening.words.iter().map(|word| word & ENDING)).collect();
        for hit in common::CUES.hits(opening).iter().filter(|hit| hit.is(common::FUNCTION_WORD)) {
            skeleton[hit.start + 1] = opening.words[hit.start];
        }
        self.wording.extend((2..=skeleton.len()).map(|length| key(&skeleton[..length])));
    }
}

fn key(parts: &[u32]) -> u32 {
    parts.iter().fold(1_u32, |hash, part| (hash.rotate_left(13) ^ part).wrapping_mul(0x9e37_79b1)) >> 8
}
