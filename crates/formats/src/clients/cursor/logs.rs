//! `projects/<working folder, dashed>/agent-transcripts/<session>/<session>.jsonl`, with subagents in
//! `<session>/subagents/`. Some versions leave out the session's folder.

use serde::Deserialize;

use crate::Head;
use crate::client::{LogFile, LogFolder, Logs, SubagentFolders};
use crate::path::{file_name, file_stem, folders_above, is_absolute, native, parent, without_extension};

/// A chat that is taken up again goes on in its old folder.
pub(super) const PROJECTS: LogFolder = LogFolder::new("projects", 4, 3);

const TRANSCRIPTS: &str = "agent-transcripts";
const SUBAGENTS: &str = "subagents";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TrustNote {
    workspace_path: String,
}

pub(super) struct Projects;

impl Logs for Projects {
    /// A session that began in a subfolder of a root is filed under a longer name.
    fn may_hold_logs(&self, parts: &[&str], roots: &[&str]) -> bool {
        let is_ours = |project: &&str| roots.iter().any(|root| dashed(project).starts_with(&dashed(root)));
        (roots.is_empty() || parts.first().is_none_or(is_ours)) && parts.get(1).is_none_or(|it| *it == TRANSCRIPTS)
    }

    fn holds_logs_directly(&self, parts: &[&str]) -> bool {
        parts.len() >= 2
    }

    /// The command-line agent notes each folder that it is trusted in.
    fn side_file(&self, log: LogFile) -> Option<String> {
        Some(format!("{}/.workspace-trusted", project_folder(log.path)?))
    }

    fn read_side_file(&self, text: &str, head: &mut Head) {
        if let Ok(TrustNote { workspace_path }) = serde_json::from_str(text) {
            head.cwd = Some(workspace_path);
        }
    }

    /// `a-b` and `a/b` share a name, so the name does not overrule a folder that the head states.
    fn named_root<'a>(&self, log: LogFile, roots: &[&'a str]) -> Option<&'a str> {
        let project = dashed(file_name(project_folder(log.path)?));
        let is_elsewhere = |root: &str| log.head.cwd.as_deref().is_some_and(|cwd| !is_same_folder(cwd, root));
        roots.iter().copied().find(|root| dashed(root) == project && !is_elsewhere(root))
    }

    fn names_folder_late(&self) -> bool {
        true
    }

    fn subagent_folders(&self, path: &str) -> Option<SubagentFolders> {
        let bare = without_extension(path);
        let inside = if file_name(parent(path)) == file_name(bare) { parent(path) } else { bare };
        Some(SubagentFolders { inside: inside.into(), prefix: SUBAGENTS.into() })
    }

    fn subagents_name_their_session(&self) -> bool {
        true
    }
}

/// The session that the log at `path` belongs to, and the subagent if it is one's.
pub(super) fn owner(path: &str) -> (&str, Option<&str>) {
    let (own, folder) = (file_stem(path), parent(path));
    if file_name(folder) == SUBAGENTS { (file_name(parent(folder)), Some(own)) } else { (own, None) }
}

/// The folder above `file` that the project of the log at `path` is named after. The log itself names no folder.
pub(super) fn working_folder<'a>(path: &str, file: &'a str) -> Option<&'a str> {
    let project = dashed(file_name(project_folder(path)?));
    let file = native(file);
    folders_above(file).find(|folder| is_absolute(file) && dashed(folder) == project)
}

fn project_folder(log: &str) -> Option<&str> {
    folders_above(log).find(|folder| file_name(folder) == TRANSCRIPTS).map(parent)
}

/// Windows takes either slash, and letters in either case.
fn is_same_folder(a: &str, b: &str) -> bool {
    a.replace('\\', "/").eq_ignore_ascii_case(&b.replace('\\', "/"))
}

/// A folder's name as Cursor writes it, in lower case because Windows gives the drive in either.
fn dashed(path: &str) -> String {
    let words = path.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_ascii_lowercase()
}
