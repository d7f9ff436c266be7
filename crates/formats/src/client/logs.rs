//! How to find a client's logs and their project, beyond what its [`Spec`](super::Spec) lists.

use demur_calls::path;
use serde::Serialize;

use super::spec::LogFolder;
use crate::path::{SLASHES, without_extension};
use crate::{Client, Head};

/// A log, with what its first lines say.
#[derive(Clone, Copy)]
pub struct LogFile<'a> {
    pub path: &'a str,
    pub head: &'a Head,
}

impl LogFile<'_> {
    /// The root that holds a file on which the session worked.
    pub(crate) fn worked_in<'a>(self, roots: &[&'a str]) -> Option<&'a str> {
        let file = path::resolve(self.head.file.as_deref()?, None);
        roots.iter().copied().find(|root| path::relative(&file, Some(root)) != file)
    }
}

/// The folders directly inside `inside` whose names start with `prefix`.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SubagentFolders {
    /// Empty for the current folder.
    pub inside: String,
    pub prefix: String,
}

/// Where a client's logs lie. [`Client`]'s methods of the same names say what each is for.
pub(crate) trait Logs: Sync {
    fn may_hold_logs(&self, _parts: &[&str], _roots: &[&str]) -> bool {
        true
    }

    /// Whether logs lie in this folder itself, and not only further down.
    fn holds_logs_directly(&self, _parts: &[&str]) -> bool {
        true
    }

    fn side_file(&self, _log: LogFile) -> Option<String> {
        None
    }

    fn read_side_file(&self, _text: &str, _head: &mut Head) {}

    /// The root that the folders above a log are named after, where that is better evidence than the log's own word.
    fn named_root<'a>(&self, _log: LogFile, _roots: &[&'a str]) -> Option<&'a str> {
        None
    }

    fn names_folder_late(&self) -> bool {
        false
    }

    fn subagent_folders(&self, _path: &str) -> Option<SubagentFolders> {
        None
    }

    fn shared_folder<'a>(&self, _path: &'a str) -> Option<(&'a str, usize)> {
        None
    }

    fn may_have_started(&self, _main: LogFile, _subagent: LogFile) -> bool {
        false
    }

    fn subagents_name_their_session(&self) -> bool {
        false
    }
}

/// All projects' logs lie together, and each names its own working folder.
pub(crate) struct SharedFolder;

impl Logs for SharedFolder {}

impl Client {
    /// Whether a folder, given as its path's `parts` below `folder`, may hold logs of the project whose checkouts are
    /// `roots`. With no roots, any project counts. [`working_folder`](Self::working_folder) decides for each log.
    pub fn may_hold_logs(self, folder: &LogFolder, parts: &[&str], roots: &[&str]) -> bool {
        parts.len() <= folder.depth
            && !parts.iter().any(|part| folder.skipped_folders.contains(part))
            && self.adapter().logs.may_hold_logs(parts, roots)
    }

    /// Whether a file, given as its path's `parts` below `folder`, may be a log.
    pub fn may_be_log(self, folder: &LogFolder, parts: &[&str]) -> bool {
        let Some((name, folders)) = parts.split_last() else { return false };
        let has = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        has(folder.endings) && !has(folder.skipped_endings) && self.adapter().logs.holds_logs_directly(folders)
    }

    /// The path of a small file that may say what the log's head leaves out. It need not exist.
    pub fn side_file(self, log: LogFile) -> Option<String> {
        self.adapter().logs.side_file(log)
    }

    /// Adds what the [`side_file`](Self::side_file) says to the log's head.
    pub fn read_side_file(self, text: &str, head: &mut Head) {
        self.adapter().logs.read_side_file(text, head);
    }

    /// Where the log's agent works: what its head says, or the one of `roots` that the log is filed under or works in.
    pub fn working_folder<'a>(self, log: LogFile<'a>, roots: &[&'a str]) -> Option<&'a str> {
        let stated = self.adapter().logs.named_root(log, roots).or(log.head.cwd.as_deref());
        stated.or_else(|| log.worked_in(roots))
    }

    /// Whether a log may show its project only after its first event.
    pub fn names_folder_late(self) -> bool {
        self.adapter().logs.names_folder_late()
    }

    /// Where the subagents of the session at `path` have their logs, at any depth. The folders need not exist.
    pub fn subagent_folders(self, path: &str) -> Option<SubagentFolders> {
        self.adapter().logs.subagent_folders(path)
    }

    /// For a client that files subagents among its other sessions, under names that sort by time: the folder in which
    /// the session at `path` may have some, and how many levels of folders lie between. Empty for the current folder.
    pub fn shared_folder(self, path: &str) -> Option<(&str, usize)> {
        self.adapter().logs.shared_folder(path)
    }

    /// For a subagent's log that names no known session: whether the places and times of the two allow that `main`
    /// started it. The latest such session is taken for its parent.
    pub fn may_have_started(self, main: LogFile, subagent: LogFile) -> bool {
        let below = subagent.path.strip_prefix(without_extension(main.path));
        below.is_some_and(|rest| rest.starts_with(SLASHES)) || self.adapter().logs.may_have_started(main, subagent)
    }

    /// Whether each event in a subagent's log names the right session. If not, it belongs to its parent log's.
    pub fn subagents_name_their_session(self) -> bool {
        self.adapter().logs.subagents_name_their_session()
    }
}
