//! OpenCode. It has plugins instead of hooks, and keeps its sessions in a database, of which only exports are read.

mod hook;
mod install;
mod parts;
mod transcript;

pub(super) use install::INSTALL;
pub(super) use transcript::Reader;

use crate::client::{Adapter, Home, Logs, Spec};

pub(super) static ADAPTER: Adapter = Adapter {
    spec: Spec {
        id: "opencode",
        title: "OpenCode",
        resume: Some("opencode --session"),
        export: Some("What `opencode export` prints"),
        home: Home { folder: ".config/opencode", variable: Some("XDG_CONFIG_HOME"), inside_variable: "opencode" },
        logs: &[],
    },
    logs: &Exports,
    hooks: Some(&hook::Protocol),
};

/// A subagent is exported apart, and names its parent.
struct Exports;

impl Logs for Exports {
    fn subagents_name_their_session(&self) -> bool {
        true
    }
}
