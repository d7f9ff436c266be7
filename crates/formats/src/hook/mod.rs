//! Hook payloads to events, and advice to each client's reply.
//!
//! [`Hook::parse`] reads one payload, in whichever dialect it is written. A session's [`Stitcher`] turns
//! successive hooks into one stream of events, and [`Hook::reply`] words the answer.

mod client;
mod digest;
mod draft;
pub(crate) mod fields;
mod payload;
mod repeats;
mod reply;
mod stitch;
mod tail;
mod turn;

pub use crate::Client;
pub(crate) use client::Dialect;
pub(crate) use digest::Digest;
pub use payload::Hook;
pub(crate) use payload::{Call, Moment, Piece, as_json};
pub(crate) use reply::Form;
pub use stitch::Stitcher;
pub use tail::Transcripts;
