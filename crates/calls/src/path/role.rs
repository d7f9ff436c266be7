//! What a file is to a project, going by its path: code, prose, scratch, or outside it.

use super::lexical::{below, extension, file_name, has_drive, relative, resolve};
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
pub(crate) fn is_scratch(path: &str) -> bool {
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
