//! The sessions that are at work now, for a terminal: `demur status`, `demur watch` and `demur statusline`.

mod follower;
mod project;
mod snapshot;
pub mod status;
pub mod statusline;
pub mod watch;
