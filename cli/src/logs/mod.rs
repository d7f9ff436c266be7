//! Finds logs on this machine and reads them for the sessions crate, for every command that looks at sessions.

pub mod files;
pub mod find;
pub mod past;
pub mod project;
mod source;
