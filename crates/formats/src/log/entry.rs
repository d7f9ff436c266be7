//! What reading a log gives.

use demur_core::Event;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Format;

/// An event and where it came from.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LogEntry"))]
pub struct Entry {
    pub line: u64,
    pub event: Event,
    /// What the hook concluded at the time. Only demur's own logs have this and the next two.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<demur_core::Outcome>"))]
    pub outcome: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advised: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivered: Option<String>,
    /// History that the client copied here from the log of an earlier session.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub copied: bool,
}

impl Entry {
    pub fn new(line: u64, event: Event) -> Self {
        Self { line, event, outcome: None, advised: None, delivered: None, copied: false }
    }
}

/// A line that was skipped, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LogProblem"))]
pub struct Problem {
    pub line: u64,
    pub message: String,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Batch {
    pub entries: Vec<Entry>,
    pub problems: Vec<Problem>,
}

/// A file that is no log, or a cursor that can't be used.
#[derive(Clone, Debug, PartialEq)]
pub struct LogError(pub(super) String);

impl std::fmt::Display for LogError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for LogError {}

/// Whose log it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LogHead"))]
pub struct Head {
    #[serde(serialize_with = "format_name")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub format: Option<Format>,
    /// In a subagent's log, the parent's session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
    /// The folder in which the session began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// Set when the whole log is one subagent's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_type: Option<String>,
    /// The first time in the log, in epoch milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started: Option<i64>,
    /// A file that the session worked on, which shows its project where nothing names the folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// A log of a kind that may hide all its calls has shown one, so its earlier events hide none either.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shows_calls: bool,
    /// Set by a client that tells one session in several logs, each from its start. Only the highest is read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precedence: Option<u8>,
    /// Most events have no time of their own, and repeat the last one that is known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rough_times: bool,
}

fn format_name<S: serde::Serializer>(format: &Option<Format>, serializer: S) -> Result<S::Ok, S::Error> {
    format.map(Format::format_name).serialize(serializer)
}
