use serde::{Deserialize, Serialize};

use crate::digest;

/// The first few of a set of files, as hashes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Files(Vec<u32>);

impl Files {
    const MOST: usize = 8;

    pub fn of<'a>(paths: impl Iterator<Item = &'a String>) -> Self {
        Self(paths.take(Self::MOST).map(|path| digest(&[path.as_bytes()]) as u32).collect())
    }

    /// A full set may have lost a file, so nothing is known to cover it.
    pub fn covers(&self, other: &Self) -> bool {
        other.0.len() < Self::MOST && other.0.iter().all(|file| self.0.contains(file))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        for file in &other.0 {
            if self.0.len() < Self::MOST && !self.0.contains(file) {
                self.0.push(*file);
            }
        }
    }
}
