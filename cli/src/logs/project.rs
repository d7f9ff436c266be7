//! The logs that each client, and the hook, has kept for the current project.

use std::path::{Path, PathBuf};

use demur_core::sanitize;
use demur_formats::install::Machine;
use demur_formats::{Client, Head, LogFile, LogFolder};
use demur_sessions::Log;
use walkdir::DirEntry;

use super::find::Found;
use crate::clock;
use crate::disk::Disk;
use crate::paths::real_path;
use crate::places::Places;
use crate::text_file::TextFile;

pub struct Project {
    /// The repository that holds the current folder, then its other worktrees.
    pub(super) roots: Vec<String>,
    folders: Vec<(Client, &'static LogFolder, PathBuf)>,
}

impl Project {
    pub fn here() -> anyhow::Result<Self> {
        let places = Places::find()?;
        let roots = [places.project.clone()].into_iter().chain(demur_project::checkouts(&Disk, &places.project));
        let mut folders = Vec::new();
        for client in Client::ALL {
            for logs in client.spec().logs {
                let others = logs.homes.iter().map(|home| places.folder_of(home)).filter(|home| home.is_dir());
                let homes = others.chain(logs.homes.is_empty().then(|| places.user_folder(client)));
                folders.extend(homes.map(|home| (client, logs, home.join(logs.path))));
            }
        }
        Ok(Self { roots: roots.map(|root| root.display().to_string()).collect(), folders })
    }

    /// The logs that may be this project's. [`owns`](Self::owns) decides, once their first lines have been read.
    pub fn logs(&self, since: Option<i64>) -> Found {
        let written = |entry: &DirEntry| entry.metadata().ok()?.modified().ok().map(clock::epoch_ms);
        let (mut found, roots) = (Found::default(), self.roots());
        for (client, logs, folder) in self.folders.iter().filter(|(_, _, folder)| folder.is_dir()) {
            found.walk(folder, |entry| {
                let below = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
                let parts: Vec<_> = below.split(std::path::is_separator).collect();
                if entry.file_type().is_dir() {
                    client.may_hold_logs(logs, &parts, &roots)
                } else {
                    client.may_be_log(logs, &parts)
                        && written(entry) >= since
                        && !self.is_foreign(*client, entry.path())
                }
            });
        }
        found
    }

    pub fn owns(&self, log: &Log) -> bool {
        let place = self.folders.iter().find(|(_, _, folder)| Path::new(&log.path).starts_with(folder));
        let cwd = place.and_then(|(client, ..)| client.working_folder(log.file(), &self.roots()));
        cwd.is_some_and(|cwd| self.holds(cwd))
    }

    /// Whether the folder is in one of the project's checkouts.
    pub fn holds(&self, folder: &str) -> bool {
        let (folder, mut roots) = (Path::new(folder), self.roots.iter().map(Path::new));
        roots.any(|root| folder.starts_with(root) || real_path(folder).starts_with(real_path(root)))
    }

    pub fn nothing_found(&self) -> String {
        let show = |path: &str| sanitize::line(path, 400);
        let places: Vec<_> = self.folders.iter().map(|(_, _, folder)| show(&folder.to_string_lossy())).collect();
        let (root, places) = (show(&self.roots[0]), places.join("\n  "));
        format!("demur: no agent logs for {root}. Looked in:\n  {places}\nName a file or a folder to audit others.")
    }

    /// Whether the file beside a log says that it is another project's, which spares reading the log.
    fn is_foreign(&self, client: Client, log: &Path) -> bool {
        let (path, mut head) = (&log.to_string_lossy(), Head::default());
        let Some(side_file) = client.side_file(LogFile { path, head: &head }) else { return false };
        client.read_side_file(&TextFile::text_or_empty(Path::new(&side_file)), &mut head);
        client.working_folder(LogFile { path, head: &head }, &self.roots()).is_some_and(|cwd| !self.holds(cwd))
    }

    fn roots(&self) -> Vec<&str> {
        self.roots.iter().map(String::as_str).collect()
    }
}
