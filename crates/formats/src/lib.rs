//! Each coding agent's transcripts and hook payloads, as demur events. No I/O happens here, and no rule lives here.

mod client;
mod clients;
pub mod hook;
mod input;
mod json;
mod log;
mod markup;

pub use client::{Format, Home, LogFile, LogFolder, Spec, SubagentFolders, clients};
pub use clients::Client;
pub use log::{Batch, Entry, Head, LogError, LogReader, Problem, fingerprint};
