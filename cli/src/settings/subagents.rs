//! The subagents that exist for an agent, which are the only ones that a project's config may name.

use std::path::Path;

use demur_formats::Client;
use demur_formats::install::Machine;
use walkdir::WalkDir;

use crate::clients::Places;

/// A cloned project's links must not send the hook through a whole disk.
const MAX_DEPTH: usize = 3;
const MAX_ENTRIES: usize = 1000;

/// Those of every client, defined for this user or in the project around `cwd`.
pub fn defined(cwd: &Path) -> Vec<String> {
    let (places, project, mut names) = (Places::find().ok(), super::project_folders(cwd), Vec::new());
    for client in Client::ALL {
        let Some(folders) = client.definition_folders() else { continue };
        let own = places.iter().map(|places| places.user_folder(client).join(folders.user));
        for folder in own.chain(project.iter().map(|folder| folder.join(&folders.project))) {
            let entries = WalkDir::new(folder).follow_links(true).max_depth(MAX_DEPTH).into_iter().take(MAX_ENTRIES);
            names.extend(entries.flatten().filter_map(|entry| {
                let file = entry.file_name().to_str().filter(|file| client.defined_subagent(file, "").is_some())?;
                client.defined_subagent(file, &super::read(entry.path()).ok()?).map(String::from)
            }));
        }
    }
    names
}
