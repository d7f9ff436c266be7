//! What a path or a program's name really leads to.

use std::path::{Path, PathBuf};

/// The path with its links followed, if it exists.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_path_buf())
}

pub fn same_file(a: &Path, b: &Path) -> bool {
    a == b || matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

/// The file that a shell would run for this name, from any folder.
pub fn on_path(program: &str) -> Option<PathBuf> {
    which::which_all_global(program).ok()?.find(|path| path.is_absolute())
}

pub fn is_program(path: &Path) -> bool {
    which::which(path).is_ok()
}
