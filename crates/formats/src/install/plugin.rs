//! A JavaScript file that runs the hook, for a client that has plugins instead of hooks.

use serde_json::Value;

use super::stamp::{Author, stamped};

const DECLARATION: &str = "const PROGRAM = ";

/// The file, for a `source` that runs the constant `PROGRAM`.
pub(super) fn text(source: &str, program: &str) -> String {
    stamped("", "//", &format!("{DECLARATION}{};\n{}", Value::from(program), source.replace("\r\n", "\n")))
}

/// The program that the file runs, if demur wrote it.
pub(super) fn program_in(text: &str) -> Option<String> {
    let value = text.lines().find_map(|line| line.strip_prefix(DECLARATION))?;
    serde_json::from_str(value.trim_end_matches(';')).ok().filter(|_| Author::of(text) != Author::Other)
}
