//! Claude Code.

mod hook;
mod install;
mod logs;
mod markup;
mod transcript;

pub(super) use install::INSTALL;
pub(super) use transcript::Reader;

use crate::client::{Adapter, Home, Spec};

pub(super) static ADAPTER: Adapter = Adapter {
    spec: Spec {
        id: "claude",
        title: "Claude Code",
        resume: Some("claude --resume"),
        export: None,
        home: Home::new(".claude", Some("CLAUDE_CONFIG_DIR")),
        logs: &[logs::PROJECTS],
    },
    logs: &logs::Projects,
    hooks: Some(&hook::Protocol),
};
