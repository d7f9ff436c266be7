//! What a tool call does, whichever client made it. This crate knows no client's file format and no rule.

mod ascii;
mod classify;
mod input;
mod kind;
mod output;
mod patch;
pub mod path;
mod redact;
mod result;
mod settings;
mod shell;
mod subject;
mod table;
mod tool_call;
mod tools;

pub use classify::{Call, Edited, classify};
pub use input::ToolInput;
pub use kind::Kind;
pub use patch::outline as patch_outline;
pub use redact::redact;
pub use settings::{Settings, ToolRole};
pub use subject::subject;
pub use tool_call::ToolCall;
