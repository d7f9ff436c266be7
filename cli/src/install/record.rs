//! What uninstall cannot tell from the files themselves.
//!
//! Uninstall removes whatever it leaves empty, so this lists what was empty before. It holds no copy of anyone's
//! settings, which often have keys in them, and for most installs it is never written.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::home::files;
use crate::text_file::TextFile;

const VERSION: u32 = 1;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    version: u32,
    /// Folders that were empty.
    folders: BTreeSet<PathBuf>,
    /// Hooks files, by their real path.
    files: BTreeMap<PathBuf, Found>,
}

/// How install found a hooks file.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Found {
    /// It existed, with no setting in it.
    pub bare: bool,
    /// It had only blanks and comments.
    pub no_value: bool,
    /// It lacked the `version` key that its client needs.
    pub no_version: bool,
    /// The blanks inside each empty container, by its path.
    pub empty: BTreeMap<String, String>,
}

impl Record {
    fn path(demur_home: &Path) -> PathBuf {
        demur_home.join("install.json")
    }

    pub fn open(demur_home: &Path) -> Result<Self> {
        let path = Self::path(demur_home);
        let read = || {
            let Some(text) = TextFile::read(&path)?.text else {
                return Ok(Self { version: VERSION, ..Self::default() });
            };
            let record: Self = serde_json::from_str(&text)?;
            ensure!(record.version == VERSION, "it has format {}, and this demur reads {VERSION}", record.version);
            Ok(record)
        };
        read().with_context(|| {
            format!(
                "cannot use {} (it only lists empty files that uninstall keeps, and can be deleted)",
                path.display()
            )
        })
    }

    pub fn save(&self, demur_home: &Path) -> Result<()> {
        let path = Self::path(demur_home);
        let is_needed = !(self.folders.is_empty() && self.files.is_empty());
        let text = is_needed.then(|| serde_json::to_string_pretty(self)).transpose()?;
        let saved = TextFile::read(&path)?;
        if saved.text == text {
            return Ok(());
        }
        let cannot_write = || format!("cannot write {}", path.display());
        // The session logs will go in the same folder.
        files::create_private_folder(demur_home).with_context(cannot_write)?;
        saved.write(text.as_deref()).with_context(cannot_write)
    }

    pub fn found(&self, file: &Path) -> Found {
        self.files.get(file).cloned().unwrap_or_default()
    }

    pub fn set_found(&mut self, file: &Path, found: Found) {
        if found == Found::default() {
            self.files.remove(file);
        } else {
            self.files.insert(file.to_path_buf(), found);
        }
    }

    /// Call before a file is made.
    pub fn note_folder_of(&mut self, file: &Path) {
        let nearest = file.ancestors().skip(1).find(|folder| folder.is_dir());
        self.folders.extend(nearest.filter(|folder| is_empty_folder(folder)).map(Path::to_path_buf));
    }

    /// Call after a file is deleted: removes the folders that were there only for it, short of the `kept` ones.
    pub fn prune_folders_of(&mut self, file: &Path, kept: &[&Path]) {
        for folder in file.ancestors().skip(1).take_while(|folder| is_empty_folder(folder)) {
            if self.folders.remove(folder) || kept.contains(&folder) || fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }
}

fn is_empty_folder(path: &Path) -> bool {
    fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none())
}
