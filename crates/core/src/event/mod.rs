//! What a host tells the detector. A file of events, one a line, is demur's own log format.

mod parse;

use demur_calls::ToolCall;
use serde::Serialize;

use crate::Verdict;

/// The format version that an event's `v` field may name.
pub const EVENT_VERSION: u32 = 1;

/// The session of events that name none.
pub const UNNAMED_SESSION: &str = "default";

/// The client of events that name none.
pub const UNNAMED_CLIENT: &str = "generic";

/// One thing that happened in an agent's session.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Event {
    #[serde(flatten)]
    pub body: Body,
    /// Default `default`.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub session: String,
    /// The agent client. Default `generic`.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub client: String,
    /// RFC 3339, or epoch milliseconds; a number from 1e9 to 1e11 is seconds.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "crate::time::serialize")]
    #[cfg_attr(feature = "schema", schemars(extend("type" = ["number", "string", "null"])))]
    pub at: Option<i64>,
    /// A recent repeat of the same type and id is ignored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The folder that relative paths start from, kept for the session.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cwd: Option<String>,
    /// A subagent's unique id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    /// A subagent's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agent_type: Option<String>,
    /// The model that spoke or called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    /// Its source may leave out tool calls. The lack of a look then shows nothing, so the event raises no finding.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub calls_hidden: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Body {
    /// The agent is being briefed. Resets nothing.
    Start,
    /// A person typed this. It starts a turn.
    Prompt { text: String },
    /// The agent said this.
    Reply {
        text: String,
        /// The client gave the text only after the calls that followed it.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        late: bool,
    },
    /// A tool call has finished.
    Tool(ToolCall),
    /// The agent ended its turn.
    Stop,
    /// A person or a judge answered a finding.
    Verdict {
        /// The finding's id.
        finding: String,
        #[serde(flatten)]
        verdict: Verdict,
    },
}

impl Event {
    /// An untimed event of the main agent in the default session.
    pub fn new(body: Body) -> Self {
        Self {
            body,
            session: UNNAMED_SESSION.into(),
            client: UNNAMED_CLIENT.into(),
            at: None,
            id: None,
            cwd: None,
            agent: None,
            agent_type: None,
            model: None,
            calls_hidden: false,
        }
    }
}

impl Body {
    /// The event's `type` field.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Prompt { .. } => "prompt",
            Self::Reply { .. } => "reply",
            Self::Tool(_) => "tool",
            Self::Stop => "stop",
            Self::Verdict { .. } => "verdict",
        }
    }
}
