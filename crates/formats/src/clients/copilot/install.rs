//! Copilot CLI's hooks file, and its trust in folders.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Client;
use crate::install::{
    Check, Entries, Form, Handler, HooksForm, Install, Launch, Machine, ReviewerForm, Scope, Shape, TIMEOUT_SECONDS,
    Trust,
};

pub(crate) const INSTALL: Option<&dyn Install> = Some(&Settings);

pub(crate) const SHAPE: Shape = Shape {
    program: "copilot",
    signs: &[],
    project_folder: ".github",
    hooks_file: "hooks/demur.json",
    hooks: HooksForm::Entries(Entries {
        command_key: "bash",
        grouped: false,
        needs_version: true,
        reads_byte_order_mark: false,
        reads_comments: false,
    }),
    reviewer_extension: "agent.md",
    reviewer: ReviewerForm::Markdown(r#"tools: ["read", "search"]"#),
};

struct Settings;

impl Install for Settings {
    fn shape(&self) -> &'static Shape {
        &SHAPE
    }

    /// The payloads do not name their event, so the command line does.
    fn handler(&self, event: &str, launch: &Launch, machine: &dyn Machine) -> Handler {
        let arguments = format!("copilot --event {event}");
        Handler::of_type_command()
            .with("bash", launch.line(Form::PosixWithStderr, &arguments))
            .with("powershell", launch.windows_line(&arguments, machine))
            .with("timeoutSec", TIMEOUT_SECONDS)
    }

    fn shared_settings(&self, [user, project]: [PathBuf; 2], machine: &dyn Machine) -> Vec<PathBuf> {
        vec![user, project, machine.user_folder(Client::Copilot).join("settings.json")]
    }

    fn trust(&self, check: &mut Check) -> Trust {
        if check.scope == Scope::User {
            return Trust::NotNeeded;
        }
        let config = check.machine.settings(&check.machine.user_folder(check.client).join("config.json"));
        let lists = ["trustedFolders", "trusted_folders"].map(|key| config[key].as_array());
        let mut folders = lists.into_iter().flatten().flatten().filter_map(Value::as_str);
        let is_trusted = check.machine.variable("COPILOT_ALLOW_ALL").as_deref() == Some("true")
            || folders.any(|folder| check.holds_cwd(Path::new(folder)));
        check.folder_trust(is_trusted, "Start copilot there, and have it remember the folder.")
    }
}
