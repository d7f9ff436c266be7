//! The config, from its sources on this machine.

mod editor;

use std::io;
use std::path::Path;

use demur_core::{Config, Notice};
use demur_project::Sources;

use crate::disk::Disk;

/// The config for an agent that works in `cwd`. What cannot be used is skipped, with a notice.
pub fn load(home: Option<&Path>, cwd: Option<&Path>) -> (Config, Vec<Notice>) {
    sources(home, cwd).merged()
}

pub fn sources(home: Option<&Path>, cwd: Option<&Path>) -> Sources {
    let shared = home.zip(cwd).and_then(|(home, cwd)| editor::file(home, cwd));
    let editor = shared.map(|path| (format!("the editor's settings ({})", path.display()), editor::read(&path)));
    Sources::find(&Disk, home.map(Into::into).as_ref(), editor, cwd.map(Into::into).as_ref(), &[])
}

/// The text of a config file.
pub fn read(path: &Path) -> io::Result<String> {
    demur_project::read(&Disk, &path.into())
}

#[cfg(test)]
mod tests {
    use std::fs;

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
