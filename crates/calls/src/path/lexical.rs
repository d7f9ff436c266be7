//! Resolves paths and takes them apart.

use percent_encoding::percent_decode_str;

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
pub(super) fn below<'a>(path: &'a str, root: &str) -> Option<&'a str> {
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
