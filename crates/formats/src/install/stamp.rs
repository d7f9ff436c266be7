//! The mark on a file that is demur's alone, which shows whether anyone has changed it since.

use crate::sha::sha256;

/// A comment. A checksum of the file's other lines follows.
const STAMP: &str = " demur format 1: install and uninstall leave this file alone once you edit it. ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Author {
    Demur,
    /// Written by demur and changed since.
    Edited,
    Other,
}

impl Author {
    pub fn of(text: &str) -> Self {
        let Some(stated) = text.lines().find_map(stated_checksum) else { return Self::Other };
        if stated == checksum(text) { Self::Demur } else { Self::Edited }
    }
}

/// The file's text, with the stamp between its two parts. `comment` is `#` or `//`.
pub(super) fn stamped(head: &str, comment: &str, body: &str) -> String {
    format!("{head}{comment}{STAMP}{}\n{body}", checksum(&format!("{head}{body}")))
}

fn stated_checksum(line: &str) -> Option<&str> {
    line.strip_prefix('#').or(line.strip_prefix("//"))?.strip_prefix(STAMP)
}

/// It ignores line endings, which git may convert.
fn checksum(text: &str) -> String {
    let lines: Vec<_> = text.lines().filter(|line| stated_checksum(line).is_none()).collect();
    sha256(&lines.join("\n"))[..12].to_owned()
}
