//! Small sets that remember whether they have seen something, without keeping it.

use serde::{Deserialize, Serialize};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const WIDTH: usize = 6;

/// A 64-bit hash of `parts`. Stored state and finding ids depend on it, so it must never change.
pub fn digest(parts: &[&[u8]]) -> u64 {
    // FNV-1a, with a final mix because its high bits are weak on short input.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for byte in parts.iter().flat_map(|part| part.iter().chain(&[0xff])) {
        hash = (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
    }
    hash = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash ^ hash >> 29
}

/// The last `N` distinct things added, as 36-bit hashes. They stay in their stored text form, so loading and saving
/// a set is one copy.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Fingerprints<const N: usize>(String);

impl<const N: usize> Fingerprints<N> {
    pub fn contains(&self, parts: &[&str]) -> bool {
        holds(&self.0, fingerprint(parts))
    }

    /// Adds `parts`, and says whether they were new.
    pub fn insert(&mut self, parts: &[&str]) -> bool {
        add(&mut self.0, fingerprint(parts), N)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn fingerprint(parts: &[&str]) -> [u8; WIDTH] {
    let hash = parts.iter().fold(0_u64, |hash, part| digest(&[&hash.to_le_bytes(), part.as_bytes()]));
    std::array::from_fn(|i| ALPHABET[(hash >> (6 * i)) as usize % 64])
}

fn holds(set: &str, print: [u8; WIDTH]) -> bool {
    set.as_bytes().as_chunks().0.contains(&print)
}

fn add(set: &mut String, print: [u8; WIDTH], capacity: usize) -> bool {
    if holds(set, print) {
        return false;
    }
    set.extend(print.map(char::from));
    let excess = set.len() - crate::sanitize::tail(set, capacity * WIDTH).len();
    set.drain(..excess);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_is_forgotten_first() {
        let mut set = Fingerprints::<2>::default();
        assert_eq!(["a", "b", "a", "c"].map(|item| set.insert(&[item])), [true, true, false, true]);
        assert_eq!(["a", "b", "c"].map(|item| set.contains(&[item])), [false, true, true]);
    }

    #[test]
    fn parts_do_not_run_together() {
        assert_ne!(digest(&[b"ab", b"c"]), digest(&[b"a", b"bc"]));
    }
}
