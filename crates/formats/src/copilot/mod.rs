//! GitHub Copilot's command-line agent.

pub(crate) mod hook;
pub(crate) mod transcript;
