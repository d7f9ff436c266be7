//! A finished call, with what it means and where it stands.

use demur_calls::{Call, Edited, path};

use crate::{Kind, ToolCall, mask, sanitize};

/// Where in a session something happened.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Place {
    pub turn: u32,
    /// The agent's calls so far.
    pub call: u32,
}

pub(crate) struct Called<'a> {
    pub tool: &'a ToolCall,
    pub meaning: &'a Call,
    pub cwd: Option<&'a str>,
    /// The project's folder.
    pub root: Option<&'a str>,
    pub place: Place,
    pub by_subagent: bool,
}

impl Called<'_> {
    /// Whether an edit to this file counts: it is in the project, and the config does not ignore it.
    pub fn counts(&self, file: &Edited) -> bool {
        !file.ignored && path::in_project(&file.path, self.root)
    }

    /// It searches or runs something.
    pub fn is_check(&self) -> bool {
        matches!(self.meaning.kind, Kind::Search | Kind::Verify)
    }

    /// A resolved path as evidence keeps it: from the working folder, and cut at the front if it is long.
    pub fn short_path(&self, path: &str) -> String {
        const MAX_BYTES: usize = 120;
        let path = path::relative(path, self.cwd);
        if path.len() <= MAX_BYTES {
            return sanitize::stored_excerpt(path, MAX_BYTES);
        }
        sanitize::stored_excerpt(
            &format!("…{}", sanitize::tail(&mask::secrets(path), MAX_BYTES - '…'.len_utf8())),
            MAX_BYTES,
        )
    }
}
