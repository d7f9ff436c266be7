//! What a call ran, and how each part of that went.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// The result of each kind of run in one call. It is empty if the call ran nothing.
pub type Runs = BTreeMap<RunKind, RunResult>;

/// What a run checks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RunKind {
    Test,
    Build,
    Types,
    Lint,
    // A look at the result of continuous integration.
    Ci,
    Other,
}

impl RunKind {
    /// The kinds that a project's own checks come in.
    pub const CHECKS: [Self; 4] = [Self::Test, Self::Build, Self::Types, Self::Lint];
}

/// How a run went. `empty`: it found no tests. `unfinished`: it went on in the background.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RunResult {
    Passed,
    Failed,
    Unknown,
    Empty,
    Unfinished,
}
