//! Codex.

mod hook;
mod install;
mod markup;
mod results;
mod script;
mod stream;
mod transcript;

pub(super) use install::INSTALL;
pub(super) use transcript::Reader;

use crate::client::{Adapter, Home, LogFolder, Logs, Spec};
use crate::path::{file_name, parent};

/// Codex may compress old logs.
const ENDINGS: &[&str] = &[".jsonl", ".jsonl.zst"];

pub(super) static ADAPTER: Adapter = Adapter {
    spec: Spec {
        id: "codex",
        title: "Codex",
        resume: Some("codex resume"),
        export: None,
        home: Home::new(".codex", Some("CODEX_HOME")),
        logs: &[
            LogFolder { endings: ENDINGS, ..LogFolder::new("sessions", 3, 3) },
            LogFolder { endings: ENDINGS, archive: true, ..LogFolder::new("archived_sessions", 3, 0) },
        ],
    },
    logs: &Rollouts,
    hooks: Some(&hook::Protocol),
};

/// All projects' logs lie together.
struct Rollouts;

impl Logs for Rollouts {
    /// A stream has only the files that it changes to go by.
    fn names_folder_late(&self) -> bool {
        true
    }

    /// `sessions/2026/03/14/rollout-<time>-<id>.jsonl`, unless it has been moved.
    fn shared_folder<'a>(&self, path: &'a str) -> Option<(&'a str, usize)> {
        let sessions = parent(parent(parent(parent(path))));
        let place = if file_name(sessions) == "sessions" { (sessions, 3) } else { (parent(path), 0) };
        file_name(path).starts_with("rollout-").then_some(place)
    }
}
