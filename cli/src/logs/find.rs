//! Turns the paths that were named into a list of logs.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use demur_formats::{Client, LogFolder};
use demur_sessions::{Problem, Sessions};
use walkdir::{DirEntry, WalkDir};

use super::source::Source;
use crate::paths::real_path;

/// Folders that are large and never hold a log.
const SKIPPED_FOLDERS: [&str; 2] = [".git", "node_modules"];

#[derive(Default)]
pub struct Found {
    pub sources: Vec<Source>,
    pub problems: Vec<Problem>,
    /// Each real path that has been met, with its source's index if it is a file.
    met: HashMap<PathBuf, Option<usize>>,
}

pub fn named(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    for path in paths {
        if let Err(error) = found.add_named(path) {
            found.problems.push(Problem { fatal: true, ..unreadable(path, &error) });
        }
    }
    let wanted = found.sources.len();
    // The earliest goes first, since a folder is walked only once.
    let mut logs: Vec<_> = paths.iter().filter(|path| path.is_file()).collect();
    logs.sort_by_key(|log| log.file_name());
    logs.into_iter().for_each(|log| found.add_later_logs(log));
    found.sources[wanted..].iter_mut().for_each(|source| source.only_as_subagent = true);
    found
}

/// A problem for each named folder in which nothing had an event.
pub fn without_events(paths: &[PathBuf], sessions: &Sessions) -> Vec<Problem> {
    let logs: Vec<_> = sessions.logs().filter(|log| log.has_events()).map(|log| Path::new(&log.path)).collect();
    // A folder that was named twice, in two ways, was walked under its first name only.
    let holds_log = |folder: &Path| {
        logs.iter().any(|log| log.starts_with(&*folder.to_string_lossy()))
            || logs.iter().any(|log| real_path(log).starts_with(real_path(folder)))
    };
    let problem = |folder: &PathBuf| Problem {
        fatal: true,
        ..Problem::new(&folder.display().to_string(), None, "the folder has no log with an event in it")
    };
    paths.iter().filter(|path| path.is_dir() && !holds_log(path)).map(problem).collect()
}

impl Found {
    /// Adds the files under `folder`. `wanted` is asked about each file and folder below it.
    pub fn walk(&mut self, folder: &Path, wanted: impl Fn(&DirEntry) -> bool) {
        let mut entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    let is_wanted = entry.depth() == 0 || wanted(&entry);
                    if !is_wanted || self.met.insert(real_path(entry.path()), None).is_some() {
                        entries.skip_current_dir();
                    }
                }
                Ok(entry) if entry.file_type().is_file() && wanted(&entry) && !is_packed_twin(entry.path()) => {
                    self.add(Source::file(entry.path(), entry.metadata().map_or(0, |file| file.len())));
                }
                Ok(_) => {}
                // A link back to a folder above is the only error that has no I/O error, and it loses nothing.
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    self.problems.extend(error.io_error().map(|cause| unreadable(path, cause)));
                }
            }
        }
    }

    fn add_named(&mut self, path: &Path) -> io::Result<()> {
        let mut source = if path.as_os_str() == "-" {
            Source::pipe(path, io::stdin().lock())?
        } else {
            match fs::metadata(path)? {
                folder if folder.is_dir() => {
                    self.walk(path, |entry| !is_skipped(entry));
                    return Ok(());
                }
                file if file.is_file() => Source::file(path, file.len()),
                _ => Source::pipe(path, File::open(path)?)?,
            }
        };
        source.named = true;
        self.add(source);
        for (client, folder) in subagent_folders(path) {
            self.walk(&folder, |entry| {
                !is_skipped(entry) && (entry.file_type().is_dir() || has_log_ending(entry, client))
            });
        }
        Ok(())
    }

    /// Adds the logs that a client began after `log` in the same place, since some may be its subagents'.
    fn add_later_logs(&mut self, log: &Path) {
        let (path, name) = (log.to_string_lossy(), log.file_name().unwrap_or_default());
        for client in Client::ALL {
            let Some((folder, depth)) = client.shared_folder(&path) else { continue };
            self.walk(Path::new(if folder.is_empty() { "." } else { folder }), |entry| {
                match entry.file_type().is_dir() {
                    true => entry.depth() <= depth,
                    false => entry.file_name() > name && has_log_ending(entry, client),
                }
            });
        }
    }

    fn add(&mut self, source: Source) {
        let index = *self.met.entry(real_path(&source.path)).or_insert(Some(self.sources.len()));
        match index.and_then(|index| self.sources.get_mut(index)) {
            Some(same) => same.named |= source.named,
            None => self.sources.push(source),
        }
    }
}

/// The entries of a folder that may not exist.
fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Whether it is one of the other things that some client keeps among its logs.
fn is_skipped(entry: &DirEntry) -> bool {
    let mut folders = Client::ALL.into_iter().flat_map(|client| client.spec().logs);
    if entry.file_type().is_dir() {
        let is_among = |names: &[&str]| names.iter().any(|name| entry.file_name() == *name);
        is_among(&SKIPPED_FOLDERS) || folders.any(|logs: &LogFolder| is_among(logs.skipped_folders))
    } else {
        folders.any(|logs| has_ending(entry, logs.skipped_endings))
    }
}

/// While a client packs or unpacks a log, both forms lie side by side.
fn is_packed_twin(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "zst") && path.with_extension("").is_file()
}

fn has_log_ending(entry: &DirEntry, client: Client) -> bool {
    client.spec().logs.iter().any(|logs| has_ending(entry, logs.endings))
}

fn has_ending(entry: &DirEntry, endings: &[&str]) -> bool {
    endings.iter().any(|ending| entry.file_name().as_encoded_bytes().ends_with(ending.as_bytes()))
}

/// Where a client keeps the subagents of the session in `log`, if the log is that client's.
fn subagent_folders(log: &Path) -> Vec<(Client, PathBuf)> {
    let mut folders = Vec::new();
    for client in Client::ALL {
        let Some(place) = client.subagent_folders(&log.to_string_lossy()) else { continue };
        let inside = Path::new(&place.inside);
        let names = children(&inside.join(".")).filter(|path| path.is_dir());
        let names = names.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        folders.extend(names.filter(|name| name.starts_with(&place.prefix)).map(|name| (client, inside.join(name))));
    }
    folders
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    Problem::unreadable(&path.display().to_string(), error)
}
