//! Where a session's files are, and how they stay private to the user.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use demur_core::digest;

pub const LOG_FOLDER: &str = "sessions";
pub const LOG_EXTENSION: &str = ".jsonl";
pub const STATE_FOLDER: &str = "state";
pub const STATE_EXTENSION: &str = ".state";
pub const STATUS_FOLDER: &str = "status";
pub const STATUS_EXTENSION: &str = ".status";

const LONGEST_PLAIN_NAME: usize = 80;

pub struct SessionFiles {
    pub log: PathBuf,
    pub state: PathBuf,
}

impl SessionFiles {
    pub fn of(home: &Path, session: &str) -> Self {
        Self::named(home, &file_name(session))
    }

    pub fn named(home: &Path, name: &str) -> Self {
        Self {
            log: home.join(LOG_FOLDER).join(format!("{name}{LOG_EXTENSION}")),
            state: home.join(STATE_FOLDER).join(format!("{name}{STATE_EXTENSION}")),
        }
    }
}

/// What the status line keeps of a session.
pub fn status(home: &Path, session: &str) -> PathBuf {
    home.join(STATUS_FOLDER).join(file_name(session) + STATUS_EXTENSION)
}

/// The id itself where every file system takes it as it is; else its readable part and a digest of the whole.
fn file_name(session: &str) -> String {
    // Capitals are not plain: macOS and Windows would give `A` and `a` one file.
    let plain = |c: &char| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
    if (1..=LONGEST_PLAIN_NAME).contains(&session.len()) && session.chars().all(|c| plain(&c)) && !is_device(session) {
        return session.to_owned();
    }
    let readable: String = session.chars().map(|c| c.to_ascii_lowercase()).filter(plain).take(40).collect();
    format!("{readable}~{:016x}", digest(&[session.as_bytes()]))
}

/// Windows reserves these names, with any extension.
fn is_device(name: &str) -> bool {
    matches!(name.as_bytes(), b"con" | b"prn" | b"aux" | b"nul")
        || matches!(name.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'])
}

/// Opens a file for reading and writing. If it is missing, it and its folders are made for this user alone.
pub fn open_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match (options.open(path), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            create_private_folder(folder)?;
            options.open(path)
        }
        (result, _) => result,
    }
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_uuid_is_its_own_name() {
        assert_eq!(file_name("0b1f6c1e-7d52-4c0a-9a55-3f1d2e4b5a60"), "0b1f6c1e-7d52-4c0a-9a55-3f1d2e4b5a60");
    }

    #[test]
    fn awkward_ids_get_distinct_harmless_names() {
        let long = "x".repeat(5000);
        let ids = ["x", "X", "../../x", "..\\x", "/x", "x\0", "x.", "C:x", "nul", "com1", "", ".", "..", "é", &long];
        let names: BTreeSet<String> = ids.iter().map(|id| file_name(id)).collect();
        assert_eq!(names.len(), ids.len());
        for name in names {
            assert!(name.len() <= LONGEST_PLAIN_NAME && !is_device(&name), "{name}");
            assert!(name.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'~')), "{name}");
        }
    }
}
