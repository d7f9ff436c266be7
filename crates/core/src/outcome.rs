//! What the detector answers to one event.

use serde::{Deserialize, Serialize};

use crate::{Evidence, Kind, Level, Mark, Reviewer, Rule, Trace};

/// The answer to one event. Later versions may add fields, rules and codes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Outcome {
    /// What this event raised.
    pub findings: Vec<Finding>,
    /// Earlier findings that no longer stand.
    pub resolved: Vec<Resolved>,
    /// Messages for the person about demur itself.
    pub notices: Vec<Notice>,
    /// The kind of a tool call.
    pub kind: Option<Kind>,
    /// Text to put in the agent's next request.
    pub advice: Option<String>,
    /// The reviewer that this prompt calls for.
    pub route: Option<Reviewer>,
    pub status: Status,
    /// The session's prompts so far.
    pub turn: u32,
    /// The event repeated a recent id, and was ignored.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repeat: bool,
    /// What the event adds to the session's score.
    #[serde(skip)]
    pub marks: Vec<Marked>,
    /// Only [`explain`](crate::explain) gives this.
    #[serde(skip)]
    pub trace: Option<Trace>,
}

/// A mark, and where it belongs.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Marked {
    pub mark: Mark,
    pub turn: u32,
    /// The rule whose judgement it is.
    pub rule: Option<Rule>,
}

/// Something that a rule saw.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Finding {
    /// The same on every replay.
    pub id: String,
    pub rule: Rule,
    pub level: Level,
    pub session: String,
    /// Counts the session's prompts.
    pub turn: u32,
    /// Counts this agent's calls.
    pub call: u32,
    /// Epoch milliseconds, when known.
    pub at: Option<i64>,
    pub message: String,
    /// What the agent is told about it. It never quotes a prompt, reply or path.
    #[serde(default)]
    pub advice: Option<String>,
    /// At most ten items.
    pub evidence: Vec<Evidence>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent_type: Option<String>,
}

/// A finding that no longer stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Resolved {
    pub id: String,
    /// The missing check came. Otherwise the finding lapsed, or was dismissed.
    pub checked: bool,
    /// A verdict called it wrong. Drop any of its advice that you still hold.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dismissed: bool,
}

/// A message for the person about demur itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Notice {
    pub code: NoticeCode,
    pub message: String,
    /// The config file that it is about, as the host named it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl Notice {
    pub fn new(code: NoticeCode, message: String) -> Self {
        Self { code, message, source: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum NoticeCode {
    StateReset,
    UnclassifiedTool,
    Config,
    FalseAlarm,
    SessionDropped,
}

/// The session's level, and the counts of the event's agent since the last idle reset.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Status {
    pub level: StatusLevel,
    /// Epoch milliseconds after which a host shows `ok`. Null until an event has a time.
    pub expires_at: Option<i64>,
    pub quick_edit_streak: u32,
    pub compliance_run: u32,
    pub calls: u32,
    pub modifications: u32,
}

/// The highest level among the session's standing findings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum StatusLevel {
    #[default]
    Ok,
    Warn,
    Escalate,
}

impl From<Level> for StatusLevel {
    fn from(level: Level) -> Self {
        match level {
            Level::Note => Self::Ok,
            Level::Warn => Self::Warn,
            Level::Escalate => Self::Escalate,
        }
    }
}
