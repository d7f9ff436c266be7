//! The files that a search's output names.

use crate::call::MAX_FILES;
use crate::path;

/// The files that begin the lines of a content search's output, each once: `path`, `path:12:text` or `File: path`.
pub(crate) fn files(output: &str) -> Vec<String> {
    let mut files: Vec<String> = Vec::new();
    for file in output.lines().filter_map(leading_path) {
        // A file's matches come together, so the search from the end is short.
        if !files.iter().rev().any(|known| known == file) {
            files.push(file.into());
            if files.len() == MAX_FILES {
                break;
            }
        }
    }
    files
}

fn leading_path(line: &str) -> Option<&str> {
    const MAX_PATH: usize = 512;
    let line = line.strip_prefix("File: ").unwrap_or(line);
    let drive = if path::has_drive(line) { 2 } else { 0 };
    // Spaces are believed only in a full path. Elsewhere they mean a line of prose or code.
    let is_full = drive > 0 || (line.starts_with('/') && !line.starts_with("//"));
    let ends_path = |byte: u8| match byte {
        b' ' => !is_full,
        _ => matches!(byte, ..b' ' | b':' | b'"' | b'<' | b'>' | b'|' | b'*' | b'?' | b';' | b'=' | b'`'),
    };
    let (file, rest) = line.split_at(line.bytes().skip(drive).position(ends_path).map_or(line.len(), |at| drive + at));
    // `grep -c` lists the files without a match too.
    if !(rest.is_empty() || rest.starts_with(':')) || rest.trim_end() == ":0" {
        return None;
    }
    let is_word = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let name = path::file_name(file);
    let in_folder = name.len() < file.len();
    let is_name = name.rsplit_once('.').map_or(in_folder && is_word(name), |(_, extension)| is_word(extension));
    (is_name && file.len() <= MAX_PATH && !file.contains("()")).then_some(file)
}
