//! Turns a command's words into paths, following `cd` and the variables set on the same command line.

use super::lex::SUBSTITUTION;
use crate::path;
use crate::words::is_any_of;

/// Bounds on what one call may have remembered or resolved. Past them, paths are unknown.
const MAX_VARIABLES: usize = 32;
const MAX_RESOLUTIONS: usize = 512;
const MAX_PATH: usize = 1024;
const MAX_SUBSHELLS: usize = 16;

pub(super) enum Place {
    /// Resolved. A folder in it may be a variable whose value is not known.
    File(String),
    Scratch,
    Unknown,
}

#[derive(Default)]
pub(super) struct Scope {
    pub directory: Option<String>,
    /// The directories to return to, with the depth of the subshell that left each.
    saved: Vec<(usize, Option<String>)>,
    depth: usize,
    /// A loop's variable has several values.
    variables: Vec<(String, Vec<String>)>,
    resolutions: usize,
}

/// Whether a variable's value could be a path. Any other is not remembered.
pub(crate) fn is_path_like(value: &str) -> bool {
    value.len() <= 300 && !value.contains([' ', '\n'])
}

impl Scope {
    pub fn new(directory: Option<String>) -> Self {
        Self { directory, ..Self::default() }
    }

    pub fn enter(&mut self) {
        self.depth += 1;
    }

    pub fn leave(&mut self) {
        if let Some((_, directory)) = self.saved.pop_if(|(depth, _)| *depth == self.depth) {
            self.directory = directory;
        }
        self.depth = self.depth.saturating_sub(1);
    }

    pub fn change_directory(&mut self, word: &str) {
        let Some(target) = self.expand(word, 0) else { return };
        // `cd "$(git rev-parse --show-toplevel)"` and the like most often stay in the project.
        if target.starts_with('$') {
            return;
        }
        let target = path::resolve(&target, self.directory.as_deref());
        let left = self.directory.replace(target);
        if self.saved.len() < MAX_SUBSHELLS && self.saved.last().map_or(0, |(depth, _)| *depth) < self.depth {
            self.saved.push((self.depth, left));
        }
    }

    pub fn set(&mut self, name: &str, values: &mut dyn Iterator<Item = &str>) {
        let usable = values.filter(|value| is_path_like(value) && !value.starts_with(SUBSTITUTION));
        let values: Vec<String> = usable.take(MAX_VARIABLES).filter_map(|value| self.expand(value, 0)).collect();
        self.variables.retain(|(known, _)| known != name);
        if !values.is_empty() && self.variables.len() < MAX_VARIABLES {
            self.variables.push((name.into(), values));
        }
    }

    /// The places that a word names: several if it holds a loop's variable.
    pub fn places(&mut self, word: &str) -> Vec<Place> {
        let used = self.variables.iter().filter(|(name, _)| word.contains('$') && word.contains(name.as_str()));
        let count = used.map(|(_, values)| values.len()).max().unwrap_or(1);
        (0..count).map(|index| self.place(word, index)).collect()
    }

    /// The files, among the places that the words name.
    pub fn files(&mut self, words: &[&str]) -> Vec<String> {
        let mut files = Vec::new();
        for word in words {
            for place in self.places(word) {
                if let Place::File(file) = place {
                    files.push(file);
                }
            }
        }
        files
    }

    fn place(&mut self, word: &str, index: usize) -> Place {
        let Some(text) = self.expand(word, index) else { return Place::Unknown };
        let name = path::file_name(&text);
        if is_any_of(&text, &["nul", "$null"]) {
            Place::Scratch
        } else if text.is_empty() || name.contains("{}") || (name.contains('$') && !path::looks_like_file(name)) {
            Place::Unknown
        } else {
            Place::File(path::resolve(&text, self.directory.as_deref()))
        }
    }

    /// The word with known variables filled in, taking the value at `index` of a loop's.
    fn expand(&mut self, word: &str, index: usize) -> Option<String> {
        self.resolutions += 1;
        if self.resolutions > MAX_RESOLUTIONS
            || word.len().max(self.directory.as_ref().map_or(0, String::len)) > MAX_PATH
        {
            return None;
        }
        let word = word.replace("%TEMP%", "$TEMP");
        let mut parts = word.split('$');
        let mut text = String::from(parts.next().unwrap_or(""));
        for part in parts {
            let braced = part.strip_prefix('{').and_then(|inner| inner.split_once('}'));
            let bare = part.strip_prefix("env:").unwrap_or(part);
            let (name, rest) = braced.unwrap_or_else(|| {
                bare.split_at(bare.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(bare.len()))
            });
            match self.value(name.split(':').next().unwrap_or(""), index, text.is_empty()) {
                Some(value) => text.extend([value, rest]),
                None => text.extend(["$", part]),
            }
            if text.len() > MAX_PATH {
                return None;
            }
        }
        Some(text)
    }

    fn value(&self, name: &str, index: usize, starts_word: bool) -> Option<&str> {
        if let Some((_, values)) = self.variables.iter().find(|(known, _)| known == name) {
            return Some(&values[index % values.len()]);
        }
        // A variable set by an earlier call has only its name to go by.
        let is_scratch = name
            .split('_')
            .any(|word| is_any_of(word, &["tmp", "temp", "tmpdir", "tmpfile", "scratch", "scratchpad", "log"]));
        match name {
            _ if !starts_word => None,
            "HOME" | "USERPROFILE" => Some("~"),
            "PWD" => Some("."),
            _ => is_scratch.then_some("/tmp"),
        }
    }
}
