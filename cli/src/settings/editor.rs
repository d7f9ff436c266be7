//! The settings that the editor extension shares with the hooks: one file in demur's home for each workspace folder.

use std::io;
use std::path::{Path, PathBuf};

use demur_core::json;
use demur_project::Editor;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::paths::real_path;

const VERSION: u32 = 1;

/// The file of the nearest workspace folder at or above `cwd`. It is named by the SHA-256 of that folder's path.
pub fn file(home: &Path, cwd: &Path) -> Option<PathBuf> {
    let shared = Some(home.join("editor")).filter(|folder| folder.is_dir())?;
    let named = |folder: &Path| {
        let hash = Sha256::digest(folder.to_string_lossy().as_bytes());
        shared.join(hash[..8].iter().map(|byte| format!("{byte:02x}")).collect::<String>() + ".json")
    };
    real_path(cwd).ancestors().chain(cwd.ancestors()).map(named).find(|file| file.exists())
}

pub fn read(path: &Path) -> io::Result<Editor> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let (text, damaged) = (super::read(path)?, |error: demur_core::Error| io::Error::other(error.to_string()));
    match json::parse::<Header>(&text).map_err(damaged)?.version {
        VERSION => json::parse(&text).map_err(damaged),
        other => Err(io::Error::other(format!("its format is {other}, not {VERSION}; update demur"))),
    }
}
