//! What install, uninstall and doctor say of each client with `--format json`. The editor's extension reads it.

use serde::Serialize;

use super::gates::{Problem, Trust};
use crate::Client;

/// What `demur doctor` found for one client.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ClientStatus {
    pub client: &'static str,
    pub name: &'static str,
    /// The client seems to be on this machine.
    pub found: bool,
    pub installed: bool,
    /// The files that hold demur's hooks.
    pub hooks: Vec<String>,
    pub trust: Trust,
    /// Epoch milliseconds.
    pub last_fired: Option<i64>,
    pub problems: Vec<Problem>,
}

/// What `demur install` or `demur uninstall` did for one client, or would do.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ClientPlan<'a> {
    pub client: Client,
    pub name: &'static str,
    pub changes: Vec<FileChange>,
    pub notes: &'a [String],
    /// Steps that only the person can take.
    pub next: &'a [String],
    pub error: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct FileChange {
    pub path: String,
    /// `create`, `update` or `delete`.
    pub action: &'static str,
    pub what: Part,
    pub diff: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Hooks,
    Reviewer,
}
