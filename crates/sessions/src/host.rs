//! What a host supplies, and what it is told when that cannot be read.

use std::cmp::Ordering;
use std::io;
use std::sync::Arc;

use demur_core::{Config, mask};
use serde::Serialize;

pub trait Host {
    /// Copies the file's bytes from `offset` into `buffer`, and says how many. Zero means that the file ends there.
    /// Besides logs, it is asked for the small files that some clients keep beside them, which need not exist.
    fn read(&self, path: &str, offset: u64, buffer: &mut [u8]) -> io::Result<usize>;

    /// The config for a session that began in `cwd`.
    fn config(&self, cwd: Option<&str>) -> Arc<Config>;

    /// The checkouts that a log which names no working folder may belong to. `file` is one that it worked on.
    fn checkouts(&self, _file: Option<&str>) -> Vec<String> {
        Vec::new()
    }
}

/// A line or a log that could not be read.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Problem {
    pub source: String,
    /// Null when it concerns the whole file.
    pub line: Option<u64>,
    pub message: String,
    /// A path that the person named gave nothing.
    pub fatal: bool,
}

impl Problem {
    pub fn new(source: &str, line: Option<u64>, message: &str) -> Self {
        Self { source: source.into(), line, message: mask::secrets(message).into_owned(), fatal: false }
    }

    /// By source, then by line, with those about a whole file last.
    pub fn order(&self, other: &Self) -> Ordering {
        (&self.source, self.line.is_none(), self.line).cmp(&(&other.source, other.line.is_none(), other.line))
    }

    pub fn unreadable(source: &str, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::new(source, None, "no such file or folder"),
            _ => Self::new(source, None, &format!("cannot be read: {error}")),
        }
    }
}
