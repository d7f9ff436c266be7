//! The program that hooks run.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use demur_formats::install::FROM_PATH;

use crate::home::files;
use crate::paths::{is_program, on_path, same_file};

/// Whether a hook that runs this program is demur's.
pub fn is_demur(program: &str) -> bool {
    let name = program.rsplit(['/', '\\']).next().unwrap_or(program);
    name.to_ascii_lowercase().starts_with(FROM_PATH)
        || std::env::current_exe().is_ok_and(|own| same_file(&own, Path::new(program)))
}

/// The running program, if a JavaScript package manager keeps it. Its cache or project may go at any time, so hooks
/// run a copy in demur's home.
pub struct Packaged {
    running: PathBuf,
    pub copy: PathBuf,
}

impl Packaged {
    pub fn find(demur_home: &Path) -> Option<Self> {
        let running = std::env::current_exe().ok().filter(|path| path.iter().any(|part| part == "node_modules"))?;
        Some(Self { running, copy: demur_home.join("bin").join(format!("{FROM_PATH}{EXE_SUFFIX}")) })
    }

    pub fn is_copied(&self) -> bool {
        is_program(&self.copy) && fs::read(&self.copy).ok() == fs::read(&self.running).ok()
    }

    /// In one step, so that a hook which fires just now runs a whole program.
    pub fn make_copy(&self) -> io::Result<()> {
        let folder = self.copy.parent().unwrap_or(&self.copy);
        files::create_private_folder(folder)?;
        let draft = tempfile::Builder::new().prefix(".demur-").tempfile_in(folder)?.into_temp_path();
        fs::copy(&self.running, &draft)?;
        Ok(draft.persist(&self.copy)?)
    }
}

/// Whether a team's hooks would find the program. npx puts a folder named `.bin` on the PATH for one command alone.
pub fn is_on_path() -> bool {
    which::which_all_global(FROM_PATH)
        .into_iter()
        .flatten()
        .any(|path| path.is_absolute() && !path.parent().is_some_and(|folder| folder.ends_with("node_modules/.bin")))
}

/// The absolute path that hooks should run, so that they need nothing of their PATH.
pub fn lasting_path(demur_home: &Path) -> Result<String> {
    let running = std::env::current_exe().context("cannot find demur's own path")?;
    // A package manager's link outlives the versioned folder that it points into.
    let link = || on_path(FROM_PATH).filter(|link| same_file(link, &running));
    let path = Packaged::find(demur_home).map(|packaged| packaged.copy).or_else(link).unwrap_or(running);
    let text =
        path.to_str().with_context(|| format!("{} is not UTF-8, so no settings file can name it", path.display()))?;
    // Both Git Bash and PowerShell take forward slashes.
    Ok(if cfg!(windows) { text.trim_start_matches(r"\\?\").replace('\\', "/") } else { text.to_owned() })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_program_is_known_by_its_own_name_and_not_its_folders() {
        assert!(super::is_demur("C:/Tools/Demur.exe"));
        assert!(!super::is_demur("watcher") && !super::is_demur("/opt/demur/watcher"));
    }
}
