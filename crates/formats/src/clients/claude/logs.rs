//! `projects/<working folder, dashed>/<session>.jsonl`, with subagents in `<session>/subagents/`.

use serde::Deserialize;

use crate::Head;
use crate::client::{LogFile, LogFolder, Logs, SubagentFolders};
use crate::path::{SLASHES, file_name, folders_above, parent, without_extension};

pub(super) const PROJECTS: LogFolder = LogFolder {
    skipped_endings: &[".meta.json"],
    skipped_folders: &["tool-results", "memory", "session-memory"],
    // A workflow's subagents lie two levels below `subagents`.
    ..LogFolder::new("projects", 5, 1)
};

/// Claude Code cuts the name of a project's folder here, and adds a hash.
const NAME_LIMIT: usize = 200;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SubagentNote {
    agent_type: String,
}

pub(super) struct Projects;

impl Logs for Projects {
    /// A session that began in a subfolder of a root is filed under a longer name. A name that is no path was
    /// chosen with `CLAUDE_CODE_PROJECT_DIR_NAME`, and may be any project's.
    fn may_hold_logs(&self, parts: &[&str], roots: &[&str]) -> bool {
        let is_ours = |project: &&str| roots.iter().any(|root| dashed(project).starts_with(&dashed(root)));
        let is_path = |project: &str| project.starts_with('-') || project.get(1..3) == Some("--");
        roots.is_empty() || parts.first().is_none_or(|project| is_ours(project) || !is_path(project))
    }

    fn side_file(&self, log: LogFile) -> Option<String> {
        let lacks_name = log.head.agent.is_some() && log.head.agent_type.is_none();
        lacks_name.then(|| format!("{}.meta.json", without_extension(log.path)))
    }

    fn read_side_file(&self, text: &str, head: &mut Head) {
        head.agent_type = serde_json::from_str(text).ok().map(|note: SubagentNote| note.agent_type);
    }

    /// `a-b` and `a/b` share a name, so the log's own word stands unless the project has moved.
    fn named_root<'a>(&self, log: LogFile, roots: &[&'a str]) -> Option<&'a str> {
        let project = dashed(project_name(log.path));
        let is_stated = |cwd: &str| dashed(cwd) == project || roots.iter().any(|root| is_within(cwd, root));
        let root = roots.iter().copied().find(|root| dashed(root) == project);
        root.filter(|_| !log.head.cwd.as_deref().is_some_and(is_stated))
    }

    fn subagent_folders(&self, path: &str) -> Option<SubagentFolders> {
        Some(SubagentFolders { inside: without_extension(path).into(), prefix: "subagents".into() })
    }

    fn subagents_name_their_session(&self) -> bool {
        true
    }
}

fn project_name(log: &str) -> &str {
    let session = folders_above(log).find(|folder| file_name(folder) == "subagents").map_or(log, parent);
    file_name(parent(session))
}

/// A folder's name as Claude Code writes it, in lower case because Windows gives the drive in either.
fn dashed(path: &str) -> String {
    let letter = |unit: u16| u8::try_from(unit).ok().filter(u8::is_ascii_alphanumeric).unwrap_or(b'-');
    path.encode_utf16().take(NAME_LIMIT).map(|unit| char::from(letter(unit).to_ascii_lowercase())).collect()
}

fn is_within(folder: &str, root: &str) -> bool {
    folder.strip_prefix(root).is_some_and(|rest| rest.is_empty() || rest.starts_with(SLASHES))
}
