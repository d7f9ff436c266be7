//! The mutes in force, kept in one file in demur's home.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, ensure};
use demur_core::json;
use serde::{Deserialize, Serialize};

use crate::atomic::{self, Access};
use crate::home::files;

const FILE: &str = "mutes.json";
const VERSION: u32 = 1;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mute {
    /// `None` is every session.
    pub session: Option<String>,
    /// Epoch milliseconds. `None` is until it is turned off.
    pub until: Option<i64>,
}

#[derive(Serialize, Deserialize)]
struct MuteFile {
    v: u32,
    mutes: Vec<Mute>,
}

/// The mutes that have not run out. A file that can't be read mutes nothing.
pub fn active(home: &Path, now: i64) -> Vec<Mute> {
    read(home, now).unwrap_or_default()
}

pub fn silences(home: &Path, session: &str, now: i64) -> bool {
    active(home, now).iter().any(|mute| mute.session.as_deref().is_none_or(|muted| muted == session))
}

pub(super) fn read(home: &Path, now: i64) -> anyhow::Result<Vec<Mute>> {
    let path = home.join(FILE);
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        text => text,
    };
    let stored = text.map_err(anyhow::Error::from).and_then(|text| {
        let stored: MuteFile = serde_json::from_str(&text)?;
        ensure!(stored.v == VERSION, "it is from another version of demur");
        Ok(stored)
    });
    let mut mutes =
        stored.with_context(|| format!("cannot read {} (`demur mute --off` clears it)", path.display()))?.mutes;
    mutes.retain(|mute| mute.until.is_none_or(|until| until > now));
    Ok(mutes)
}

/// Replaces the list with what `change` returns, in one step, while no other `demur mute` can.
pub(super) fn update(home: &Path, change: impl FnOnce() -> anyhow::Result<Vec<Mute>>) -> anyhow::Result<Vec<Mute>> {
    let path = home.join(FILE);
    let cannot_write = || format!("cannot write {}", path.display());
    let lock = files::open_private(&path.with_extension("lock")).with_context(cannot_write)?;
    lock.lock().with_context(cannot_write)?;
    let stored = MuteFile { v: VERSION, mutes: change()? };
    atomic::write(&path, (json::to_string(&stored) + "\n").as_bytes(), Access::Private).with_context(cannot_write)?;
    Ok(stored.mutes)
}
