//! Any host that speaks demur's own events. Its home and its logs are demur's, where the hook records every client.

pub(crate) mod transcript;

use crate::client::{Adapter, Home, LogFolder, Logs, Spec};

pub(crate) struct Generic;

impl Adapter for Generic {
    fn spec(&self) -> &'static Spec {
        const SPEC: Spec = Spec {
            id: "generic",
            title: "demur",
            home: Home::new(".demur", Some("DEMUR_HOME")),
            logs: &[LogFolder::new("sessions", 0, 0)],
        };
        &SPEC
    }
}

impl Logs for Generic {}
