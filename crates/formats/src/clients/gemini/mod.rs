//! Gemini CLI.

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
        id: "gemini",
        title: "Gemini CLI",
        resume: Some("gemini --resume"),
        export: None,
        home: Home { inside_variable: ".gemini", ..Home::new(".gemini", Some("GEMINI_CLI_HOME")) },
        logs: &[logs::PROJECTS],
    },
    logs: &logs::Projects,
    hooks: Some(&hook::Protocol),
};
