//! Reads and replaces someone else's UTF-8 file, keeping its byte-order mark, mode, owner and links.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::atomic::{self, Access};
use crate::paths::real_path;

const MARK: &str = "\u{feff}";

/// A file as it was when read.
#[derive(Clone, PartialEq)]
pub struct TextFile {
    pub path: PathBuf,
    /// `None` if there is no such file.
    pub text: Option<String>,
    /// It starts with a byte-order mark, which `text` leaves out.
    pub marked: bool,
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self> {
        let mut file = Self { path: path.to_path_buf(), text: None, marked: false };
        match path.metadata() {
            Ok(metadata) => ensure!(metadata.is_file(), "not a regular file"),
            Err(error) if error.kind() != ErrorKind::NotFound => bail!(error),
            Err(_) if path.is_symlink() => bail!("a link to a file that does not exist"),
            Err(_) => return Ok(file),
        }
        let bytes = fs::read(path)?;
        let is_utf16 = matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        ensure!(!is_utf16, "saved as UTF-16, which no client reads; save it as UTF-8");
        // Strict, since a byte that was replaced could not be written back.
        let text = String::from_utf8(bytes).context("not UTF-8 text")?;
        file.marked = text.starts_with(MARK);
        file.text = Some(text.strip_prefix(MARK).unwrap_or(&text).to_owned());
        Ok(file)
    }

    pub fn text_or_empty(path: &Path) -> String {
        Self::read(path).ok().and_then(|file| file.text).unwrap_or_default()
    }

    /// Whether it has this text, apart from line endings, which git may convert.
    pub fn says(&self, text: Option<&str>) -> bool {
        self.text.as_ref().map(|own| own.replace("\r\n", "\n")).as_deref() == text
    }

    /// A file that was made read-only is meant to stay as it is, though a rename could replace it.
    pub fn check_writable(&self) -> Result<()> {
        ensure!(!self.path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()), "read-only");
        Ok(())
    }

    /// Replaces the file in one step, or deletes it for `None`.
    pub fn write(&self, text: Option<&str>) -> Result<()> {
        ensure!(Self::read(&self.path)? == *self, "another program changed it just now; run the command again");
        let Some(text) = text else { return Ok(fs::remove_file(&self.path)?) };
        let mark = if self.marked { MARK } else { "" };
        // Renaming onto the link itself would cut the file off from a dotfiles folder.
        let target = real_path(&self.path);
        fs::create_dir_all(target.parent().context("no parent folder")?)?;
        let bytes = [mark, text].concat().into_bytes();
        #[cfg(unix)]
        if target.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) > 1) {
            return Ok(overwrite(&target, &bytes)?);
        }
        Ok(atomic::write(&target, &bytes, Access::Usual)?)
    }
}

/// For a file with several names, which a rename would part. If the disk is full, the old bytes are put back.
#[cfg(unix)]
fn overwrite(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    use std::os::unix::fs::FileExt;
    let old = fs::read(path)?;
    let file = fs::OpenOptions::new().write(true).open(path)?;
    let put = |bytes: &[u8]| {
        file.write_all_at(bytes, 0)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    put(bytes).inspect_err(|_| drop(put(&old)))
}
