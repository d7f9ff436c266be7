//! What a tool call did, in terms that do not depend on the client.

use crate::{Kind, RunResult, Runs};

/// The most files of each sort that one call is credited with.
pub(crate) const MAX_FILES: usize = 256;

/// One classified call. Every path is resolved.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Call {
    pub kind: Kind,
    /// False for a tool that neither the table nor the config names. Bookkeeping tools are known, and neutral.
    pub known: bool,
    /// The files it read before any edit of its own.
    pub read: Vec<String>,
    /// The files it changed, even if it then verified. Empty if it changed any that it does not name.
    pub edited: Vec<Edited>,
    /// It modifies something before any check in the same call.
    pub edits_first: bool,
    /// It ends with a change that no run in the call has covered. Formatting and restoring a committed file never
    /// count. In a call that runs something, prose and removals do not count either.
    pub edits_last: bool,
    /// It plainly changes code at some point. Formatting, removing a file and writing to an unknown one do not count.
    pub edits_code: bool,
    /// The files that a search of file contents named, as its target or in its results.
    pub named: Vec<String>,
    /// It verifies, or searches before any edit of its own. `git status` is no check.
    pub checks: bool,
    /// What it ran, and how that went.
    pub runs: Runs,
    /// Its runs are only supposed: they are those that a subagent may have made.
    pub unseen: bool,
    /// If it asks after an earlier run that went on in the background, what it learned.
    pub news: Option<RunResult>,
    /// The background task that it started or asks after, if the client says.
    pub task: Option<String>,
    /// It fetches a pull request's review comments.
    pub fetches_review: bool,
    /// It hands work to a subagent or runs a skill of this name, which is empty if the call gives none.
    pub delegate: Option<String>,
    /// It puts a plan to the person, and was not refused.
    pub plans: bool,
    /// It merges into the main line, and did not fail.
    pub merges: bool,
    /// It tries to make a commit, which runs the repository's hooks.
    pub commits: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Edited {
    pub path: String,
    /// The call made the file.
    pub new: bool,
    /// The config's `ignore` covers it.
    pub ignored: bool,
}

impl Call {
    pub(crate) fn of(kind: Kind) -> Self {
        Self {
            kind,
            known: true,
            edits_first: kind == Kind::Modify,
            edits_last: kind == Kind::Modify,
            checks: matches!(kind, Kind::Search | Kind::Verify),
            ..Self::default()
        }
    }

    pub(crate) fn add_edit(&mut self, path: String, new: bool) {
        if self.edited.len() < MAX_FILES && self.edited.iter().all(|known| known.path != path) {
            self.edited.push(Edited { path, new, ignored: false });
        }
    }
}

/// Adds a file to a list that holds each once.
pub(crate) fn remember(files: &mut Vec<String>, file: String) {
    if files.len() < MAX_FILES && !files.contains(&file) {
        files.push(file);
    }
}
