//! Finds and merges the sources of config. Later ones go over earlier ones: `config.json` in demur's home, the editor's
//! settings, the project's `.demur.json`, and the rules that are muted in the editor.

use std::io::{self, ErrorKind};

use demur_core::{Config, Layer, Notice, NoticeCode, Rule, json, sanitize};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{Disk, ancestors, folders_to_top, subagents};

pub const PROJECT_FILE: &str = ".demur.json";
const MAX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Sources {
    /// The files whose change, or creation, would change the config.
    pub files: Vec<String>,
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

/// The editor's settings.
#[derive(Deserialize)]
pub struct Editor {
    config: Value,
    muted_rules: Vec<String>,
}

impl Sources {
    /// The sources for an agent that works in `cwd`. `editor` comes with its name for messages. A subagent that is
    /// defined around `cwd`, or around one of the `roots`, may be named.
    pub fn find<D: Disk>(
        disk: &D,
        home: Option<&D::Path>,
        editor: Option<(String, io::Result<Editor>)>,
        cwd: Option<&D::Path>,
        roots: &[D::Path],
    ) -> Self {
        let mut sources = Self::default();
        if let Some(path) = home.map(|home| disk.join(home, "config.json")) {
            sources.files.push(disk.show(&path));
            sources.add(Origin::Home, disk.show(&path), read(disk, &path));
        }
        let mut mutes = None;
        if let Some((name, editor)) = editor {
            mutes = editor.as_ref().ok().map(|editor| (name.clone(), editor.mutes()));
            sources.add(Origin::Editor, name, editor.map(|editor| editor.config.to_string()));
        }
        sources.files.extend(cwd.into_iter().flat_map(|cwd| project_files(disk, cwd)).map(|path| disk.show(&path)));
        if let Some(path) = cwd.and_then(|cwd| project_file(disk, cwd)) {
            let text = check_within_project(disk, &path).and_then(|()| read(disk, &path));
            sources.add(Origin::Project, disk.show(&path), text);
        }
        if let Some((name, text)) = mutes {
            sources.add(Origin::Editor, name, Ok(text));
        }
        // Few configs name a subagent, and the hook should not list folders for the others.
        if sources.texts.iter().any(|(origin, _, text)| *origin != Origin::Home && text.contains("agents")) {
            let around: Vec<_> = cwd.into_iter().chain(roots).flat_map(|it| folders_to_top(disk, it)).collect();
            sources.subagents = subagents::defined(disk, &around);
        }
        sources
    }

    /// What cannot be used is skipped, with a notice.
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

    fn add(&mut self, origin: Origin, source: String, text: io::Result<String>) {
        match text {
            Ok(text) => self.texts.push((origin, source, text)),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => {
                let message = sanitize::line(&format!("{source}: {error}"), 400);
                self.unread.push(Notice { code: NoticeCode::Config, message, source: Some(source) });
            }
        }
    }
}

impl Editor {
    /// A config that switches the muted rules off.
    fn mutes(&self) -> String {
        let rules: Map<_, _> = self.muted_rules.iter().map(|rule| (rule.clone(), json!({"enabled": false}))).collect();
        json!({"rules": rules}).to_string()
    }
}

/// The text of a config file: UTF-8, or UTF-16 with a byte-order mark.
pub fn read<D: Disk>(disk: &D, path: &D::Path) -> io::Result<String> {
    let bytes = disk.bytes(path, MAX_BYTES + 1)?;
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::other("is larger than the limit of 1 MiB for a config"));
    }
    Ok(json::decode(&bytes).into_owned())
}

/// The nearest `.demur.json`.
pub fn project_file<D: Disk>(disk: &D, cwd: &D::Path) -> Option<D::Path> {
    project_files(disk, cwd).find(|file| disk.exists(file))
}

fn project_files<D: Disk>(disk: &D, cwd: &D::Path) -> impl Iterator<Item = D::Path> {
    folders_to_top(disk, cwd).into_iter().map(|folder| disk.join(&folder, PROJECT_FILE))
}

/// A cloned project must not be able to point demur at a file outside itself.
pub fn check_within_project<D: Disk>(disk: &D, path: &D::Path) -> io::Result<()> {
    let Some(project) = disk.parent(path).filter(|_| disk.exists(path)) else { return Ok(()) };
    let project = disk.real(&project);
    if ancestors(disk, &disk.real(path)).any(|folder| folder == project) {
        return Ok(());
    }
    Err(io::Error::other("is a link to a file outside the project, so it is not read"))
}
