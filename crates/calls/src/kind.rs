//! The five things that a call can count as.

use serde::{Deserialize, Serialize};

/// What a tool call does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Read,
    Search,
    Verify,
    Modify,
    #[default]
    Neutral,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["read", "search", "verify", "modify", "neutral"][self as usize]
    }
}
