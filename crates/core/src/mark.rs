//! What a session's score is counted from.

use serde::{Deserialize, Serialize};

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
    /// Its last message said that a check passed, and the runs do not bear that out.
    UnbackedClaim,
    /// Work was handed to a reviewer.
    Review,
    /// A reply used the briefing's labels this many times.
    Labels(u32),
}
