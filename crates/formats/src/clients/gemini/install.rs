//! Gemini CLI's settings, and its trust in folders.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::install::{
    Check, Entries, Form, Handler, HooksForm, Install, Launch, Machine, ReviewerForm, Scope, Shape, TIMEOUT_SECONDS,
    Trust,
};

pub(crate) const INSTALL: Option<&dyn Install> = Some(&Settings);

const SHAPE: Shape = Shape {
    program: "gemini",
    signs: &[],
    project_folder: ".gemini",
    hooks_file: "settings.json",
    hooks: HooksForm::Entries(Entries {
        command_key: "command",
        grouped: true,
        needs_version: false,
        reads_byte_order_mark: false,
        reads_comments: true,
    }),
    reviewer_extension: "md",
    reviewer: ReviewerForm::Markdown("tools:\n  - read_file\n  - grep_search\n  - glob\n  - list_directory"),
};

struct Settings;

impl Install for Settings {
    fn shape(&self) -> &'static Shape {
        &SHAPE
    }

    /// There is room for one command line, and the timeout is in milliseconds.
    fn handler(&self, _: &str, launch: &Launch, machine: &dyn Machine) -> Handler {
        let form = match launch {
            Launch::Local(_) if machine.is_windows() => Form::PowerShell,
            Launch::Local(_) => Form::Posix,
            Launch::Shared => Form::EitherShell,
        };
        Handler::default()
            .with("name", "demur")
            .with("type", "command")
            .with("command", launch.line(form, "gemini"))
            .with("timeout", TIMEOUT_SECONDS * 1000)
    }

    /// The automatic `PreCompress` fires before every model request.
    fn matcher(&self, event: &str) -> Option<&'static str> {
        (event == "PreCompress").then_some("manual")
    }

    fn switch(&self, settings: &Value) -> Option<&'static str> {
        if settings["hooksConfig"]["enabled"] == false {
            return Some("hooksConfig.enabled");
        }
        let disabled = settings["hooksConfig"]["disabled"].as_array()?;
        disabled.iter().any(|name| name == "demur").then_some("hooksConfig.disabled")
    }

    fn shared_settings(&self, hooks_files: [PathBuf; 2], _: &dyn Machine) -> Vec<PathBuf> {
        hooks_files.into()
    }

    /// Even the user's own hooks run only in a trusted folder.
    fn trust(&self, check: &mut Check) -> Trust {
        let (machine, folder) = (check.machine, check.machine.user_folder(check.client));
        let settings = machine.settings(&folder.join(SHAPE.hooks_file));
        let moved = machine.path_variable("GEMINI_CLI_TRUSTED_FOLDERS_PATH");
        let rules = machine.settings(&moved.unwrap_or_else(|| folder.join("trustedFolders.json")));
        let covers = |(path, level): &(&String, &Value)| {
            let path = Path::new(path);
            check.holds_cwd(if *level == "TRUST_PARENT" { path.parent().unwrap_or(path) } else { path })
        };
        let nearest = rules.as_object().into_iter().flatten().filter(covers).max_by_key(|(path, _)| path.len());
        let is_trusted = match machine.variable("GEMINI_CLI_TRUST_WORKSPACE").as_deref() {
            Some("true") => true,
            Some("false") => false,
            _ if settings["security"]["folderTrust"]["enabled"] == false => return Trust::NotNeeded,
            _ => nearest.is_some_and(|(_, level)| level != "DO_NOT_TRUST"),
        };
        check.folder_trust(is_trusted, "Trust it when gemini asks, or with /permissions.")
    }

    fn unseen_step(&self, scope: Scope) -> Option<&'static str> {
        (scope == Scope::Project).then_some("When Gemini asks about this project's two new agents, acknowledge them.")
    }
}
