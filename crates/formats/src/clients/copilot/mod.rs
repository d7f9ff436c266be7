//! GitHub Copilot's command-line agent.

mod hook;
pub(super) mod install;
pub(super) mod markup;
mod transcript;

pub(super) use install::INSTALL;
pub(super) use transcript::Reader;

use crate::client::{Adapter, Home, LogFolder, SharedFolder, Spec};

pub(super) static ADAPTER: Adapter = Adapter {
    spec: Spec {
        id: "copilot",
        title: "Copilot CLI",
        resume: Some("copilot --resume"),
        export: None,
        home: Home::new(".copilot", Some("COPILOT_HOME")),
        logs: &[LogFolder::new("session-state", 1, 0)],
    },
    logs: &SharedFolder,
    hooks: Some(&hook::Protocol),
};
