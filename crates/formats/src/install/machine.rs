//! The host's view of the machine. Nothing here changes it.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;

use crate::{Client, Home};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    /// This user's settings, which hold in every project and worktree.
    User,
    /// Files for a team to commit.
    Project,
}

pub trait Machine {
    /// The user's home folder.
    fn home(&self) -> &Path;

    /// The top of the current project.
    fn project(&self) -> &Path;

    fn cwd(&self) -> &Path;

    fn variable(&self, name: &str) -> Option<String>;

    /// The absolute path that an environment variable names, unless it is unset or empty.
    fn path_variable(&self, name: &str) -> Option<PathBuf>;

    /// A file's text, which is empty if it can't be read.
    fn text(&self, path: &Path) -> String;

    /// A JSON settings file, which may have comments. What can't be read grants nothing and forbids nothing.
    fn settings(&self, path: &Path) -> Value;

    fn is_folder(&self, path: &Path) -> bool;

    /// The program of this name on the PATH, or at this path.
    fn find_program(&self, name: &str) -> Option<PathBuf>;

    /// What the program on the PATH prints for `--version`.
    fn version_of(&self, program: &str) -> Option<String>;

    fn is_windows(&self) -> bool {
        cfg!(windows)
    }

    /// The path with its links followed, if it exists.
    fn real_path(&self, path: &Path) -> PathBuf;

    /// A path as people write it, and safe to print.
    fn show(&self, path: &Path) -> String;

    /// The client's folder for this user, which some clients let a variable move.
    fn user_folder(&self, client: Client) -> PathBuf {
        self.folder_of(&client.spec().home)
    }

    fn folder_of(&self, home: &Home) -> PathBuf {
        match home.variable.and_then(|name| self.path_variable(name)) {
            Some(moved) => below(&moved, home.inside_variable),
            None => below(self.home(), home.folder),
        }
    }
}

/// Joins a path that is separated by `/`, and may be empty, in the system's own way.
pub(super) fn below(folder: &Path, path: &str) -> PathBuf {
    folder.iter().chain(path.split_terminator('/').map(AsRef::as_ref)).collect()
}
