//! What demur puts into each client's settings, and what can keep it from running. The host reads and writes the files.

mod command;
mod gates;
mod handler;
mod machine;
mod plugin;
mod report;
mod reviewer;
mod shape;
mod site;
mod stamp;
mod status_line;
mod subagents;

pub(crate) use command::Form;
pub use command::{FROM_PATH, Launch};
pub use gates::{Level, Problem, Trust};
pub(crate) use handler::TIMEOUT_SECONDS;
pub use handler::{Group, Handler, Installed};
pub use machine::{Machine, Scope};
pub use report::{ClientPlan, ClientStatus, FileChange, Part};
pub(crate) use reviewer::ReviewerForm;
pub(crate) use shape::{Check, Entries, HooksForm, Install, Shape};
pub use site::{HooksFile, Site};
pub use stamp::Author;
pub use status_line::{StatusLine, StatusSetting};
pub use subagents::DefinitionFolders;
