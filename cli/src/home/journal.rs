//! The files in demur's home that several programs append to: a person's verdicts, and the judge's answers.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::Context;
use demur_core::{Config, json};
use demur_sessions::{Answers, Sessions, Verdicts};

use super::files::create_private_folder;

/// A file that is not there yet is empty.
pub fn read(home: &Path, name: &str) -> anyhow::Result<String> {
    let path = home.join(name);
    match std::fs::read(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(String::new()),
        bytes => Ok(json::decode(&bytes.with_context(|| format!("cannot read {}", path.display()))?).into_owned()),
    }
}

pub fn verdicts(home: &Path) -> anyhow::Result<Verdicts> {
    Ok(Verdicts::parse(&read(home, Verdicts::FILE)?))
}

/// Gives `sessions` the person's verdicts, and what the config's judge has said so far. It asks the judge nothing.
pub fn apply(sessions: &mut Sessions, home: &Path, config: &Config) -> anyhow::Result<()> {
    sessions.set_verdicts(verdicts(home)?);
    sessions.set_answers(match &config.judge.command {
        Some(command) => Answers::parse(command, &read(home, Answers::FILE)?),
        None => Answers::default(),
    });
    Ok(())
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
