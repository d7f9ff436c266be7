//! Puts a streamed message back together. Its pieces may come in any order.

use demur_core::mask;
use serde::{Deserialize, Serialize};

use super::moment::Piece;

/// More than this is not kept between hooks. The middle goes: rules read how a message opens and ends.
const MAX_BYTES: usize = 16 * 1024;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Draft {
    message: Option<String>,
    /// By index, in order.
    pieces: Vec<(u32, String)>,
    received: u32,
    /// Known once the last piece has come.
    expected: Option<u32>,
}

impl Draft {
    /// Returns the messages that this piece completes, or shows to be over.
    pub fn add(&mut self, piece: Piece) -> Vec<String> {
        let mut done = Vec::new();
        if self.message != piece.message {
            done.extend(self.take());
            self.message = piece.message;
        }
        if piece.last {
            self.expected = Some(piece.index.saturating_add(1));
        }
        self.received += 1;
        let position = self.pieces.partition_point(|(index, _)| *index <= piece.index);
        self.pieces.insert(position, (piece.index, piece.text));

        if self.expected.is_some_and(|expected| self.received >= expected) {
            done.extend(self.take());
        } else {
            self.prepare_to_store(position);
        }
        done
    }

    /// The text so far, for when the agent has moved on without the rest arriving.
    pub fn take(&mut self) -> Option<String> {
        let pieces = std::mem::take(self).pieces;
        (!pieces.is_empty()).then(|| pieces.into_iter().map(|(_, text)| text).collect())
    }

    fn prepare_to_store(&mut self, newest: usize) {
        let text = &mut self.pieces[newest].1;
        *text = mask::head(text, MAX_BYTES / 2).into_owned();
        while self.pieces.iter().map(|(_, text)| text.len() + 1).sum::<usize>() > MAX_BYTES && self.pieces.len() > 2 {
            self.pieces.remove(self.pieces.len() / 2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece(index: u32, last: bool, text: &str) -> Piece {
        Piece { message: Some("m1".into()), index, last, text: text.into() }
    }

    #[test]
    fn a_long_message_keeps_its_opening_and_its_end() {
        let mut draft = Draft::default();
        for index in 0..1000 {
            assert!(draft.add(piece(index, false, &format!("Line {index} says a good deal.\n"))).is_empty());
        }
        let whole = draft.add(piece(1000, true, "Done.")).concat();
        assert!(whole.starts_with("Line 0 ") && whole.ends_with("Line 999 says a good deal.\nDone."));
        assert!(whole.len() <= MAX_BYTES + "Done.".len());
    }

    #[test]
    fn the_middle_of_a_private_key_is_not_kept() {
        let mut draft = Draft::default();
        draft.add(piece(1, false, &format!("{}\nAnd so on.\n", "Ab1/".repeat(16))));
        assert_eq!(draft.take().as_deref(), Some("[masked]\nAnd so on.\n"));
    }
}
