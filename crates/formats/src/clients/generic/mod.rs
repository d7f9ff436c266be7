//! Any host that speaks demur's own events. Its home and its logs are demur's, where the hook records every client.

mod transcript;

pub(super) use transcript::Reader;

use crate::client::{Adapter, Home, LogFolder, SharedFolder, Spec};
use crate::install::Install;

pub(super) const INSTALL: Option<&dyn Install> = None;

pub(super) static ADAPTER: Adapter = Adapter {
    spec: Spec {
        id: demur_core::UNNAMED_CLIENT,
        title: "Agent",
        resume: None,
        export: None,
        home: Home::new(".demur", Some("DEMUR_HOME")),
        logs: &[LogFolder { owner: Some("demur's hooks"), ..LogFolder::new("sessions", 0, 0) }],
    },
    logs: &SharedFolder,
    hooks: None,
};
