//! The files in demur's home that several programs append to: a person's verdicts, and the judge's answers.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::Context;
use demur_core::json;

use super::files::create_private_folder;

/// A file that is not there yet is empty.
pub fn read(home: &Path, name: &str) -> anyhow::Result<String> {
    let path = home.join(name);
    match std::fs::read(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(String::new()),
        bytes => Ok(json::decode(&bytes.with_context(|| format!("cannot read {}", path.display()))?).into_owned()),
    }
}

pub fn append(home: &Path, name: &str, text: &str) -> anyhow::Result<()> {
    let path = home.join(name);
    let write = || -> io::Result<()> {
        let mut options = std::fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        create_private_folder(home)?;
        options.append(true).create(true).open(&path)?.write_all(text.as_bytes())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
