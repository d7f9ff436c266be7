//! The detector's account of one event, for a person who asks why.

use crate::Rule;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Trace {
    /// How the event was read, in whole sentences. They never quote it.
    pub readings: Vec<String>,
    pub silences: Vec<Silence>,
}

/// Why a rule raised nothing at one point in a turn.
#[derive(Debug, Clone, PartialEq)]
pub struct Silence {
    pub rule: Rule,
    pub turn: u32,
    /// How near the rule came to speaking. A turn is explained by its highest, and by the latest on a tie.
    pub nearness: u32,
    pub reason: String,
}
