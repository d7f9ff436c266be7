//! Codex.

pub(crate) mod hook;
mod script;
pub(crate) mod transcript;

const FILE_HEADERS: [&str; 4] = ["*** Update File: ", "*** Add File: ", "*** Delete File: ", "*** Move to: "];

/// A patch with only the lines that name its files.
pub fn outline(patch: &str) -> String {
    let mut outline = String::from("*** Begin Patch\n");
    for line in patch.lines().map(str::trim).filter(|line| FILE_HEADERS.iter().any(|header| line.starts_with(header))) {
        outline.extend([line, "\n"]);
    }
    outline + "*** End Patch\n"
}
