use serde::{Deserialize, Serialize};

/// How much a finding matters. A note is shown only on request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Note,
    Warn,
    Escalate,
}

impl Level {
    pub fn name(self) -> &'static str {
        ["note", "warn", "escalate"][self as usize]
    }
}
