//! What a person's config says about their own tools and commands.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy)]
pub struct Settings<'a> {
    /// What a tool does, by its name.
    pub tools: &'a BTreeMap<String, ToolRole>,
    /// What a shell command does, by its first words.
    pub commands: &'a BTreeMap<String, CommandRole>,
    /// Globs of the paths whose edits do not count.
    pub ignore: &'a [String],
    /// Every shell call verifies, and no MCP tool is known.
    pub classic: bool,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self { tools: const { &BTreeMap::new() }, commands: const { &BTreeMap::new() }, ignore: &[], classic: false }
    }
}

/// A kind of call or of run, or `shell` for a tool that runs a command line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum ToolRole {
    Read,
    Search,
    Verify,
    Modify,
    Neutral,
    Shell,
    Test,
    Build,
    Types,
    Lint,
}

/// A kind of call or of run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum CommandRole {
    Read,
    Search,
    Verify,
    Modify,
    Neutral,
    Test,
    Build,
    Types,
    Lint,
}
