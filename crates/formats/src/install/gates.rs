//! What can stand between installed hooks and their running. Trust is the person's to give, in the client.

use serde::Serialize;

/// From the least to the most able to run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "kebab-case")]
pub enum Trust {
    Untrusted,
    /// The client keeps its answer where demur cannot read it.
    Unknown,
    NotNeeded,
    Trusted,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Something is broken.
    Error,
    /// A step or a choice is left to the person.
    Action,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct Problem {
    pub level: Level,
    pub message: String,
    pub remedy: String,
}

impl Problem {
    pub fn error(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { level: Level::Error, message: message.into(), remedy: remedy.into() }
    }

    pub fn action(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { level: Level::Action, message: message.into(), remedy: remedy.into() }
    }
}
