//! Hook payloads to events, and advice to each client's reply.
//!
//! [`Hook::parse`] reads one payload, in whichever dialect it is written. A session's [`Stitcher`] turns
//! successive hooks into one stream of events, and [`Hook::reply`] words the answer.

mod dialect;
mod digest;
mod draft;
mod fields;
mod model;
mod moment;
mod parse;
mod payload;
mod repeats;
mod reply;
mod run;
mod stitch;
mod tail;
mod turn;

pub(crate) use dialect::{Dialect, Form, Hooks};
pub(crate) use digest::Digest;
pub(crate) use fields::{Fields, same_name};
pub(crate) use moment::{Call, Moment, Piece};
pub use payload::Hook;
pub(crate) use run::Run;
pub use stitch::Stitcher;
pub(crate) use tail::News;
pub use tail::Transcripts;
