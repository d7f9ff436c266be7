//! The files that a patch touches, in the `apply_patch` envelope or a unified diff.

use crate::ToolInput;

/// The arguments that clients put a patch in.
pub(crate) const KEYS: &[&str] = &["patch", "patchText", "diff", "input", "command"];

/// A line of a patch that names a file.
pub(crate) struct Header<'a> {
    pub line: &'a str,
    pub path: &'a str,
    pub new: bool,
}

/// The lines that name a file.
pub(crate) fn headers(patch: &str) -> impl Iterator<Item = Header<'_>> {
    let enveloped = is_enveloped(patch);
    let mut previous = "";
    patch.lines().filter_map(move |line| {
        let before = std::mem::replace(&mut previous, line);
        if enveloped {
            let (verb, path) = line.trim_start().strip_prefix("*** ")?.split_once(": ")?;
            let new = matches!(verb, "Add File" | "Move to");
            (new || matches!(verb, "Update File" | "Delete File")).then(|| Header { line, path: path.trim(), new })
        } else {
            let (old, new) = (diff_path(before, "--- ")?, diff_path(line, "+++ ")?);
            Some(Header { line, path: if new == "/dev/null" { old } else { new }, new: old == "/dev/null" })
        }
    })
}

/// The headers of any patch among a tool's arguments.
pub(crate) fn files(input: &ToolInput) -> Vec<Header<'_>> {
    let argv = input.argv().unwrap_or_default().iter().map(String::as_str);
    KEYS.iter().filter_map(|key| input.text(key)).chain(argv).flat_map(headers).collect()
}

/// The patch with its content left out: only the lines that name files remain. Any other text gives an empty string.
pub fn outline(patch: &str) -> String {
    if is_enveloped(patch) {
        let lines: String = headers(patch).flat_map(|header| [header.line.trim(), "\n"]).collect();
        return format!("*** Begin Patch\n{lines}*** End Patch\n");
    }
    let pair = |Header { path, new, .. }| {
        if new { format!("--- /dev/null\n+++ b/{path}\n") } else { format!("--- a/{path}\n+++ b/{path}\n") }
    };
    headers(patch).map(pair).collect()
}

/// Whether the text is in the `apply_patch` format.
pub(crate) fn is_enveloped(text: &str) -> bool {
    text.lines().take(4).any(|line| {
        let marker = line.trim_start().strip_prefix("*** ").unwrap_or("");
        ["Begin Patch", "Add File", "Update File", "Delete File"].iter().any(|start| marker.starts_with(start))
    })
}

fn diff_path<'a>(line: &'a str, marker: &str) -> Option<&'a str> {
    let path = line.strip_prefix(marker)?.split('\t').next()?.trim();
    Some(path.strip_prefix("a/").or(path.strip_prefix("b/")).unwrap_or(path)).filter(|path| !path.is_empty())
}
