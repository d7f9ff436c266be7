//! One log to read: a file, or a copy of what a pipe gave.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::SpooledTempFile;

const PIPED_BYTES_IN_MEMORY: usize = 4 << 20;

pub struct Source {
    /// As the person named it, or as it was found. `-` is standard input.
    pub path: PathBuf,
    /// The person named this very file, so it is an error if it has no event.
    pub named: bool,
    /// It is read only if it turns out to be the log of a subagent of a wanted session.
    pub only_as_subagent: bool,
    pub(super) size: u64,
    /// What a pipe gave. A log is read more than once, and a pipe cannot be.
    pub(super) piped: Option<Mutex<SpooledTempFile>>,
}

impl Source {
    pub fn file(path: &Path, size: u64) -> Self {
        Self { path: path.into(), named: false, only_as_subagent: false, size, piped: None }
    }

    pub fn pipe(path: &Path, mut pipe: impl Read) -> io::Result<Self> {
        let mut copy = tempfile::spooled_tempfile(PIPED_BYTES_IN_MEMORY);
        let size = io::copy(&mut pipe, &mut copy)?;
        Ok(Self { piped: Some(Mutex::new(copy)), ..Self::file(path, size) })
    }
}
