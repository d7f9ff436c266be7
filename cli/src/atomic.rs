//! Replaces a file in one step, so that no reader sees half of it.

use std::io::{self, Write};
use std::path::Path;

/// Who may read a file that did not exist before.
#[derive(Clone, Copy)]
pub enum Access {
    Private = 0o600,
    /// As the person's umask allows.
    Usual = 0o666,
}

/// Writes a draft beside `path` and renames it. A file that is there already keeps its mode and owner.
pub fn write(path: &Path, bytes: &[u8], access: Access) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(access as u32));
    #[cfg(not(unix))]
    let _ = access;
    let mut draft = builder.prefix(".demur-").tempfile_in(path.parent().unwrap_or(path))?;
    if let Ok(old) = path.metadata() {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and only root is likely to be editing another user's.
            let _ = fchown(&draft, Some(old.uid()), Some(old.gid()));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
