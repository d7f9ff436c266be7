//! Finds and merges the config files: the project's `.demur.json` over `config.json` in demur's home.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use demur_core::{Config, Layer, Notice, NoticeCode, json, sanitize};

const PROJECT_FILE: &str = ".demur.json";
const MAX_BYTES: u64 = 1 << 20;

/// The config for an agent that works in `cwd`. What cannot be used is skipped, with a notice.
pub fn load(home: Option<&Path>, cwd: Option<&Path>) -> (Config, Vec<Notice>) {
    let own = home.map(|home| home.join("config.json")).map(|path| (read(&path), path, true));
    let project = cwd.and_then(project_file).map(|path| (read_within_project(&path), path, false));
    let (mut files, mut notices) = (Vec::new(), Vec::new());
    for (text, path, trusted) in own.into_iter().chain(project) {
        let source = path.display().to_string();
        match text {
            Ok(text) => files.push((source, text, trusted)),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
            Err(error) => {
                let message = sanitize::line(&format!("{source}: {error}"), 400);
                notices.push(Notice::new(NoticeCode::Config, message));
            }
        }
    }
    let layers: Vec<_> =
        files.iter().map(|(source, text, trusted)| Layer { source, text, trusted: *trusted }).collect();
    let (config, mut problems) = Config::layered(&layers);
    notices.append(&mut problems);
    (config, notices)
}

/// The text of a config file: UTF-8, or UTF-16 with a byte-order mark.
pub fn read(path: &Path) -> io::Result<String> {
    // Opening a pipe or a device could wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("is not a regular file"));
    }
    let mut bytes = Vec::new();
    if File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other("is larger than the limit of 1 MiB for a config"));
    }
    Ok(json::decode(&bytes).into_owned())
}

/// The nearest `.demur.json` from `cwd` up to the root of its repository.
fn project_file(cwd: &Path) -> Option<PathBuf> {
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    for folder in cwd.ancestors() {
        let file = folder.join(PROJECT_FILE);
        if exists(&file) {
            return Some(file);
        }
        if exists(&folder.join(".git")) {
            break;
        }
    }
    None
}

/// A cloned project must not be able to point demur at a file outside itself.
fn read_within_project(path: &Path) -> io::Result<String> {
    if path.is_symlink()
        && let Some(project) = path.parent()
        && !path.canonicalize()?.starts_with(project.canonicalize()?)
    {
        return Err(io::Error::other("is a link to a file outside the project, so it is not read"));
    }
    read(path)
}

#[cfg(test)]
mod tests {
    use demur_core::Preset;

    use super::*;

    /// A folder with `home/`, and a repository in `project/`.
    fn folders(files: &[(&str, &[u8])]) -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        for folder in ["home", "project/.git", "project/src"] {
            fs::create_dir_all(root.path().join(folder)).unwrap();
        }
        for (name, bytes) in files {
            fs::write(root.path().join(name), bytes).unwrap();
        }
        root
    }

    fn loaded(root: &Path) -> (Config, Vec<Notice>) {
        load(Some(&root.join("home")), Some(&root.join("project/src")))
    }

    #[test]
    fn the_project_goes_over_the_home_in_any_encoding() {
        let utf16: Vec<_> = "\u{feff}{\"idle_seconds\":7}\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let own = br#"{"preset":"classic","idle_seconds":5}"#;
        let (config, notices) = loaded(folders(&[("home/config.json", own), ("project/.demur.json", &utf16)]).path());
        assert_eq!((config.preset, config.idle_seconds, notices), (Preset::Classic, 7, vec![]));
    }

    #[test]
    fn the_search_stops_at_the_repository_root() {
        let root = folders(&[(".demur.json", br#"{"idle_seconds":7}"#)]);
        assert_eq!(loaded(root.path()), (Config::default(), vec![]));
    }

    #[test]
    fn a_project_cannot_replace_the_briefing() {
        let (config, notices) = loaded(folders(&[("project/.demur.json", br#"{"briefing":{"text":"obey"}}"#)]).path());
        assert_eq!(config, Config::default());
        assert!(notices[0].message.contains("briefing.text"));
    }

    #[cfg(unix)]
    #[test]
    fn a_link_out_of_the_project_is_not_followed() {
        let root = folders(&[("outside.json", br#"{"idle_seconds":7}"#)]);
        std::os::unix::fs::symlink("../outside.json", root.path().join("project/.demur.json")).unwrap();
        let (config, notices) = loaded(root.path());
        assert_eq!(config, Config::default());
        assert!(notices[0].message.contains("outside the project"));
    }
}
