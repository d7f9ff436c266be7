//! A tool's arguments, reduced while they are read to those that say what the call does.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};

/// The arguments that name a background task.
pub(crate) const TASK_KEYS: &[&str] = &["task_id", "bash_id", "shell_id", "shellId", "session_id"];
/// The arguments that name a subagent or a skill.
pub(crate) const DELEGATE_KEYS: &[&str] = &["subagent_type", "agent_type", "agent_name", "agentName", "agent", "skill"];
const PATH_KEYS: &[&str] = &[
    "file_path",
    "filePath",
    "path",
    "notebook_path",
    "absolute_path",
    "relative_path",
    "target_file",
    "target_notebook",
    "file",
    "filename",
    "paths",
    "file_paths",
    "filePaths",
    "files",
];
const COMMAND_KEYS: &[&str] = &["command", "cmd", "script", "commandLine", "command_line"];
const OTHER_KEYS: &[&str] = &[
    "patch",
    "patchText",
    "diff",
    "input",
    "pattern",
    "query",
    "regex",
    "glob",
    "output_mode",
    "url",
    "include",
    "workdir",
    "working_directory",
    "cwd",
    "dir_path",
    "directory",
    "run_in_background",
    "is_background",
    "isBackground",
];
/// Keys that hold a list of edits, each with its own path.
const EDIT_LIST_KEYS: &[&str] = &["edits", "replacements"];
/// More items than any real list of files or arguments has.
const MAX_ITEMS: usize = 4096;

/// The arguments of a tool call. Any JSON is accepted; file contents and other bulk are skipped, never allocated.
/// A bare string is kept as `input`, and a bare array as `command`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ToolInput(Vec<(&'static str, Argument)>);

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[serde(untagged)]
enum Argument {
    Text(String),
    List(Vec<String>),
    Flag(bool),
}

impl ToolInput {
    /// An input with one string argument.
    pub fn of(key: &'static str, text: impl Into<String>) -> Self {
        Self(vec![(key, Argument::Text(text.into()))])
    }

    /// An input with one list argument, such as `paths` or an argument vector under `command`.
    pub fn of_list(key: &'static str, items: Vec<String>) -> Self {
        Self(vec![(key, Argument::List(items))])
    }

    /// Adds or replaces a string argument.
    pub fn set(&mut self, key: &'static str, text: impl Into<String>) {
        self.put(key, Argument::Text(text.into()));
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        if let Argument::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    /// An argument that is one string or a list of them.
    pub(crate) fn texts(&self, key: &str) -> &[String] {
        self.get(key).map_or(&[], Argument::texts)
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key) == Some(&Argument::Flag(true))
    }

    /// The files that the call names, under any client's key.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let named = self.0.iter().filter(|(key, _)| PATH_KEYS.contains(key));
        named.flat_map(|(_, argument)| argument.texts()).map(String::as_str).filter(|path| !path.is_empty())
    }

    /// The command line, when it is given as one string.
    pub fn command(&self) -> Option<&str> {
        COMMAND_KEYS.iter().find_map(|key| self.text(key))
    }

    /// The command, when it is given as an argument vector.
    pub fn argv(&self) -> Option<&[String]> {
        COMMAND_KEYS
            .iter()
            .find_map(|key| if let Argument::List(argv) = self.get(key)? { Some(&argv[..]) } else { None })
    }

    /// The command in either form, for showing. An argument vector is joined with no quoting.
    pub fn command_text(&self) -> Option<String> {
        self.argv().map(|argv| argv.join(" ")).or_else(|| self.command().map(String::from))
    }

    /// The key that holds a shell call's command: an argument vector's, or else a command line's, or else `input`.
    pub(crate) fn command_key(&self) -> Option<&'static str> {
        let keys = || COMMAND_KEYS.iter().copied();
        let vector = keys().find(|key| matches!(self.get(key), Some(Argument::List(_))));
        vector.or_else(|| keys().chain(["input"]).find(|key| self.text(key).is_some()))
    }

    /// Every string in the input, with its key.
    pub fn texts_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut String)> {
        self.0.iter_mut().flat_map(|(key, argument)| {
            let texts = match argument {
                Argument::Text(text) => std::slice::from_mut(text),
                Argument::List(items) => items,
                Argument::Flag(_) => &mut [],
            };
            texts.iter_mut().map(|text| (*key, text))
        })
    }

    fn get(&self, key: &str) -> Option<&Argument> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, argument)| argument)
    }

    fn put(&mut self, key: &'static str, argument: Argument) {
        self.0.retain(|(name, _)| *name != key);
        self.0.push((key, argument));
    }
}

impl Argument {
    fn texts(&self) -> &[String] {
        match self {
            Self::Text(text) => std::slice::from_ref(text),
            Self::List(items) => items,
            Self::Flag(_) => &[],
        }
    }
}

impl Serialize for ToolInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, argument)| (key, argument)))
    }
}

impl<'de> Deserialize<'de> for ToolInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Reduced::deserialize(deserializer)? {
            Reduced::Object(input) => input,
            // Some clients send the arguments as JSON inside a string.
            Reduced::Kept(Argument::Text(text)) if text.starts_with('{') => match serde_json::from_str(&text) {
                Ok(Reduced::Object(input)) => input,
                _ => Self::of("input", text),
            },
            Reduced::Kept(Argument::Text(text)) => Self::of("input", text),
            Reduced::Kept(Argument::List(argv)) => Self::of_list("command", argv),
            Reduced::Kept(Argument::Flag(_)) | Reduced::Number(_) | Reduced::Dropped => Self::default(),
        })
    }
}

/// Any JSON value, with only its telling parts.
enum Reduced {
    Kept(Argument),
    Object(ToolInput),
    Number(u64),
    Dropped,
}

impl<'de> Deserialize<'de> for Reduced {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reducer)
    }
}

struct Reducer;

impl<'de> Visitor<'de> for Reducer {
    type Value = Reduced;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tool's arguments")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Reduced, A::Error> {
        let mut input = ToolInput::default();
        while let Some(name) = map.next_key::<String>()? {
            let known =
                [PATH_KEYS, COMMAND_KEYS, OTHER_KEYS, DELEGATE_KEYS, TASK_KEYS, EDIT_LIST_KEYS].into_iter().flatten();
            let Some(key) = known.copied().find(|key| *key == name) else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            match (map.next_value()?, EDIT_LIST_KEYS.contains(&key)) {
                (Reduced::Kept(argument), false) => input.put(key, argument),
                (Reduced::Kept(Argument::List(paths)), true) if !paths.is_empty() => {
                    input.put("paths", Argument::List(paths));
                }
                (Reduced::Number(id), _) if TASK_KEYS.contains(&key) => input.set(key, id.to_string()),
                _ => {}
            }
        }
        Ok(Reduced::Object(input))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Reduced, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            match item {
                Reduced::Kept(Argument::Text(text)) => items.push(text),
                Reduced::Object(edit) => items.extend(edit.paths().map(String::from)),
                _ => {}
            }
            items.truncate(MAX_ITEMS);
        }
        Ok(Reduced::Kept(Argument::List(items)))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Reduced, E> {
        Ok(Reduced::Kept(Argument::Text(text.into())))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Reduced, E> {
        Ok(Reduced::Kept(Argument::Flag(flag)))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Reduced, E> {
        Ok(Reduced::Number(number))
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<Reduced, E> {
        Ok(Reduced::Dropped)
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Reduced, E> {
        Ok(Reduced::Dropped)
    }

    fn visit_unit<E: Error>(self) -> Result<Reduced, E> {
        Ok(Reduced::Dropped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reduced(text: &str) -> String {
        serde_json::to_string(&serde_json::from_str::<ToolInput>(text).unwrap()).unwrap()
    }

    #[test]
    fn contents_are_dropped() {
        assert_eq!(reduced(r#"{"file_path":"a","content":"body","limit":5}"#), r#"{"file_path":"a"}"#);
        assert_eq!(reduced(r#"{"replacements":[{"filePath":"a","newString":"body"}]}"#), r#"{"paths":["a"]}"#);
    }

    #[test]
    fn any_json_is_accepted() {
        assert_eq!(reduced(r#""{\"cmd\":\"ls\"}""#), r#"{"cmd":"ls"}"#);
        assert_eq!(reduced(r#""*** Begin Patch""#), r#"{"input":"*** Begin Patch"}"#);
        assert_eq!(reduced(r#"["ls","-l"]"#), r#"{"command":["ls","-l"]}"#);
        assert_eq!([reduced("null"), reduced("1.5"), reduced(r#"{"path":7}"#)], ["{}"; 3]);
    }
}
