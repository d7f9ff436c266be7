//! What a client's folder supplies to have demur installed.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::command::Launch;
use super::gates::{Problem, Trust};
use super::handler::{Handler, Installed};
use super::machine::{Machine, Scope};
use super::reviewer::ReviewerForm;
use super::status_line::StatusSetting;
use crate::Client;

/// The part of a client's settings that is plain data. Paths are separated by `/`.
pub(crate) struct Shape {
    /// The program on the PATH that shows the client to be on this machine.
    pub program: &'static str,
    /// Folders in the user's home that show it too. If there are none, the client's own folder does.
    pub signs: &'static [&'static str],
    /// The folder in a project that does the work of the user's.
    pub project_folder: &'static str,
    /// Inside either folder.
    pub hooks_file: &'static str,
    pub hooks: HooksForm,
    /// A reviewer's file is `agents/NAME.EXTENSION`.
    pub reviewer_extension: &'static str,
    pub reviewer: ReviewerForm,
}

/// What the hooks file holds.
pub(crate) enum HooksForm {
    /// JSON, with a list of handlers for each event. Other people's may be among them.
    Entries(Entries),
    /// Nothing but this JavaScript, which runs the constant `PROGRAM` for every event.
    Plugin(&'static str),
}

pub(crate) struct Entries {
    /// The handler's field that has the POSIX command line.
    pub command_key: &'static str,
    /// Handlers are wrapped in groups.
    pub grouped: bool,
    /// The hooks file must say `"version": 1`.
    pub needs_version: bool,
    pub reads_byte_order_mark: bool,
    pub reads_comments: bool,
}

pub(crate) trait Install {
    fn shape(&self) -> &'static Shape;

    /// The event's entry, for a client whose hooks are entries.
    fn handler(&self, _event: &str, _launch: &Launch, _machine: &dyn Machine) -> Handler {
        Handler::default()
    }

    /// Whether a hook for this event would cost more than it gives.
    fn skips(&self, _event: &str, _launch: &Launch, _machine: &dyn Machine) -> bool {
        false
    }

    /// What would make demur's hooks do harm in the client as it is on this machine.
    fn danger(&self, _machine: &dyn Machine) -> Option<Problem> {
        None
    }

    /// The setting in the hooks file that runs a command for the client's status line, if it has one.
    fn status_setting(&self, _launch: &Launch, _machine: &dyn Machine) -> Option<StatusSetting> {
        None
    }

    /// What narrows the event, for a client with groups.
    fn matcher(&self, _event: &str) -> Option<&'static str> {
        None
    }

    /// The setting that turns demur's hooks off, if these settings have it.
    fn switch(&self, settings: &Value) -> Option<&'static str> {
        (settings["disableAllHooks"] == true).then_some("disableAllHooks")
    }

    /// The files in which that setting also counts, given the user's and the project's hooks files.
    fn shared_settings(&self, _hooks_files: [PathBuf; 2], _machine: &dyn Machine) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Whether the client trusts the hooks. What the person can do about it goes into the check's problems.
    fn trust(&self, check: &mut Check) -> Trust;

    /// A step that demur cannot see taken.
    fn unseen_step(&self, _scope: Scope) -> Option<&'static str> {
        None
    }
}

/// A look at one hooks file, and the problems found so far.
pub(crate) struct Check<'a> {
    pub client: Client,
    pub scope: Scope,
    pub path: &'a Path,
    pub settings: &'a Value,
    pub entries: &'a [Installed],
    pub machine: &'a dyn Machine,
    pub problems: Vec<Problem>,
}

impl Check<'_> {
    pub fn switched_off(&mut self, key: &str, path: &Path) {
        let message = format!("\"{key}\" in {} turns demur's hooks off.", self.machine.show(path));
        self.problems.push(Problem::action(message, "Change it if you want them to run."));
    }

    pub fn holds_cwd(&self, folder: &Path) -> bool {
        let real = |path| self.machine.real_path(path);
        folder.is_absolute() && real(self.machine.cwd()).starts_with(real(folder))
    }

    /// For a client that runs hooks only in a folder that the person trusts.
    pub fn folder_trust(&mut self, is_trusted: bool, remedy: &str) -> Trust {
        if is_trusted {
            return Trust::Trusted;
        }
        let (client, folder) = (self.client.title(), self.machine.show(self.machine.cwd()));
        let message = format!("{client} runs these hooks only in trusted folders, and {folder} is not one.");
        self.problems.push(Problem::action(message, remedy));
        Trust::Untrusted
    }
}
