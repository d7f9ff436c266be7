//! Where a client's subagents are defined, and what each is called.

use crate::Client;

/// The name of the folder of definitions, for the user and for a project alike.
pub(super) const FOLDER: &str = "agents";

/// Paths are separated by `/`. Definitions may lie in subfolders.
pub struct DefinitionFolders {
    /// Inside the client's folder for this user.
    pub user: &'static str,
    /// Inside a project.
    pub project: String,
}

impl Client {
    pub fn definition_folders(self) -> Option<DefinitionFolders> {
        let project = format!("{}/{FOLDER}", self.install()?.shape().project_folder);
        Some(DefinitionFolders { user: FOLDER, project })
    }

    /// The subagent that a file in one of those folders defines: the name that it states, or else the file's own.
    pub fn defined_subagent<'a>(self, file_name: &'a str, text: &'a str) -> Option<&'a str> {
        let stem = file_name.strip_suffix(self.install()?.shape().reviewer_extension)?.strip_suffix('.')?;
        let stated = |line: &'a str| line.strip_prefix("name")?.trim_start().strip_prefix([':', '=']);
        let name = text.lines().find_map(stated).and_then(|value| value.split_whitespace().next());
        Some(name.map_or(stem, |name| name.trim_matches(['"', '\''])))
    }
}
