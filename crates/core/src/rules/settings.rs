//! The shapes of settings that several rules have.

use serde::{Deserialize, Serialize};

use crate::{Level, field};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Switch {
    /// Run the rule.
    pub enabled: bool,
    /// Its highest level. `note` keeps it to nudges.
    #[serde(deserialize_with = "field::any_case")]
    pub max_level: Level,
}

impl Switch {
    pub(super) const ON: Self = Self { enabled: true, max_level: Level::Escalate };
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Thresholds {
    /// Run the rule.
    pub enabled: bool,
    /// Its highest level. `note` keeps it to nudges.
    #[serde(deserialize_with = "field::any_case")]
    pub max_level: Level,
    /// The count that warns.
    #[serde(deserialize_with = "field::positive")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub warn: u32,
    /// The count that escalates; at least `warn`.
    #[serde(deserialize_with = "field::positive")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub escalate: u32,
}

impl Thresholds {
    pub(super) const fn at(warn: u32, escalate: u32) -> Self {
        Self { enabled: true, max_level: Level::Escalate, warn, escalate }
    }

    /// The level that `count` has reached.
    pub(super) fn level(self, count: u32) -> Option<Level> {
        if count >= self.escalate { Some(Level::Escalate) } else { (count >= self.warn).then_some(Level::Warn) }
    }
}
