//! `tmp/<project>/chats/session-<time>-<id>.jsonl`, with subagents in `chats/<session>/`. A marker file names the
//! project's folder. Early versions named `<project>` by the hash of that folder instead.

use crate::Head;
use crate::client::{LogFile, LogFolder, Logs, SubagentFolders};
use crate::path::{file_name, file_stem, parent};
use crate::sha::sha256;

pub(super) const PROJECTS: LogFolder = LogFolder { endings: &[".jsonl", ".json"], ..LogFolder::new("tmp", 3, 2) };

pub(super) struct Projects;

impl Logs for Projects {
    fn may_hold_logs(&self, parts: &[&str], _roots: &[&str]) -> bool {
        parts.get(1).is_none_or(|folder| *folder == "chats")
    }

    fn holds_logs_directly(&self, parts: &[&str]) -> bool {
        parts.len() >= 2
    }

    fn side_file(&self, log: LogFile) -> Option<String> {
        Some(format!("{}/.project_root", project_folder(log.path)?))
    }

    /// The marker is kept up to date when a project moves, so it goes over what the log says.
    fn read_side_file(&self, text: &str, head: &mut Head) {
        if !text.trim().is_empty() {
            head.cwd = Some(text.trim().into());
        }
    }

    fn named_root<'a>(&self, log: LogFile, roots: &[&'a str]) -> Option<&'a str> {
        let project = file_name(project_folder(log.path)?);
        roots.iter().copied().find(|root| sha256(root) == project)
    }

    /// A session's file has the first eight characters of its id, and its subagents' folder has all of it.
    fn subagent_folders(&self, path: &str) -> Option<SubagentFolders> {
        let (_, id) = file_stem(path).strip_prefix("session-")?.rsplit_once('-')?;
        (id.len() == 8).then(|| SubagentFolders { inside: parent(path).into(), prefix: id.into() })
    }

    /// Away from its folder a subagent's log names no parent, so any earlier session beside it will do.
    fn may_have_started(&self, main: LogFile, subagent: LogFile) -> bool {
        subagent.head.session == subagent.head.agent
            && main.head.agent.is_none()
            && parent(main.path) == parent(subagent.path)
            && main.head.started <= subagent.head.started
    }
}

fn project_folder(log: &str) -> Option<&str> {
    [parent(log), parent(parent(log))].into_iter().find(|folder| file_name(folder) == "chats").map(parent)
}
