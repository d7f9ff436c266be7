//! With no path named: the logs that each client, and the hook, has kept for the current project.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use demur_core::sanitize;
use demur_formats::Client;
use demur_formats::install::Machine;

use super::find::{Found, children, is_json};
use super::source::Source;
use crate::clients::Places;
use crate::home::files::LOG_FOLDER;
use crate::paths::real_path;

/// Claude Code cuts the name of a project's folder here, and adds a hash.
const CLAUDE_NAME_LIMIT: usize = 200;

pub struct Project {
    /// The repository that holds the current folder, then its other worktrees.
    roots: Vec<PathBuf>,
    claude: PathBuf,
    gemini: PathBuf,
    /// Folders in which the logs of all projects lie together.
    shared: [PathBuf; 4],
}

impl Project {
    pub fn here() -> anyhow::Result<Self> {
        let places = Places::find()?;
        let folder = |agent, name| places.user_folder(agent).join(name);
        Ok(Self {
            roots: [places.project.clone()].into_iter().chain(worktrees(&places.project)).collect(),
            claude: folder(Client::Claude, "projects"),
            gemini: folder(Client::Gemini, "tmp"),
            shared: [
                folder(Client::Codex, "sessions"),
                folder(Client::Codex, "archived_sessions"),
                folder(Client::Copilot, "session-state"),
                places.demur_home.join(LOG_FOLDER),
            ],
        })
    }

    /// The logs that may be this project's. [`owns`](Self::owns) decides, once their first lines have been read.
    pub fn logs(&self, since: Option<i64>) -> Found {
        let since = UNIX_EPOCH + Duration::from_millis(since.unwrap_or(0).max(0) as u64);
        let is_recent = |path: &Path| path.metadata().and_then(|file| file.modified()).is_ok_and(|at| at >= since);
        let is_lines = |path: &Path| path.extension().is_some_and(|extension| extension == "jsonl") && is_recent(path);
        let mut found = Found::default();
        for folder in children(&self.claude) {
            if self.roots.iter().any(|root| is_claude_folder_for(&folder, root)) {
                found.walk(&folder, &is_lines);
            }
        }
        for folder in children(&self.gemini) {
            let chats = folder.join("chats");
            if chats.is_dir() && gemini_root(&folder).is_none_or(|root| self.contains(&root)) {
                found.walk(&chats, &|path| is_json(path) && is_recent(path));
            }
        }
        for folder in self.shared.iter().filter(|folder| folder.is_dir()) {
            found.walk(folder, &is_lines);
        }
        found
    }

    pub fn owns(&self, log: &Source) -> bool {
        let cwd = log.head.cwd.as_ref().map(PathBuf::from).or_else(|| gemini_root(log.path.parent()?.parent()?));
        // A log in this project's own Claude folder that names no folder is damaged, which is worth reporting.
        cwd.map_or_else(|| log.path.starts_with(&self.claude), |cwd| self.contains(&cwd))
    }

    pub fn nothing_found(&self) -> String {
        let show = |path: &PathBuf| sanitize::line(&path.display().to_string(), 400);
        let places: Vec<_> = [&self.claude, &self.gemini].into_iter().chain(&self.shared).map(show).collect();
        let (root, places) = (show(&self.roots[0]), places.join("\n  "));
        format!("demur: no agent logs for {root}. Looked in:\n  {places}\nName a file or a folder to audit others.")
    }

    fn contains(&self, folder: &Path) -> bool {
        self.roots.iter().any(|root| folder.starts_with(root) || real_path(folder).starts_with(real_path(root)))
    }
}

/// Whether the folder is named after `root` or after a path that begins like it.
fn is_claude_folder_for(folder: &Path, root: &Path) -> bool {
    let dashed = |unit: u16| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).unwrap_or(b'-');
    let prefix: Vec<_> = root.to_string_lossy().encode_utf16().take(CLAUDE_NAME_LIMIT).map(dashed).collect();
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    folder.is_dir() && name.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(&prefix))
}

fn gemini_root(folder: &Path) -> Option<PathBuf> {
    Some(fs::read_to_string(folder.join(".project_root")).ok()?.trim().into())
}

/// Every checkout of the repository at `root`, read from git's own files.
fn worktrees(root: &Path) -> Vec<PathBuf> {
    let pointer = |file: &Path| {
        let target = fs::read_to_string(file).ok()?;
        Some(file.parent()?.join(target.trim().trim_start_matches("gitdir: ")))
    };
    let own = root.join(".git");
    let common =
        pointer(&own).and_then(|linked| pointer(&linked.join("commondir"))).map_or(own, |path| real_path(&path));
    let linked = children(&common.join("worktrees")).filter_map(|entry| pointer(&entry.join("gitdir")));
    let dot_gits = linked.chain([common.clone()]).filter(|path| path.ends_with(".git"));
    dot_gits.filter_map(|path| Some(real_path(path.parent()?))).collect()
}
