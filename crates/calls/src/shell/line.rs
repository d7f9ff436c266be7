//! A shell call's command line, and which shell it is written for.

use std::borrow::Cow;

use super::lex::Dialect;
use crate::ToolInput;
use crate::tools::Tool;
use crate::words::is_any_of;

/// A shell call's command. An argument vector is quoted into one line.
pub(crate) fn command_line(input: &ToolInput) -> Option<Cow<'_, str>> {
    match input.argv() {
        Some([line]) => Some(line.into()),
        Some(argv) => Some(argv.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ").into()),
        None => input.command().or(input.text("input")).map(Cow::from),
    }
}

/// One POSIX shell word that stands for `text`.
pub(crate) fn quote(text: &str) -> String {
    let is_bare = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./=".contains(&byte));
    if is_bare || matches!(text, "&&" | "||" | "|" | ";") {
        text.into()
    } else {
        ["'", &text.replace('\'', r"'\''"), "'"].concat()
    }
}

/// Most tools may run either kind of shell, and PowerShell then shows in the first word that is not part of a `cd`.
pub(crate) fn dialect(tool: Option<Tool>, line: &str) -> Dialect {
    let mut line = line.trim_start();
    while let Some((_, rest)) = line.strip_prefix("cd ").and_then(|rest| rest.split_once([';', '&', '\n'])) {
        line = rest.trim_start_matches('&').trim_start();
    }
    let first = line.trim_start_matches('(').split([' ', '\r', '\n']).next().unwrap_or("");
    let verb = first.split_once('-').map_or("", |(verb, _)| verb);
    let is_cmdlet = is_any_of(
        verb,
        &["get", "set", "add", "new", "remove", "select", "test", "copy", "move", "invoke", "write", "push"],
    ) && first.starts_with(char::is_uppercase);
    let assigns = first.starts_with('$') && line.get(first.len()..).is_some_and(|rest| rest.starts_with(" = "));
    let opens_text = (first.starts_with('$') || first.len() == 2) && (first.ends_with("@'") || first.ends_with("@\""));
    let is_windows = tool == Some(Tool::PowerShell) || is_cmdlet || assigns || opens_text || first.starts_with("$env:");
    if is_windows { Dialect::Windows } else { Dialect::Posix }
}
