//! The files that a patch touches, in the `apply_patch` envelope or a unified diff.

use super::ascii::Ascii;

/// The arguments that clients put a patch in.
pub(crate) const KEYS: &str = "patch patchText diff input command";

/// A line of a patch that names a file.
pub(crate) struct Header<'a> {
    pub line: &'a str,
    pub path: &'a str,
    pub new: bool,
}

/// Calls `visit` with each line that names a file.
pub(crate) fn headers<'a>(patch: &'a str, visit: &mut dyn FnMut(Header<'a>)) {
    let enveloped = is_enveloped(patch);
    let mut previous = "";
    for line in patch.pieces("\n") {
        if enveloped {
            let header = line.trim_start().strip_prefix("*** ").and_then(|rest| rest.around(": "));
            if let Some((verb @ ("Add File" | "Update File" | "Delete File" | "Move to"), path)) = header {
                visit(Header { line, path: path.trim(), new: matches!(verb, "Add File" | "Move to") });
            }
        } else if let (Some(old), Some(new)) = (diff_path(previous, "--- "), diff_path(line, "+++ ")) {
            let path = if new == "/dev/null" { old } else { new };
            visit(Header { line, path, new: old == "/dev/null" });
        }
        previous = line;
    }
}

/// The patch with its content left out: only the lines that name files remain.
pub(crate) fn outline(patch: &str) -> String {
    let enveloped = is_enveloped(patch);
    let mut outline = String::from(if enveloped { "*** Begin Patch\n" } else { "" });
    headers(patch, &mut |header| {
        if enveloped {
            outline.extend([header.line.trim(), "\n"]);
        } else if header.new {
            outline.extend(["--- /dev/null\n+++ b/", header.path, "\n"]);
        } else {
            outline.extend(["--- a/", header.path, "\n+++ b/", header.path, "\n"]);
        }
    });
    if enveloped {
        outline.push_str("*** End Patch\n");
    }
    outline
}

/// Whether the text is in the `apply_patch` format.
pub(crate) fn is_enveloped(text: &str) -> bool {
    text.pieces("\n").take(4).any(|line| {
        let marker = line.trim_start().strip_prefix("*** ").unwrap_or("");
        ["Begin Patch", "Add File", "Update File", "Delete File"].iter().any(|start| marker.starts_with(start))
    })
}

fn diff_path<'a>(line: &'a str, marker: &str) -> Option<&'a str> {
    let path = line.strip_prefix(marker)?.pieces("\t").next()?.trim();
    Some(path.strip_prefix("a/").or(path.strip_prefix("b/")).unwrap_or(path)).filter(|path| !path.is_empty())
}
