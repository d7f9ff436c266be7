//! Reads any supported log from bytes that the host supplies.
//!
//! Bytes become lines (`lines`), lines become JSON records (`records`), a client's `Transcript` says what each record
//! means, and `conversation` turns that into events.

mod anchor;
mod conversation;
mod cursor;
mod entry;
mod interpreter;
mod lines;
mod reader;
mod records;
mod replay;
mod seen;
mod transcript;
mod waiting;

pub(crate) use conversation::{Conversation, is_model};
pub use entry::{Batch, Entry, Head, LogError, Problem};
pub use reader::LogReader;
pub use seen::fingerprint;
pub(crate) use seen::hash;
pub(crate) use transcript::{Fault, Record, Transcript};
pub(crate) use waiting::Waiting;
