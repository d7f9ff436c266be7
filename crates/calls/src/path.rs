//! Lexical path handling. Nothing here touches a file system, so every host gives the same answers.

use percent_encoding::percent_decode_str;

use crate::words::is_any_of;

/// Temporary and device folders.
#[rustfmt::skip]
const SCRATCH_ROOTS: &[&str] = &[
    "/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/private/var/folders", "/private/var/tmp", "/dev", "/proc",
    "/sys", "/run/user",
];
/// Folders inside a project that only tools write.
#[rustfmt::skip]
const TOOL_FOLDERS: &[&str] = &[
    ".git", "node_modules", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".venv", ".next", ".turbo",
];
const BUILD_FOLDERS: &[&str] = &["dist", "build", "target", "out", "coverage", "tmp", ".cache"];
const PROSE: &[&str] = &["md", "mdx", "txt", "rst", "adoc"];
#[rustfmt::skip]
const NOT_CODE: &[&str] = &[
    "markdown", "mdc", "org", "tex", "log", "out", "bak", "orig", "patch", "diff", "csv", "tsv", "jsonl", "lock", "png",
    "jpg", "jpeg", "gif", "svg", "ico", "webp", "pdf", "gitignore", "gitattributes", "gitkeep", "dockerignore",
    "editorconfig", "example",
];
#[rustfmt::skip]
const NOTICES: &[&str] = &[
    "readme", "license", "licence", "notice", "authors", "changelog", "changes", "codeowners", "contributors", "todo",
    "copying",
];
/// Where agents keep their plans, notes and settings.
#[rustfmt::skip]
const TRACKING_FOLDERS: &[&str] = &[
    ".claude", ".codex", ".cursor", ".gemini", ".copilot", ".beads", ".changeset", ".planning", ".taskmaster",
    ".vscode", ".idea", "docs", "doc", "plans", "notes", "thoughts",
];
const TRACKING_WORDS: &[&str] = &["todo", "todos", "tasks", "progress", "sprint", "backlog", "roadmap", "plan"];

/// Resolves `path` against `cwd`, folding `.` and `..`. The result has forward slashes and an upper-case drive letter.
///
/// ```
/// use demur_calls::path::resolve;
/// assert_eq!(resolve("../lib/./a.rs", Some("/home/dev/shop/src")), "/home/dev/shop/lib/a.rs");
/// assert_eq!(resolve(r"src\a.rs", Some(r"c:\shop")), "C:/shop/src/a.rs");
/// ```
pub fn resolve(path: &str, cwd: Option<&str>) -> String {
    let cwd = cwd.unwrap_or("");
    let decoded = path.strip_prefix("file://").map(|rest| percent_decode_str(rest).decode_utf8_lossy());
    let mut path = decoded.as_deref().unwrap_or(path);
    let mut resolved = String::with_capacity(cwd.len() + path.len() + 1);
    match path.as_bytes() {
        [b'~'] | [b'~', b'/' | b'\\', ..] => {
            append(&mut resolved, cwd);
            match home_length(&resolved) {
                Some(length) => resolved.truncate(length),
                None => resolved.replace_range(.., "~"),
            }
            path = path.get(2..).unwrap_or("");
        }
        // Git Bash writes `C:\shop` as `/c/shop`.
        [b'/', letter, b'/', ..] if letter.is_ascii_alphabetic() && has_drive(cwd) => {
            resolved.extend([char::from(letter.to_ascii_uppercase()), ':', '/']);
            path = path[3..].trim_start_matches('/');
        }
        [b'/' | b'\\', ..] => {}
        _ if has_drive(path) => {}
        _ => append(&mut resolved, cwd),
    }
    append(&mut resolved, path);
    if resolved.is_empty() {
        resolved.push('.');
    }
    resolved
}

/// A resolved path as a person would name it: relative to `cwd` when it is inside, else unchanged.
pub fn relative<'a>(path: &'a str, cwd: Option<&str>) -> &'a str {
    cwd.and_then(|cwd| below(path, &resolve(cwd, None))).filter(|rest| !rest.is_empty()).unwrap_or(path)
}

/// Where agents keep files of their own, in the user's home.
const AGENTS_OWN: &[&str] = &["/.claude/plans/", "/.claude/projects/", "/.cursor/plans/", "/.cursor/projects/"];

/// Whether a resolved path is a project file: inside `cwd` or, with none, outside the temporary folders and the agents' own.
pub fn in_project(path: &str, cwd: Option<&str>) -> bool {
    let inside = match cwd.map(|cwd| resolve(cwd, None)).filter(|root| root != "/" && root != ".") {
        Some(root) => below(path, &root),
        None => Some(path).filter(|path| !is_scratch(path) && !AGENTS_OWN.iter().any(|part| path.contains(part))),
    };
    inside.is_some_and(|rest| !rest.split('/').any(|folder| TOOL_FOLDERS.contains(&folder)))
}

/// Whether a resolved path is in a temporary or device folder.
pub fn is_scratch(path: &str) -> bool {
    if has_drive(path) {
        return path.split('/').any(|word| is_any_of(word, &["temp", "tmp"]));
    }
    SCRATCH_ROOTS.iter().any(|root| below(path, root).is_some())
}

/// Whether the file is prose, which the counters excuse.
pub fn is_prose(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let is_build_input = name == "cmakelists.txt" || (name.starts_with("requirements") && name.ends_with(".txt"));
    is_any_of(extension(path), PROSE) && !is_build_input
}

/// Whether one of the globs covers a resolved path. As in a `.gitignore` at `cwd`, a glob with no folder in it matches
/// at any depth, and a folder covers what is inside it.
pub(crate) fn is_ignored(path: &str, cwd: Option<&str>, globs: &[String]) -> bool {
    globs.iter().any(|glob| {
        let (path, glob) = (relative(path, cwd), glob.trim_end_matches('/'));
        let depth = if glob.contains('/') { "" } else { "**/" };
        let glob = glob.trim_start_matches("./").trim_start_matches('/');
        let covers = |inside| fast_glob::glob_match(format!("{depth}{glob}{inside}"), path.trim_start_matches('/'));
        !glob.is_empty() && !glob.starts_with('!') && (covers("") || covers("/**"))
    })
}

/// Whether a change to the file can change what the project does: not docs, tracking files, pictures or logs.
pub fn is_code(path: &str) -> bool {
    let (name, extension) = (file_name(path), extension(path));
    if is_prose(path) || is_any_of(extension, NOT_CODE) || is_any_of(name, NOTICES) || is_build_folder(path) {
        return false;
    }
    // A worktree can sit inside an agent's folder, and is a project of its own.
    let mut folders = path.rsplit(['/', '\\']).skip(1).take(3);
    let is_tracking = is_any_of(extension, &["json", "yaml", "yml", "toml", "html"])
        && !path.contains("/worktrees/")
        && folders.any(|folder| TRACKING_FOLDERS.contains(&folder));
    let is_list = is_any_of(extension, &["json", "yaml", "yml"])
        && name.split(['.', '-', '_']).any(|word| is_any_of(word, TRACKING_WORDS));
    !is_tracking && !is_list
}

/// Whether a change to a file of code is likely to change the result of a test, a build or a linter.
pub fn is_checked(path: &str) -> bool {
    let (name, extension) = (file_name(path), extension(path));
    let is_aside = path.rsplit('/').skip(1).take(2).any(|folder| TRACKING_FOLDERS.contains(&folder));
    let has_type = !extension.is_empty() || name.ends_with("file");
    has_type && !name.starts_with('.') && !is_aside && !is_workflow(path) && !is_any_of(extension, &["css", "scss"])
}

/// Whether the file sets up continuous integration.
pub fn is_workflow(path: &str) -> bool {
    path.split('/').any(|part| matches!(part, ".github" | ".circleci" | ".gitlab-ci.yml"))
}

pub(crate) fn is_build_folder(path: &str) -> bool {
    BUILD_FOLDERS.contains(&file_name(path))
}

pub fn file_name(path: &str) -> &str {
    &path[path.bytes().rposition(is_separator).map_or(0, |at| at + 1)..]
}

pub(crate) fn extension(path: &str) -> &str {
    let last = path.bytes().rposition(|byte| byte == b'.' || is_separator(byte));
    last.and_then(|at| path[at..].strip_prefix('.')).unwrap_or("")
}

/// Whether the text has the shape of a file's name, with an extension, as opposed to a branch, a version or a phrase.
pub(crate) fn looks_like_file(text: &str) -> bool {
    let extension = extension(text).as_bytes();
    text.len() <= 300
        && (1..=10).contains(&extension.len())
        && extension[0].is_ascii_alphabetic()
        && extension.iter().all(u8::is_ascii_alphanumeric)
        && !text
            .bytes()
            .any(|byte| matches!(byte, 0..=b' ' | b'"' | b'\'' | b'`' | b'<'..=b'>' | b'{'..=b'}' | b',' | b';'))
}

pub(crate) fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

fn is_separator(byte: u8) -> bool {
    byte == b'/' || byte == b'\\'
}

fn append(resolved: &mut String, path: &str) {
    let mut path = path.strip_prefix(r"\\?\").unwrap_or(path);
    if path.bytes().next().is_some_and(is_separator) && resolved.is_empty() {
        path = &path[1..];
        if !has_drive(path) {
            resolved.push('/');
        }
    }
    if has_drive(path) && resolved.is_empty() {
        resolved.extend([char::from(path.as_bytes()[0].to_ascii_uppercase()), ':', '/']);
        path = &path[2..];
    }
    let root = if has_drive(resolved) { 3 } else { usize::from(resolved.starts_with('/')) }.min(resolved.len());
    // Most paths have nothing to fold.
    let is_plain = |pair: &[u8]| !matches!(pair, [b'/', b'/' | b'.'] | [b'\\', _]);
    if !path.starts_with(['.', '/']) && !path.ends_with(['/', '\\']) && path.as_bytes().windows(2).all(is_plain) {
        return push(resolved, root, path);
    }
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if !matches!(file_name(resolved), "" | ".." | "~") => {
                resolved.truncate(resolved.rsplit_once('/').map_or(0, |(parent, _)| parent.len()).max(root));
            }
            ".." if root > 0 => {}
            _ => push(resolved, root, part),
        }
    }
}

fn push(resolved: &mut String, root: usize, part: &str) {
    if resolved.len() > root && !part.is_empty() {
        resolved.push('/');
    }
    resolved.push_str(part);
}

/// What follows `root` in `path`, if that is inside it. Windows paths compare in any letter case.
fn below<'a>(path: &'a str, root: &str) -> Option<&'a str> {
    let root = root.trim_end_matches('/');
    let (head, rest) = path.split_at_checked(root.len())?;
    let inside = head == root || (has_drive(root) && head.eq_ignore_ascii_case(root));
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }.filter(|_| inside)
}

/// The length of the home folder that a resolved path starts with, which is all there is to tell what `~` means.
fn home_length(path: &str) -> Option<usize> {
    let rest = if has_drive(path) { &path[2..] } else { path };
    let user =
        below(rest, "/root").map(|_| &rest[1..]).or(rest.strip_prefix("/home/")).or(rest.strip_prefix("/Users/"))?;
    Some(path.len() - user.len() + user.split('/').next().unwrap_or("").len())
}
