//! Paths as text, with either kind of slash, since a log may have been written on another system.

pub(crate) use demur_calls::path::file_name;

pub(crate) const SLASHES: [char; 2] = ['/', '\\'];
const MAX_DEPTH: usize = 64;

/// Empty for a bare name.
pub(crate) fn parent(path: &str) -> &str {
    path.rsplit_once(SLASHES).map_or("", |(folder, _)| folder)
}

/// The nearest comes first.
pub(crate) fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    let folders = std::iter::successors(Some(parent(path)), |folder| Some(parent(folder)));
    folders.take_while(|folder| !folder.is_empty()).take(MAX_DEPTH)
}

pub(crate) fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains(SLASHES)).map_or(path, |(stem, _)| stem)
}

pub(crate) fn file_stem(path: &str) -> &str {
    file_name(without_extension(path))
}

pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with(SLASHES) || path.get(1..2) == Some(":")
}

/// Editors write `C:/work` as `/C:/work`, which is how it stands in a URI.
pub(crate) fn native(path: &str) -> &str {
    match path.as_bytes() {
        [b'/', drive, b':', ..] if drive.is_ascii_alphabetic() => &path[1..],
        _ => path,
    }
}
