//! One entry of a hooks file.

use serde::{Serialize, Serializer};
use serde_json::Value;

/// The hook ends itself within two seconds; the rest is for a busy machine.
pub(crate) const TIMEOUT_SECONDS: u32 = 10;

/// An entry's fields, in the order in which they are written.
#[derive(Default)]
pub struct Handler(Vec<(&'static str, Value)>);

impl Handler {
    /// An entry with `"type": "command"`, which most clients want first.
    pub fn of_type_command() -> Self {
        Self::default().with("type", "command")
    }

    /// Adds a field, unless its value is `None`.
    pub fn with(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        self.0.extend(Some((key, value.into())).filter(|(_, value)| !value.is_null()));
        self
    }
}

impl Serialize for Handler {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// The wrapper that some clients put around handlers.
#[derive(Serialize)]
pub struct Group<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) matcher: Option<&'static str>,
    pub(super) hooks: [&'a Handler; 1],
}

/// One of demur's handlers, as found in a file.
pub struct Installed {
    pub event: String,
    /// Its place in the event's list, or its group's.
    pub index: usize,
    /// Its place in its group, where the client has groups.
    pub in_group: Option<usize>,
    pub program: String,
    pub handler: Value,
}
