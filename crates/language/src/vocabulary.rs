//! The words of all cue files, each with a small number by which patterns name it.

use crate::code::{BUCKET_BITS, Id, UNKNOWN, WORD_BITS, Word};

include!(concat!(env!("OUT_DIR"), "/vocabulary.rs"));

pub(super) fn id(word: Word) -> Id {
    let bucket = (word >> (WORD_BITS - BUCKET_BITS)) as usize;
    (BUCKETS[bucket]..BUCKETS[bucket + 1]).find(|&at| VOCABULARY[usize::from(at)] == word).map_or(UNKNOWN, |at| at + 1)
}
