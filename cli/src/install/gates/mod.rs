//! What can stand between installed hooks and their running: a client's trust, its switches, its parser.
//!
//! This only reads. Trust is the person's to give, in the client.

mod codex;
mod folders;

use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::file::TextFile;
use super::hooks_file;
use crate::clients::{Agent, Places, Scope, Site};

/// From the least to the most able to run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trust {
    Untrusted,
    /// The client keeps its answer where demur cannot read it.
    Unknown,
    NotNeeded,
    Trusted,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Something is broken.
    Error,
    /// A step or a choice is left to the person.
    Action,
}

#[derive(PartialEq, Serialize)]
pub struct Problem {
    pub level: Level,
    pub message: String,
    pub remedy: String,
}

impl Problem {
    pub fn error(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { level: Level::Error, message: message.into(), remedy: remedy.into() }
    }

    pub fn action(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { level: Level::Action, message: message.into(), remedy: remedy.into() }
    }
}

/// The trust in the hooks of this file, and everything that keeps them from running.
pub fn check(site: &Site, places: &Places, file: &TextFile) -> (Trust, Vec<Problem>) {
    let settings = file.text.as_deref().and_then(|text| hooks_file::settings(text).ok()).unwrap_or_default();
    let mut problems = Vec::from_iter(unreadable(site.agent, places, file));
    problems.extend(switched_off(site.agent, places, file, &settings));
    let trust = match (site.agent, site.scope) {
        (Agent::Codex, _) => codex::trust(site, places, &settings, &mut problems),
        (Agent::Gemini, _) => folders::gemini(places, &mut problems),
        (Agent::Copilot, Scope::Project) => folders::copilot(places, &mut problems),
        (Agent::Vscode, _) | (Agent::Cursor, Scope::Project) => Trust::Unknown,
        (Agent::Claude, _) | (Agent::Copilot | Agent::Cursor, Scope::User) => Trust::NotNeeded,
    };
    (trust, problems)
}

/// A step that demur cannot see taken.
pub fn unseen_step(site: &Site) -> Option<&'static str> {
    match (site.agent, site.scope) {
        (Agent::Gemini, Scope::Project) => {
            Some("When Gemini asks about this project's two new agents, acknowledge them.")
        }
        (Agent::Vscode, _) => {
            Some("VS Code runs hooks only in a trusted workspace, with the setting chat.useHooks on.")
        }
        (Agent::Cursor, Scope::Project) => Some("Cursor runs a project's hooks only in a trusted workspace."),
        _ => None,
    }
}

/// demur keeps a file as it was saved, which may be a way that its client can't read.
fn unreadable(agent: Agent, places: &Places, file: &TextFile) -> Option<Problem> {
    let is_plain = serde_json::from_str::<Value>(file.text.as_deref()?).is_ok();
    let (fault, remedy) = match agent {
        Agent::Codex | Agent::Gemini | Agent::Copilot if file.marked => {
            ("starts with a byte-order mark", "Save it as UTF-8 without one.")
        }
        Agent::Claude | Agent::Codex | Agent::Copilot if !is_plain => {
            ("is not plain JSON", "Take out its comments and trailing commas.")
        }
        _ => return None,
    };
    let message = format!("{} does not read {}, because it {fault}.", agent.title(), places.show(&file.path));
    Some(Problem::action(message, remedy))
}

fn switched_off(agent: Agent, places: &Places, file: &TextFile, settings: &Value) -> Option<Problem> {
    let switch = |settings: &Value| match agent {
        Agent::Gemini if settings["hooksConfig"]["enabled"] == false => Some("hooksConfig.enabled"),
        Agent::Gemini => {
            let disabled = settings["hooksConfig"]["disabled"].as_array()?;
            disabled.iter().any(|name| name == "demur").then_some("hooksConfig.disabled")
        }
        _ => (settings["disableAllHooks"] == true).then_some("disableAllHooks"),
    };
    let mut others = vec![places.site(agent, Scope::User).hooks, places.site(agent, Scope::Project).hooks];
    match agent {
        Agent::Claude => others.push(places.project.join(".claude").join("settings.local.json")),
        Agent::Copilot => others.push(places.user_folder(agent).join("settings.json")),
        Agent::Gemini => {}
        _ => others.clear(),
    }
    let elsewhere = || others.iter().find_map(|path| Some((path, switch(&read_settings(path))?)));
    let (path, key) = switch(settings).map(|key| (&file.path, key)).or_else(elsewhere)?;
    Some(Problem::action(
        format!("\"{key}\" in {} turns demur's hooks off.", places.show(path)),
        "Change it if you want them to run.",
    ))
}

/// A client's own settings. What can't be read grants nothing and forbids nothing.
fn read_settings(path: &Path) -> Value {
    hooks_file::settings(&TextFile::text_or_empty(path)).unwrap_or_default()
}
