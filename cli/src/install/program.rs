//! The program that hooks run.

use std::path::Path;

use anyhow::{Context, Result};
use demur_formats::install::FROM_PATH;

use crate::paths::{on_path, same_file};

/// Whether a hook that runs this program is demur's.
pub fn is_demur(program: &str) -> bool {
    let name = program.rsplit(['/', '\\']).next().unwrap_or(program);
    name.to_ascii_lowercase().starts_with(FROM_PATH)
        || std::env::current_exe().is_ok_and(|own| same_file(&own, Path::new(program)))
}

/// The absolute path of the running program, so that a hook needs nothing of its PATH.
pub fn own_path() -> Result<String> {
    let running = std::env::current_exe().context("cannot find demur's own path")?;
    // A package manager's link outlives the versioned folder that it points into.
    let path = on_path(FROM_PATH).filter(|link| same_file(link, &running)).unwrap_or(running);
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
