//! What the status line keeps of one session between its runs, so that it reads only what is new.
//!
//! The file is overwritten in place under a lock. It has three lines: a header with checksums, a summary, and the
//! stored sessions. One that is torn or of another version costs only a fresh reading of the logs.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::Path;

use demur_core::{StatusLevel, digest, json};
use demur_sessions::Sessions;
use serde::{Deserialize, Serialize};

use super::follower::Stamps;
use crate::home::files;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    v: u32,
    summary: u64,
    sessions: u64,
}

/// Enough to answer from while nothing changes.
#[derive(Default, Serialize, Deserialize)]
pub struct Summary {
    /// A digest of demur's version and the person's settings and verdicts.
    pub judged_under: u64,
    pub logs: Stamps,
    /// When the status may change though no file does.
    pub due: Option<i64>,
    /// None while the logs are still being read.
    pub status: Option<Status>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Status {
    pub level: StatusLevel,
    /// Masked, and on one line.
    pub detail: String,
}

pub struct Snapshot {
    /// None where demur's home cannot be written.
    file: Option<BufReader<File>>,
    sessions_checksum: Option<u64>,
}

impl Snapshot {
    /// Waits for the file's lock, and reads its summary.
    pub fn lock(path: Option<&Path>) -> (Self, Summary) {
        let file = path.and_then(|path| files::open_private(path).ok()).filter(|file| file.lock().is_ok());
        let mut snapshot = Self { file: file.map(BufReader::new), sessions_checksum: None };
        let summary = snapshot.summary().unwrap_or_default();
        (snapshot, summary)
    }

    pub fn sessions(&mut self) -> Option<Sessions> {
        let line = self.line().filter(|line| Some(checksum(line)) == self.sessions_checksum)?;
        Sessions::open(&line).ok()
    }

    pub fn write(&mut self, summary: &Summary, sessions: &str) {
        let Some(file) = self.file.as_mut().map(BufReader::get_mut) else { return };
        let summary = json::to_string(summary);
        let header = Header { v: VERSION, summary: checksum(&summary), sessions: checksum(sessions) };
        let text = format!("{}\n{summary}\n{sessions}\n", json::to_string(&header));
        // If this fails, the checksums tell the next run.
        let _ =
            file.rewind().and_then(|()| file.write_all(text.as_bytes())).and_then(|()| file.set_len(text.len() as u64));
    }

    fn summary(&mut self) -> Option<Summary> {
        let header = serde_json::from_str(&self.line()?).ok().filter(|header: &Header| header.v == VERSION)?;
        let summary = serde_json::from_str(&self.line().filter(|line| checksum(line) == header.summary)?).ok()?;
        self.sessions_checksum = Some(header.sessions);
        Some(summary)
    }

    fn line(&mut self) -> Option<String> {
        self.file.as_mut()?.lines().next()?.ok()
    }
}

fn checksum(line: &str) -> u64 {
    digest(&[line.as_bytes()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_opens() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, include_bytes!("../../../tests/fixtures/formats/status-line-v1.txt")).unwrap();
        let (_, summary) = Snapshot::lock(Some(file.path()));
        assert_eq!((summary.status.unwrap().level, summary.logs.len()), (StatusLevel::Warn, 1));
    }
}
