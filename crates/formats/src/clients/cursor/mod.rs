//! Cursor.

mod hook;
mod install;
mod logs;
mod markup;
mod stitch;
mod stream;
mod transcript;

pub(super) use install::INSTALL;
pub(super) use transcript::Reader;

use crate::client::{Adapter, Home, Spec};

pub(super) static ADAPTER: Adapter = Adapter {
    spec: Spec {
        id: "cursor",
        title: "Cursor",
        resume: None,
        export: None,
        home: Home::new(".cursor", None),
        logs: &[logs::PROJECTS],
    },
    logs: &logs::Projects,
    hooks: Some(&hook::Protocol),
};
