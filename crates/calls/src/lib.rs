//! What a tool call does, whichever client made it. This crate knows no client's file format and no rule.

mod call;
mod classify;
mod input;
mod kind;
mod matches;
mod patch;
pub mod path;
mod redact;
mod result;
mod run;
mod runs;
mod settings;
mod shell;
mod subject;
mod tool_call;
mod tools;
mod words;

pub use call::{Call, Edited};
pub use classify::classify;
pub use input::ToolInput;
pub use kind::Kind;
pub use patch::outline as patch_outline;
pub use redact::redact;
pub use runs::{RunKind, RunResult, Runs};
pub use settings::{CommandRole, Settings, ToolRole};
pub use subject::subject;
pub use tool_call::ToolCall;
