//! The subagents that exist for an agent, which are the only ones that a project's config may name.

use demur_formats::Client;

use crate::{Disk, read};

/// A cloned project's links must not send the search through a whole disk.
const MAX_DEPTH: usize = 3;
const MAX_ENTRIES: usize = 1000;

/// Those of every client, defined for this user or in one of the project's folders.
pub fn defined<D: Disk>(disk: &D, project: &[D::Path]) -> Vec<String> {
    let mut names = Vec::new();
    for client in Client::ALL {
        let Some(folders) = client.definition_folders() else { continue };
        let own = disk.user_folder(client).map(|folder| disk.join(&folder, folders.user));
        for folder in own.into_iter().chain(project.iter().map(|folder| disk.join(folder, &folders.project))) {
            names.extend(entries(disk, folder).into_iter().filter_map(|(name, path)| {
                // The name alone rules out most files, so they are not read.
                client.defined_subagent(&name, "")?;
                client.defined_subagent(&name, &read(disk, &path).ok()?).map(String::from)
            }));
        }
    }
    names
}

/// The name and path of what is in a folder and its subfolders.
fn entries<D: Disk>(disk: &D, top: D::Path) -> Vec<(String, D::Path)> {
    let (mut found, mut folders) = (Vec::new(), vec![(top, 1)]);
    while let Some((folder, depth)) = folders.pop() {
        for name in disk.names(&folder).into_iter().take(MAX_ENTRIES - found.len()) {
            let path = disk.join(&folder, &name);
            folders.extend((depth < MAX_DEPTH).then(|| (path.clone(), depth + 1)));
            found.push((name, path));
        }
    }
    found
}
