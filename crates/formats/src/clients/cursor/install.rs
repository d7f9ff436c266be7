//! Cursor's hooks file.

use crate::install::{
    Check, Form, Handler, Install, Launch, Machine, ReviewerForm, Scope, Shape, TIMEOUT_SECONDS, Trust,
};

pub(crate) const INSTALL: Option<&dyn Install> = Some(&Settings);

const SHAPE: Shape = Shape {
    program: "cursor",
    signs: &[],
    project_folder: ".cursor",
    hooks_file: "hooks.json",
    command_key: "command",
    grouped: false,
    needs_version: true,
    reads_byte_order_mark: true,
    reads_comments: true,
    reviewer_extension: "md",
    reviewer: ReviewerForm::Markdown("readonly: true"),
};

struct Settings;

impl Install for Settings {
    fn shape(&self) -> &'static Shape {
        &SHAPE
    }

    fn handler(&self, _: &str, launch: &Launch, machine: &dyn Machine) -> Handler {
        let form = if launch.is_for_windows(machine) { Form::PipelineStage } else { Form::PosixWithStderr };
        Handler::default().with("command", launch.line(form, "cursor")).with("timeout", TIMEOUT_SECONDS)
    }

    fn trust(&self, check: &mut Check) -> Trust {
        if check.scope == Scope::Project { Trust::Unknown } else { Trust::NotNeeded }
    }

    fn unseen_step(&self, scope: Scope) -> Option<&'static str> {
        (scope == Scope::Project).then_some("Cursor runs a project's hooks only in a trusted workspace.")
    }
}
