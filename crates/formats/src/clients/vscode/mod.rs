//! The agent built into VS Code. Its transcript has Copilot's format.

mod hook;
mod install;

pub(super) use crate::log::NoTranscript as Reader;
pub(super) use install::INSTALL;

use crate::client::{Adapter, Home, SharedFolder, Spec};

pub(super) static ADAPTER: Adapter = Adapter {
    spec: Spec { id: "vscode", title: "VS Code", resume: None, home: Home::new(".copilot", None), logs: &[] },
    logs: &SharedFolder,
    hooks: Some(&hook::Protocol),
};
