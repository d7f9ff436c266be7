//! One line that says what a call was aimed at.

use crate::input::DELEGATE_KEYS;
use crate::{ToolCall, patch, path};

const MAX_CHARS: usize = 500;

/// The call's command, pattern or files, on one printable line. Files inside `cwd` are named relative to it.
/// Nothing is masked here, so [`crate::redact`] comes first for a line that is stored.
pub fn subject(call: &ToolCall, cwd: Option<&str>) -> String {
    let input = &call.input;
    let text = |keys: &[&str]| keys.iter().filter_map(|key| input.text(key)).find(|text| !text.is_empty());
    let list = |files: Vec<&str>| {
        let shown = files.into_iter().map(|file| path::relative(&path::resolve(file, cwd), cwd).to_owned());
        Some(shown.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
    };
    let subject = list(patch::files(input).into_iter().map(|header| header.path).collect())
        .or_else(|| input.command_text().filter(|_| call.is_shell()))
        .or_else(|| text(&["pattern", "query", "regex", "url"]).map(String::from))
        .or_else(|| list(input.paths().collect()))
        .or_else(|| input.command_text())
        .or_else(|| text(DELEGATE_KEYS).or_else(|| text(&["glob", "dir_path", "input"])).map(String::from));
    demur_sanitize::line(&subject.unwrap_or_default(), MAX_CHARS)
}
