//! `User/workspaceStorage/<workspace>/`, with `chatSessions/` and `GitHub.copilot-chat/transcripts/` in it. On a desktop,
//! `workspace.json` there names the workspace's folder. On a server only the logs do.

use demur_core::json;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::uri;
use crate::Head;
use crate::client::{Home, LogFile, LogFolder, Logs};
use crate::json::Raw;
use crate::path::{file_name, parent};

/// Where each of these editors keeps its data on Linux, macOS and Windows, and then the other folders.
macro_rules! homes {
    ([$($editor:literal),*], $($other:expr),* $(,)?) => {
        &[
            $(
                movable(concat!(".config/", $editor), "XDG_CONFIG_HOME", $editor),
                Home::new(concat!("Library/Application Support/", $editor), None),
                movable(concat!("AppData/Roaming/", $editor), "APPDATA", $editor),
            )*
            $($other,)*
        ]
    };
}

const fn movable(folder: &'static str, variable: &'static str, inside_variable: &'static str) -> Home {
    Home { folder, variable: Some(variable), inside_variable }
}

pub(super) const STORAGE: LogFolder = LogFolder {
    endings: &[".jsonl", ".json"],
    // These hold copies of the files that were edited, and other records of the same requests.
    skipped_folders: &["chatEditingSessions", "chat-session-resources", "debug-logs"],
    homes: homes!(
        ["Code", "Code - Insiders", "Code - OSS", "VSCodium", "VSCodium - Insiders", "Positron"],
        Home::new(".var/app/com.visualstudio.code/config/Code", None),
        Home::new(".var/app/com.vscodium.codium/config/VSCodium", None),
        movable(".local/share/code-server", "XDG_DATA_HOME", "code-server"),
        movable("code-portable-data/user-data", "VSCODE_PORTABLE", "user-data"),
        movable(".vscode-server/data", "VSCODE_AGENT_FOLDER", "data"),
        Home::new(".vscode-server-insiders/data", None),
        Home::new(".vscode-remote/data", None),
        Home::new(".vscodium-server/data", None),
        Home::new(".openvscode-server/data", None),
    ),
    workspace_storage: true,
    remote_note: Some(
        "a remote window usually keeps its chats out of reach, on the computer that shows it, in \
         User/workspaceStorage in the editor's data folder. Connect VS Code to have its chat watched here",
    ),
    ..LogFolder::new("User/workspaceStorage", 3, 3)
};

#[derive(Deserialize)]
struct Workspace {
    folder: Option<Box<RawValue>>,
    /// The file that lists the folders of a workspace with several.
    workspace: Option<Box<RawValue>>,
}

pub(super) struct Storage;

impl Logs for Storage {
    fn may_hold_logs(&self, parts: &[&str], _roots: &[&str]) -> bool {
        matches!(parts, [] | [_]) || matches!(parts, [_, name] if is_copilots(name)) || self.holds_logs_directly(parts)
    }

    fn holds_logs_directly(&self, parts: &[&str]) -> bool {
        matches!(parts, [_, "chatSessions"]) || matches!(parts, [_, name, "transcripts"] if is_copilots(name))
    }

    fn side_file(&self, log: LogFile) -> Option<String> {
        let folder = parent(log.path);
        let storage = match file_name(folder) {
            "chatSessions" => parent(folder),
            "transcripts" if is_copilots(file_name(parent(folder))) => parent(parent(folder)),
            _ => return None,
        };
        Some(if storage.is_empty() { "workspace.json".into() } else { format!("{storage}/workspace.json") })
    }

    fn read_side_file(&self, text: &str, head: &mut Head) {
        let Ok(Workspace { folder, workspace }) = json::parse(text) else { return };
        let path = |address: Option<Box<RawValue>>| uri::path(Raw::of(address?.get()));
        match path(folder) {
            Some(folder) => (head.cwd, head.file) = (Some(folder), None),
            None => head.file = head.file.take().or_else(|| path(workspace)),
        }
    }

    /// In a workspace of several folders, the log names the first, wherever the work was.
    fn named_root<'a>(&self, log: LogFile, roots: &[&'a str]) -> Option<&'a str> {
        log.worked_in(roots)
    }

    fn names_folder_late(&self) -> bool {
        true
    }
}

fn is_copilots(folder: &str) -> bool {
    folder.eq_ignore_ascii_case("GitHub.copilot-chat")
}
