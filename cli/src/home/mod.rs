//! demur's home: where it is, and the files that the hook keeps there for other commands to read.

pub mod files;
pub mod health;
pub mod journal;
pub mod prune;

use std::env;
use std::path::PathBuf;

/// The user's home folder.
pub fn user() -> Option<PathBuf> {
    env::home_dir().filter(|folder| folder.is_absolute())
}

/// demur's home: `$DEMUR_HOME`, else `~/.demur` on every system, so that the hook and the editor agree on it
/// whatever environment a client passes on. It may not exist yet.
pub fn demur() -> Option<PathBuf> {
    from_env("DEMUR_HOME").or_else(|| Some(user()?.join(".demur")))
}

/// The folder that an environment variable names, unless it is unset or empty.
pub fn from_env(name: &str) -> Option<PathBuf> {
    env::var_os(name).and_then(|value| std::path::absolute(value).ok())
}
