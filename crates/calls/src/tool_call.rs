//! A call as its client reports it.

use serde::Serialize;

use crate::{Runs, ToolInput};

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ToolCall {
    /// The client's own name for the tool.
    pub name: String,
    /// The client's own arguments.
    #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Value>"))]
    pub input: ToolInput,
    /// The call succeeded. Absent: unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ok: Option<bool>,
    /// The call made a new file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub created: bool,
    /// Files named in the call's output.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub paths: Vec<String>,
    /// The last 2 KB of a shell call's output. It is read, and never stored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// What is stored in place of `output`: the result of each kind of run, as in `{"test": "failed"}`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<std::collections::BTreeMap<String, crate::RunResult>>"))]
    pub run: Option<Runs>,
    /// The id of the background task that a shell call started. The call came back before its command ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
}
