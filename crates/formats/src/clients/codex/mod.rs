//! Codex.

pub(crate) mod hook;
mod script;
pub(crate) mod transcript;

use crate::client::{Adapter, Home, LogFolder, Logs, Spec};

pub(crate) struct Codex;

impl Adapter for Codex {
    fn spec(&self) -> &'static Spec {
        const SPEC: Spec = Spec {
            id: "codex",
            title: "Codex",
            home: Home::new(".codex", Some("CODEX_HOME")),
            logs: &[
                LogFolder::new("sessions", 3, 3),
                LogFolder { archive: true, ..LogFolder::new("archived_sessions", 3, 0) },
            ],
        };
        &SPEC
    }
}

impl Logs for Codex {}

const FILE_HEADERS: [&str; 4] = ["*** Update File: ", "*** Add File: ", "*** Delete File: ", "*** Move to: "];

/// A patch with only the lines that name its files.
pub fn outline(patch: &str) -> String {
    let mut outline = String::from("*** Begin Patch\n");
    for line in patch.lines().map(str::trim).filter(|line| FILE_HEADERS.iter().any(|header| line.starts_with(header))) {
        outline.extend([line, "\n"]);
    }
    outline + "*** End Patch\n"
}
