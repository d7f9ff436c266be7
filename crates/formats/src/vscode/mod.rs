//! The agent built into VS Code. Its transcript has Copilot's format.

pub(crate) mod hook;
