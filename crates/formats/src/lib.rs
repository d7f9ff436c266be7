//! Each coding agent's transcripts and hook payloads, as demur events, and how demur is installed in it.
//! No I/O happens here, and no rule lives here.

mod bounded;
mod client;
mod clients;
pub mod hook;
mod input;
pub mod install;
mod json;
mod log;
mod markup;
mod path;
mod sha;

pub use client::{Format, Home, LogFile, LogFolder, Spec, SubagentFolders, clients};
pub use clients::Client;
pub use log::{Batch, Entry, Head, LogError, LogReader, Problem, fingerprint};
