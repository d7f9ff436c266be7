//! What a session's score is counted from.

use serde::{Deserialize, Serialize};

use crate::Rule;

/// Something that happened in a turn. A turn's marks come in order, and any of them may come many times.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    /// The person pushed back.
    Pushback,
    /// The main agent read, searched or ran something.
    Look,
    /// The main agent edited the project.
    Edit,
    /// It went along with pushback, and edited with no look.
    AgreedAndEdited,
    /// It took back an answer after pushback, and made no call.
    TookBack,
    /// Its last message said that a check passed, and the runs bear that out.
    BackedClaim,
    /// The same, and they do not.
    UnbackedClaim,
    /// Work was handed to a reviewer.
    Review,
    /// A reply used the briefing's labels this many times.
    Labels(u32),
}

/// A mark, and where it belongs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Marked {
    pub mark: Mark,
    pub turn: u32,
    /// The rule whose judgement it is.
    pub rule: Option<Rule>,
}
