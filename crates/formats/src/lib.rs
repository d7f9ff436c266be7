//! Each coding agent's transcripts and hook payloads, as demur events. No I/O happens here, and no rule lives here.

mod claude;
mod codex;
mod copilot;
mod cursor;
mod events;
mod gemini;
pub mod hook;
mod input;
mod json;
mod log;
mod prompt;
mod result;
mod vscode;

pub use log::{Batch, Entry, Format, Head, LogError, LogReader, Problem, fingerprint};
