//! VS Code reads Copilot's folders and reviewers, and has a hooks file of its own there.

use crate::clients::copilot;
use crate::install::{
    Check, Entries, Form, Handler, HooksForm, Install, Launch, Machine, Scope, Shape, TIMEOUT_SECONDS, Trust,
};

pub(crate) const INSTALL: Option<&dyn Install> = Some(&Settings);

const SHAPE: Shape = Shape {
    program: "code",
    signs: &[".vscode", ".vscode-server"],
    hooks_file: "hooks/demur-vscode.json",
    hooks: HooksForm::Entries(Entries {
        command_key: "command",
        grouped: false,
        needs_version: false,
        reads_byte_order_mark: true,
        reads_comments: true,
    }),
    ..copilot::install::SHAPE
};

struct Settings;

impl Install for Settings {
    fn shape(&self) -> &'static Shape {
        &SHAPE
    }

    fn handler(&self, _: &str, launch: &Launch, machine: &dyn Machine) -> Handler {
        Handler::of_type_command()
            .with("command", launch.line(Form::Posix, "vscode"))
            .with("windows", launch.windows_line("vscode", machine))
            .with("timeout", TIMEOUT_SECONDS)
    }

    fn trust(&self, _: &mut Check) -> Trust {
        Trust::Unknown
    }

    fn unseen_step(&self, _: Scope) -> Option<&'static str> {
        Some("VS Code runs hooks only in a trusted workspace, with the setting chat.useHooks on.")
    }
}
