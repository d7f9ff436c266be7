//! GitHub Copilot's command-line agent.

pub(crate) mod hook;
pub(crate) mod transcript;

use crate::client::{Adapter, Home, LogFolder, Logs, Spec};

pub(crate) struct Copilot;

impl Adapter for Copilot {
    fn spec(&self) -> &'static Spec {
        const SPEC: Spec = Spec {
            id: "copilot",
            title: "Copilot CLI",
            home: Home::new(".copilot", Some("COPILOT_HOME")),
            logs: &[LogFolder::new("session-state", 1, 0)],
        };
        &SPEC
    }
}

impl Logs for Copilot {}
