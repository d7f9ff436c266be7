//! Identifies a report or a message without keeping it.

use demur_core::{digest, sanitize};

/// Texts that agree this far are taken for the same.
pub(super) const SIGNIFICANT_BYTES: usize = 64 * 1024;

#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(u64);

impl Digest {
    pub fn of(text: &str) -> Self {
        Self::default().text(text)
    }

    /// Adds a field. White space is left out: two copies of one message or JSON value may differ in it.
    pub fn text(self, text: &str) -> Self {
        self.bytes(
            &sanitize::head(text, SIGNIFICANT_BYTES)
                .bytes()
                .filter(|byte| !byte.is_ascii_whitespace())
                .collect::<Vec<u8>>(),
        )
    }

    pub fn number(self, number: i64) -> Self {
        self.bytes(&number.to_le_bytes())
    }

    /// Short enough to keep hundreds in a session's state.
    pub fn short(self) -> u32 {
        self.0 as u32
    }

    fn bytes(self, bytes: &[u8]) -> Self {
        Self(digest(&[&self.0.to_le_bytes(), bytes]))
    }
}
