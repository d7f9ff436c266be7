//! A repository's folders, read from git's own files so that no program has to run.

use crate::{Disk, ancestors, read};

/// From `cwd` up to the top of its checkout, or of the disk if it is in none.
pub fn folders_to_top<D: Disk>(disk: &D, cwd: &D::Path) -> Vec<D::Path> {
    let mut folders = Vec::new();
    for folder in ancestors(disk, cwd) {
        let is_top = disk.exists(&disk.join(&folder, ".git"));
        folders.push(folder);
        if is_top {
            break;
        }
    }
    folders
}

/// The top of every worktree of the repository that is checked out at `top`.
pub fn checkouts<D: Disk>(disk: &D, top: &D::Path) -> Vec<D::Path> {
    let pointer = |folder: &D::Path, name| {
        let target = read(disk, &disk.join(folder, name)).ok()?;
        Some(disk.real(&disk.join(folder, target.trim().trim_start_matches("gitdir:").trim_start())))
    };
    let own = pointer(top, ".git").unwrap_or_else(|| disk.join(top, ".git"));
    let common = pointer(&own, "commondir").unwrap_or(own);
    let listed = disk.join(&common, "worktrees");
    let linked = disk.names(&listed).into_iter().filter_map(|name| pointer(&disk.join(&listed, &name), "gitdir"));
    // A bare repository, or a submodule's, is kept in a folder that is no checkout's `.git`.
    let checkout = |git: D::Path| disk.parent(&git).filter(|top| disk.join(top, ".git") == git);
    [common].into_iter().chain(linked).filter_map(checkout).map(|top| disk.real(&top)).collect()
}
