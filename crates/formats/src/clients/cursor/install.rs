//! Cursor's hooks file.

use crate::install::{
    Check, Entries, Form, Handler, HooksForm, Install, Launch, Machine, Problem, ReviewerForm, Scope, Shape,
    TIMEOUT_SECONDS, Trust,
};

pub(crate) const INSTALL: Option<&dyn Install> = Some(&Settings);

const SHAPE: Shape = Shape {
    program: "cursor",
    signs: &[],
    project_folder: ".cursor",
    hooks_file: "hooks.json",
    hooks: HooksForm::Entries(Entries {
        command_key: "command",
        grouped: false,
        needs_version: true,
        reads_byte_order_mark: true,
        reads_comments: true,
    }),
    reviewer_extension: "md",
    reviewer: ReviewerForm::Markdown("readonly: true"),
};

/// Every event in Cursor's documentation.
const EVENTS: &str = "sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart subagentStop \
    beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit \
    beforeSubmitPrompt preCompact stop afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit \
    workspaceOpen";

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
        check.problems.extend(voids_file(check));
        if check.scope == Scope::Project { Trust::Unknown } else { Trust::NotNeeded }
    }

    fn unseen_step(&self, scope: Scope) -> Option<&'static str> {
        (scope == Scope::Project).then_some("Cursor runs a project's hooks only in a trusted workspace.")
    }
}

/// One entry that Cursor cannot take makes it skip the whole file, without a word.
fn voids_file(check: &Check) -> Option<Problem> {
    let hooks = check.settings["hooks"].as_object()?;
    let mut commands = hooks.values().filter_map(|list| list.as_array()).flatten().map(|entry| &entry["command"]);
    let (fault, remedy) = match hooks.keys().find(|name| !EVENTS.split(' ').any(|event| event == *name)) {
        Some(name) => (
            format!("\"{}\" is not an event that it documents", demur_core::sanitize::line(name, 60)),
            "Mend the name, or take it out.",
        ),
        None if commands.any(|command| command.as_str().is_some_and(|line| line.contains("//"))) => {
            ("its CLI takes the // in a command for a comment".into(), "Move that command into a script.")
        }
        None => return None,
    };
    let file = check.machine.show(check.path);
    Some(Problem::action(format!("Cursor may skip every hook in {file}, because {fault}."), remedy))
}
