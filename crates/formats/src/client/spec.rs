//! The part of a client that is plain data. Paths in it are separated by `/`.

use serde::Serialize;

/// A client's names, and where it keeps its files.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ClientSpec"))]
pub struct Spec {
    /// The name on demur's command line and in events.
    pub id: &'static str,
    /// The name that people know it by.
    pub title: &'static str,
    /// The command that resumes a session, up to the session's id.
    pub resume: Option<&'static str>,
    pub home: Home,
    pub logs: &'static [LogFolder],
    /// How a person gets a log, where they cannot just pick one from a folder. Backquotes mark a command.
    pub export: Option<&'static str>,
}

/// The client's folder for this user.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "ClientHome"))]
pub struct Home {
    /// Its path inside the user's home folder.
    pub folder: &'static str,
    /// The environment variable that moves it, when it is set and not empty.
    pub variable: Option<&'static str>,
    /// Its path inside the folder that the variable names. Empty if the variable names the folder itself.
    pub inside_variable: &'static str,
}

/// A folder in which a client keeps logs.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LogFolder {
    /// Its path inside the client's home.
    pub path: &'static str,
    /// Whose logs these are, if they are not the client's own.
    pub owner: Option<&'static str>,
    /// How many levels of folders may lie between it and a log.
    pub depth: usize,
    /// Folders down to this level gain new logs however old they are, so a watcher must keep them all in view.
    pub lasting_depth: usize,
    /// How a log's name ends.
    pub endings: &'static [&'static str],
    /// How the names of files that are not logs end, though they lie among them.
    pub skipped_endings: &'static [&'static str],
    /// The names of folders that hold other things.
    pub skipped_folders: &'static [&'static str],
    /// The logs here have ended, so there is nothing to watch.
    pub archive: bool,
    /// The folders that `path` may be inside in place of the client's home, of which most will not exist.
    pub homes: &'static [Home],
    /// It is an editor's storage, with a folder for each workspace. That editor's extensions are told which is theirs.
    pub workspace_storage: bool,
    /// Where the logs are, for an extension that runs away from its window and finds none.
    pub remote_note: Option<&'static str>,
}

impl Home {
    pub(crate) const fn new(folder: &'static str, variable: Option<&'static str>) -> Self {
        Self { folder, variable, inside_variable: "" }
    }
}

impl LogFolder {
    /// A folder of JSON Lines files with nothing else in it.
    pub(crate) const fn new(path: &'static str, depth: usize, lasting_depth: usize) -> Self {
        Self {
            path,
            owner: None,
            depth,
            lasting_depth,
            endings: &[".jsonl"],
            skipped_endings: &[],
            skipped_folders: &[],
            archive: false,
            homes: &[],
            workspace_storage: false,
            remote_note: None,
        }
    }
}
