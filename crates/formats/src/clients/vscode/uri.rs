//! The editor's addresses of files, as paths on the machine where the agent works.

use demur_core::ToolInput;
use percent_encoding::percent_decode_str;

use crate::json::{MAX_NAME, Raw};
use crate::log::Conversation;
use crate::path::{is_absolute, native};

/// The path of an address that is written as text, or as an object of its parts.
pub(super) fn path(uri: Raw) -> Option<String> {
    if let Some(text) = uri.text() {
        return from_text(&text);
    }
    let parts = uri.members();
    let path = parts.get("path").or(parts.get("fsPath")).name()?;
    on_disk(parts.get("scheme").tag(), parts.get("authority").tag(), &path)
}

pub(super) fn from_text(uri: &str) -> Option<String> {
    let (scheme, rest) = uri.split_once("://")?;
    let (host, path) = rest.split_at(rest.find('/')?);
    on_disk(scheme, host, &percent_decode_str(path.split(['?', '#']).next()?).decode_utf8_lossy())
}

/// As [`path`], and also for a place in a file or a symbol there.
pub(super) fn file_of(reference: Raw) -> Option<String> {
    let parts = reference.members();
    path(parts.get("location").get("uri").or(parts.get("uri")).or(reference))
}

/// Keeps the first file that a call names, which shows the session's project if nothing else does.
pub(super) fn note_file(input: &ToolInput, log: &mut Conversation) {
    let is_placed = |path: &&str| path.len() <= MAX_NAME && is_absolute(path);
    // Copilot's notes to itself are in no project.
    let file = || input.paths().filter(is_placed).find(|path| !path.starts_with("/memories/")).map(String::from);
    log.head.file = log.head.file.take().or_else(file);
}

fn on_disk(scheme: &str, host: &str, path: &str) -> Option<String> {
    match scheme {
        "http" | "https" => None,
        "file" if !host.is_empty() && native(path) == path => Some(format!("//{host}{path}")),
        _ => Some(native(path).into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_of_any_system_gives_its_path() {
        for (uri, expected) in [
            (r#""file:///home/me/caf%C3%A9%20shop""#, Some("/home/me/café shop")),
            (r#""file:///c%3A/src/shop#L3""#, Some("c:/src/shop")),
            (r#""file://server/share/shop""#, Some("//server/share/shop")),
            (r#""vscode-remote://wsl%2Bubuntu/home/me/shop""#, Some("/home/me/shop")),
            (r#"{"scheme":"file","path":"/C:/100%/a.rs"}"#, Some("C:/100%/a.rs")),
            (r#""https://example.com/a""#, None),
        ] {
            assert_eq!(path(Raw::of(uri)).as_deref(), expected);
        }
    }
}
