//! This machine as the clients' folders see it: where their files start from, and read access to those files.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use demur_core::sanitize::printable;
use demur_formats::install::Machine;
use serde_json::Value;
use subprocess::{Exec, Redirection};

use crate::paths::{on_path, real_path, same_file};
use crate::text_file::TextFile;
use crate::{home, jsonc};

/// The folders that every path starts from.
pub struct Places {
    pub home: PathBuf,
    pub demur_home: PathBuf,
    /// The top of the working tree around the current folder, else that folder.
    pub project: PathBuf,
    pub cwd: PathBuf,
}

impl Places {
    pub fn find() -> Result<Self> {
        let homes = home::user().zip(home::demur());
        let (home, demur_home) = homes.context("cannot find your home folder; set HOME to its absolute path")?;
        let cwd = env::current_dir().context("cannot read the current folder")?;
        let mut places = Self { home, demur_home, project: cwd.clone(), cwd };
        // A home folder kept in git holds dotfiles; it is not the project.
        let mut outward = places.cwd.ancestors().take_while(|folder| !same_file(folder, &places.home));
        if let Some(top) = outward.find(|folder| folder.join(".git").exists()) {
            places.project = top.to_path_buf();
        }
        Ok(places)
    }

    /// False in the home folder, where a project's files would be the user's own.
    pub fn has_project(&self) -> bool {
        !same_file(&self.project, &self.home)
    }
}

impl Machine for Places {
    fn home(&self) -> &Path {
        &self.home
    }

    fn project(&self) -> &Path {
        &self.project
    }

    fn cwd(&self) -> &Path {
        &self.cwd
    }

    fn variable(&self, name: &str) -> Option<String> {
        env::var(name).ok()
    }

    fn path_variable(&self, name: &str) -> Option<PathBuf> {
        home::from_env(name)
    }

    fn text(&self, path: &Path) -> String {
        TextFile::text_or_empty(path)
    }

    fn settings(&self, path: &Path) -> Value {
        jsonc::settings(&self.text(path)).unwrap_or_default()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn find_program(&self, name: &str) -> Option<PathBuf> {
        on_path(name)
    }

    fn version_of(&self, program: &str) -> Option<String> {
        version_of(&on_path(program)?)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        real_path(path)
    }

    /// From `~` where it can be.
    fn show(&self, path: &Path) -> String {
        let short = path.strip_prefix(&self.home).map_or_else(|_| path.to_path_buf(), |rest| Path::new("~").join(rest));
        printable(&short.to_string_lossy())
    }
}

/// What a program prints for `--version`, if it does so in good time.
fn version_of(program: &Path) -> Option<String> {
    let exec = Exec::cmd(program).arg("--version").stdin(Redirection::Null);
    let mut job = exec.stdout(Redirection::Pipe).stderr(Redirection::Null).start().ok()?;
    let printed = job.communicate().and_then(|pipes| pipes.limit_time(Duration::from_secs(5)).read_string());
    // Dropping the job waits for its end.
    job.kill().ok()?;
    Some(printed.ok()?.0)
}
