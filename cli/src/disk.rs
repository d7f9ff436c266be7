//! This machine's files, for the search for a project's config and checkouts.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use demur_formats::Client;
use demur_formats::install::Machine;

use crate::paths::real_path;
use crate::places::Places;

pub struct Disk;

impl demur_project::Disk for Disk {
    type Path = PathBuf;

    fn join(&self, folder: &PathBuf, path: &str) -> PathBuf {
        folder.join(path)
    }

    fn parent(&self, path: &PathBuf) -> Option<PathBuf> {
        path.parent().map(Into::into)
    }

    fn show(&self, path: &PathBuf) -> String {
        path.display().to_string()
    }

    fn real(&self, path: &PathBuf) -> PathBuf {
        real_path(path)
    }

    fn exists(&self, path: &PathBuf) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn names(&self, folder: &PathBuf) -> Vec<String> {
        fs::read_dir(folder).into_iter().flatten().flatten().flat_map(|entry| entry.file_name().into_string()).collect()
    }

    fn bytes(&self, path: &PathBuf, limit: usize) -> io::Result<Vec<u8>> {
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("is not a regular file"));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn user_folder(&self, client: Client) -> Option<PathBuf> {
        Places::find().ok().map(|places| places.user_folder(client))
    }
}
