//! Claude Code's settings.

use std::path::PathBuf;

use crate::install::{Check, Form, Handler, Install, Launch, Machine, ReviewerForm, Shape, TIMEOUT_SECONDS, Trust};

pub(crate) const INSTALL: Option<&dyn Install> = Some(&Settings);

const SHAPE: Shape = Shape {
    program: "claude",
    signs: &[],
    project_folder: ".claude",
    hooks_file: "settings.json",
    command_key: "command",
    grouped: true,
    needs_version: false,
    reads_byte_order_mark: true,
    reads_comments: false,
    reviewer_extension: "md",
    reviewer: ReviewerForm::Markdown("tools: Read, Grep, Glob"),
};

struct Settings;

impl Install for Settings {
    fn shape(&self) -> &'static Shape {
        &SHAPE
    }

    /// On Windows, Claude Code runs hooks in Git Bash.
    fn handler(&self, _: &str, launch: &Launch) -> Handler {
        Handler::of_type_command().with("command", launch.line(Form::Posix, "claude")).with("timeout", TIMEOUT_SECONDS)
    }

    fn shared_settings(&self, [user, project]: [PathBuf; 2], _: &dyn Machine) -> Vec<PathBuf> {
        let local = project.with_file_name("settings.local.json");
        vec![user, project, local]
    }

    fn trust(&self, _: &mut Check) -> Trust {
        Trust::NotNeeded
    }
}
