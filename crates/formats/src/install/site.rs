//! The files of one client at one scope: all that a host asks about installing.

use std::path::PathBuf;

use demur_core::{Config, Reviewer};
use serde_json::Value;

use super::command::{Launch, program_in};
use super::gates::{Problem, Trust};
use super::handler::{Group, Handler, Installed};
use super::machine::{Machine, Scope, below};
use super::plugin;
use super::shape::{Check, Entries, HooksForm, Install};
use super::status_line::StatusSetting;
use crate::Client;

#[derive(Clone)]
pub struct Site {
    pub client: Client,
    pub scope: Scope,
    pub hooks: PathBuf,
    pub reviewers: PathBuf,
    install: &'static dyn Install,
}

/// A site's hooks file, as it is or as it is about to be.
pub struct HooksFile<'a> {
    pub text: &'a str,
    /// It starts with a byte-order mark, which `text` leaves out.
    pub marked: bool,
    pub settings: &'a Value,
    /// demur's entries in it.
    pub entries: &'a [Installed],
}

impl Client {
    /// The clients that have settings to install demur in.
    pub fn installable() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|client| client.install().is_some())
    }
}

impl Site {
    /// One for each installable client.
    pub fn all(scope: Scope, machine: &dyn Machine) -> impl Iterator<Item = Self> {
        Client::ALL.into_iter().filter_map(move |client| Some(Self::new(client, client.install()?, scope, machine)))
    }

    /// The same client's site at another scope.
    pub fn at(&self, scope: Scope, machine: &dyn Machine) -> Self {
        Self::new(self.client, self.install, scope, machine)
    }

    fn new(client: Client, install: &'static dyn Install, scope: Scope, machine: &dyn Machine) -> Self {
        let folder = match scope {
            Scope::User => machine.user_folder(client),
            Scope::Project => below(machine.project(), install.shape().project_folder),
        };
        let hooks = below(&folder, install.shape().hooks_file);
        Self { client, scope, hooks, reviewers: folder.join(super::subagents::FOLDER), install }
    }

    /// Whether the client seems to be on this machine.
    pub fn has_client(&self, machine: &dyn Machine) -> bool {
        let shape = self.install.shape();
        let has_folder = match shape.signs {
            [] => machine.is_folder(&machine.user_folder(self.client)),
            signs => signs.iter().any(|sign| machine.is_folder(&below(machine.home(), sign))),
        };
        has_folder || machine.find_program(shape.program).is_some()
    }

    /// The command that writes these files, in backquotes for a message.
    pub fn install_command(&self) -> String {
        let flag = if self.scope == Scope::Project { " --project" } else { "" };
        format!("`demur install {}{flag}`", self.client.name())
    }

    /// Whether the hooks file must say `"version": 1`.
    pub fn needs_version(&self) -> bool {
        self.layout().is_some_and(|layout| layout.needs_version)
    }

    fn layout(&self) -> Option<&'static Entries> {
        if let HooksForm::Entries(layout) = &self.install.shape().hooks { Some(layout) } else { None }
    }

    /// Whether the hooks file is a plugin of demur's, and not JSON that others share.
    pub fn has_plugin(&self) -> bool {
        self.layout().is_none()
    }

    /// The whole of the hooks file, if it is a plugin.
    pub fn plugin(&self, launch: &Launch) -> Option<String> {
        let HooksForm::Plugin(source) = self.install.shape().hooks else { return None };
        Some(plugin::text(source, launch.program()))
    }

    /// An entry for each event, if this is demur's plugin.
    pub fn plugin_entries(&self, text: &str) -> Vec<Installed> {
        let Some(program) = plugin::program_in(text) else { return Vec::new() };
        let entry = |event: &&str| Installed {
            event: (*event).into(),
            index: 0,
            in_group: None,
            program: program.clone(),
            handler: Value::Null,
        };
        self.client.events().iter().map(entry).collect()
    }

    /// The events that need a hook.
    pub fn events(&self, launch: &Launch, machine: &dyn Machine) -> Vec<&'static str> {
        self.client.events().iter().copied().filter(|event| !self.install.skips(event, launch, machine)).collect()
    }

    /// What would make demur's hooks do harm in the client as it is on this machine. This may run the client.
    pub fn danger(&self, machine: &dyn Machine) -> Option<Problem> {
        self.install.danger(machine)
    }

    pub fn handler(&self, event: &str, launch: &Launch, machine: &dyn Machine) -> Handler {
        self.install.handler(event, launch, machine)
    }

    /// The setting in the hooks file that runs a command for the client's status line, if it has one.
    pub fn status_setting(&self, launch: &Launch, machine: &dyn Machine) -> Option<StatusSetting> {
        self.install.status_setting(launch, machine)
    }

    /// The handler inside a group, if the client wants one.
    pub fn group<'a>(&self, event: &str, handler: &'a Handler) -> Option<Group<'a>> {
        self.layout()?.grouped.then(|| Group { matcher: self.install.matcher(event), hooks: [handler] })
    }

    /// The handlers in a hooks file whose command line is one that demur would write, for whatever program.
    pub fn entries(&self, settings: &Value) -> Vec<Installed> {
        let mut entries = Vec::new();
        let Some(layout) = self.layout() else { return entries };
        for (event, list) in settings["hooks"].as_object().into_iter().flatten() {
            for (index, item) in list.as_array().into_iter().flatten().enumerate() {
                let grouped = item["hooks"].as_array().into_iter().flatten().enumerate();
                for (in_group, handler) in grouped.map(|(place, handler)| (Some(place), handler)).chain([(None, item)])
                {
                    let line = handler["command"].as_str().or(handler[layout.command_key].as_str());
                    if let Some(program) = line.and_then(program_in) {
                        entries.push(Installed {
                            event: event.clone(),
                            index,
                            in_group,
                            program,
                            handler: handler.clone(),
                        });
                    }
                }
            }
        }
        entries
    }

    pub fn reviewer_path(&self, reviewer: Reviewer) -> PathBuf {
        self.reviewers.join(format!("{}.{}", reviewer.name(), self.install.shape().reviewer_extension))
    }

    /// The reviewer as a subagent, in the client's format and with its read-only tools.
    pub fn reviewer_definition(&self, reviewer: Reviewer, config: &Config) -> String {
        self.install.shape().reviewer.definition(reviewer, config)
    }

    /// A step that demur cannot see taken.
    pub fn unseen_step(&self) -> Option<&'static str> {
        self.install.unseen_step(self.scope)
    }

    /// The trust in the hooks of this file, and everything that keeps them from running.
    pub fn check(&self, file: &HooksFile, machine: &dyn Machine) -> (Trust, Vec<Problem>) {
        let Self { client, scope, install, .. } = *self;
        let problems = Vec::from_iter(self.unreadable(file, machine));
        let HooksFile { settings, entries, .. } = *file;
        let mut check = Check { client, scope, path: &self.hooks, settings, entries, machine, problems };

        let hooks_files = [Scope::User, Scope::Project].map(|scope| self.at(scope, machine).hooks);
        let shared = install.shared_settings(hooks_files, machine);
        let elsewhere = || shared.iter().find_map(|path| Some((install.switch(&machine.settings(path))?, path)));
        if let Some((key, path)) = install.switch(file.settings).map(|key| (key, &self.hooks)).or_else(elsewhere) {
            check.switched_off(key, path);
        }
        (install.trust(&mut check), check.problems)
    }

    /// demur keeps a file as it was saved, which may be a way that its client can't read.
    fn unreadable(&self, file: &HooksFile, machine: &dyn Machine) -> Option<Problem> {
        let layout = self.layout()?;
        let (fault, remedy) = if file.marked && !layout.reads_byte_order_mark {
            ("starts with a byte-order mark", "Save it as UTF-8 without one.")
        } else if !layout.reads_comments && serde_json::from_str::<Value>(file.text).is_err() {
            ("is not plain JSON", "Take out its comments and trailing commas.")
        } else {
            return None;
        };
        let message =
            format!("{} does not read {}, because it {fault}.", self.client.title(), machine.show(&self.hooks));
        Some(Problem::action(message, remedy))
    }
}
