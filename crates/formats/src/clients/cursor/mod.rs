//! Cursor. Only its hooks are read.

mod hook;
mod install;

pub(super) use crate::log::NoTranscript as Reader;
pub(super) use install::INSTALL;

use crate::client::{Adapter, Home, SharedFolder, Spec};

pub(super) static ADAPTER: Adapter = Adapter {
    spec: Spec { id: "cursor", title: "Cursor", resume: None, home: Home::new(".cursor", None), logs: &[] },
    logs: &SharedFolder,
    hooks: Some(&hook::Protocol),
};
