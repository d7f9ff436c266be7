//! Finds a project's checkouts and the sources of its config, so that the command line and the editor agree on both.
//!
//! The crate does no I/O. It asks a [`Disk`], which also joins paths, because a WASM module cannot know whether its
//! host writes them as Windows does.

mod git;
mod sources;
mod subagents;

use std::io;

use demur_formats::Client;

pub use git::{checkouts, folders_to_top};
pub use sources::{Editor, Origin, PROJECT_FILE, Sources, check_within_project, project_file, read};

pub trait Disk {
    type Path: Clone + PartialEq;

    /// An absolute `path` replaces the folder.
    fn join(&self, folder: &Self::Path, path: &str) -> Self::Path;

    fn parent(&self, path: &Self::Path) -> Option<Self::Path>;

    fn show(&self, path: &Self::Path) -> String;

    /// The path with its links followed, or as it is if it leads nowhere.
    fn real(&self, path: &Self::Path) -> Self::Path;

    /// A link exists even if it leads nowhere.
    fn exists(&self, path: &Self::Path) -> bool;

    /// The names in a folder. Anything else has none.
    fn names(&self, folder: &Self::Path) -> Vec<String>;

    /// Up to `limit` bytes of a regular file. A pipe or a device is an error, since opening one could wait for ever.
    fn bytes(&self, path: &Self::Path, limit: usize) -> io::Result<Vec<u8>>;

    /// The client's folder for this user.
    fn user_folder(&self, client: Client) -> Option<Self::Path>;
}

/// The path, and then each folder above it.
fn ancestors<D: Disk>(disk: &D, path: &D::Path) -> impl Iterator<Item = D::Path> {
    std::iter::successors(Some(path.clone()), |path| disk.parent(path))
}
