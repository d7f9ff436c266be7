//! Finds and merges the sources of config. Later ones go over earlier ones: `config.json` in demur's home, the editor's
//! settings, the project's `.demur.json`, and the rules that are muted in the editor.

mod editor;
mod subagents;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use demur_core::{Config, Layer, Notice, NoticeCode, Rule, json, sanitize};

pub const PROJECT_FILE: &str = ".demur.json";
const MAX_BYTES: u64 = 1 << 20;

/// The config for an agent that works in `cwd`. What cannot be used is skipped, with a notice.
pub fn load(home: Option<&Path>, cwd: Option<&Path>) -> (Config, Vec<Notice>) {
    Sources::find(home, cwd).merged()
}

#[derive(Default)]
pub struct Sources {
    texts: Vec<(Origin, String, String)>,
    subagents: Vec<String>,
    unread: Vec<Notice>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Home,
    /// A project can set these too, in its workspace's settings.
    Editor,
    Project,
}

impl Sources {
    pub fn find(home: Option<&Path>, cwd: Option<&Path>) -> Self {
        let mut sources = Self::default();
        if let Some(path) = home.map(|home| home.join("config.json")) {
            sources.add(Origin::Home, &path, read(&path));
        }
        let mut mutes = None;
        if let Some(path) = home.zip(cwd).and_then(|(home, cwd)| editor::file(home, cwd)) {
            let shared = editor::Shared::read(&path);
            mutes = shared.as_ref().ok().map(|shared| (path.clone(), shared.mutes()));
            sources.add(Origin::Editor, &path, shared.map(|shared| shared.config.to_string()));
        }
        if let Some(path) = cwd.and_then(project_file) {
            sources.add(Origin::Project, &path, check_within_project(&path).and_then(|()| read(&path)));
        }
        if let Some((path, text)) = mutes {
            sources.add(Origin::Editor, &path, Ok(text));
        }
        // Few configs name a subagent, and the hook should not list folders for the others.
        if sources.texts.iter().any(|(origin, _, text)| *origin != Origin::Home && text.contains("agents")) {
            sources.subagents = cwd.map(subagents::defined).unwrap_or_default();
        }
        sources
    }

    pub fn merged(&self) -> (Config, Vec<Notice>) {
        let (config, problems) = Config::layered(&self.layers());
        (config, [self.unread.clone(), problems].concat())
    }

    /// The source that last switched `rule` off.
    pub fn switched_off(&self, rule: Rule) -> Option<Origin> {
        let layers = self.layers();
        let last_on = (0..=layers.len()).rfind(|&count| Config::layered(&layers[..count]).0.enables(rule))?;
        self.texts.get(last_on).map(|(origin, ..)| *origin)
    }

    fn layers(&self) -> Vec<Layer<'_>> {
        let (texts, subagents) = (self.texts.iter(), &self.subagents);
        texts
            .map(|(origin, source, text)| Layer { source, text, trusted: *origin == Origin::Home, subagents })
            .collect()
    }

    fn add(&mut self, origin: Origin, path: &Path, text: io::Result<String>) {
        let source = match origin {
            Origin::Editor => format!("the editor's settings ({})", path.display()),
            _ => path.display().to_string(),
        };
        match text {
            Ok(text) => self.texts.push((origin, source, text)),
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {}
            Err(error) => {
                self.unread.push(Notice::new(NoticeCode::Config, sanitize::line(&format!("{source}: {error}"), 400)));
            }
        }
    }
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

/// The nearest `.demur.json`.
pub fn project_file(cwd: &Path) -> Option<PathBuf> {
    project_folders(cwd).iter().map(|folder| folder.join(PROJECT_FILE)).find(|file| file.symlink_metadata().is_ok())
}

/// From `cwd` up to the root of its repository.
fn project_folders(cwd: &Path) -> Vec<&Path> {
    let root = cwd.ancestors().position(|folder| folder.join(".git").symlink_metadata().is_ok());
    cwd.ancestors().take(root.map_or(usize::MAX, |steps| steps + 1)).collect()
}

/// A cloned project must not be able to point demur at a file outside itself.
pub fn check_within_project(path: &Path) -> io::Result<()> {
    if path.is_symlink()
        && let Some(project) = path.parent()
        && !path.canonicalize()?.starts_with(project.canonicalize()?)
    {
        return Err(io::Error::other("is a link to a file outside the project, so it is not read"));
    }
    Ok(())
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
