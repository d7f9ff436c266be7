//! Claude Code's settings, and the shell that it runs their commands in.

use std::path::PathBuf;

use crate::Client;
use crate::install::{
    Check, Entries, Form, Handler, HooksForm, Install, Launch, Machine, Problem, ReviewerForm, Scope, Shape,
    StatusSetting, TIMEOUT_SECONDS, Trust,
};

pub(crate) const INSTALL: Option<&dyn Install> = Some(&Settings);

const SHAPE: Shape = Shape {
    program: "claude",
    signs: &[],
    project_folder: ".claude",
    hooks_file: "settings.json",
    hooks: HooksForm::Entries(Entries {
        command_key: "command",
        grouped: true,
        needs_version: false,
        reads_byte_order_mark: true,
        reads_comments: false,
    }),
    reviewer_extension: "md",
    reviewer: ReviewerForm::Markdown("tools: Read, Grep, Glob"),
};

/// The first version that passes over a hook for an event that it does not know.
const SKIPS_UNKNOWN_EVENTS: [u32; 3] = [2, 1, 101];

struct Settings;

impl Install for Settings {
    fn shape(&self) -> &'static Shape {
        &SHAPE
    }

    fn handler(&self, _: &str, launch: &Launch, machine: &dyn Machine) -> Handler {
        let form = form(launch, machine);
        Handler::of_type_command()
            .with("command", launch.line(form, "claude"))
            // Named, so that the line keeps its shell if Git is installed later.
            .with("shell", (form == Form::PowerShell).then_some("powershell"))
            .with("timeout", TIMEOUT_SECONDS)
    }

    /// Claude Code holds back each few lines of a message until this hook ends, and PowerShell is slow to start.
    /// Without it the hook reads the transcript.
    fn skips(&self, event: &str, launch: &Launch, machine: &dyn Machine) -> bool {
        event == "MessageDisplay" && form(launch, machine) == Form::PowerShell
    }

    fn danger(&self, machine: &dyn Machine) -> Option<Problem> {
        let printed = machine.version_of(SHAPE.program)?;
        let version = printed.split_whitespace().next()?;
        let numbers: Vec<u32> = version.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let message = format!(
            "Claude Code {version} ignores a whole settings file, permissions included, that has a hook it does not know."
        );
        let is_old = numbers.len() == 3 && numbers[..] < SKIPS_UNKNOWN_EVENTS[..];
        is_old.then(|| Problem::error(message, "Run `claude update`."))
    }

    fn status_setting(&self, launch: &Launch, machine: &dyn Machine) -> Option<StatusSetting> {
        Some(StatusSetting { key: "statusLine", refresh_key: "refreshInterval", form: form(launch, machine) })
    }

    fn shared_settings(&self, [user, project]: [PathBuf; 2], _: &dyn Machine) -> Vec<PathBuf> {
        let local = project.with_file_name("settings.local.json");
        vec![user, project, local]
    }

    fn trust(&self, check: &mut Check) -> Trust {
        if lacks_bash(check.machine) && check.entries.iter().any(|entry| entry.handler["shell"] != "powershell") {
            let file = check.machine.show(check.path);
            let message = format!("The hooks in {file} need Git Bash, which is not on this machine.");
            check.problems.push(match check.scope {
                Scope::User => Problem::error(message, "Run `demur install claude` again."),
                Scope::Project => Problem::action(message, "Install Git for Windows."),
            });
        }
        Trust::NotNeeded
    }
}

/// A team's line can't be [`Form::EitherShell`]. Cursor runs these hooks too, with the payload appended as a
/// here-document; that form ends in a comment, so the payload would run as shell.
fn form(launch: &Launch, machine: &dyn Machine) -> Form {
    if launch.is_for_windows(machine) && lacks_bash(machine) { Form::PowerShell } else { Form::Posix }
}

/// On Windows, Claude Code runs commands in Git Bash if it finds that, and otherwise in PowerShell.
fn lacks_bash(machine: &dyn Machine) -> bool {
    const VARIABLE: &str = "CLAUDE_CODE_GIT_BASH_PATH";
    if !machine.is_windows() {
        return false;
    }
    let settings = machine.settings(&machine.user_folder(Client::Claude).join(SHAPE.hooks_file));
    let named = settings["env"][VARIABLE].as_str().map(PathBuf::from).or_else(|| machine.path_variable(VARIABLE));
    let usual = ["C:/Program Files/Git", "C:/Program Files (x86)/Git"].map(PathBuf::from);
    let of_git = machine.find_program("git").and_then(|git| Some(git.parent()?.parent()?.to_path_buf()));
    let mut places = named.into_iter().chain(usual.into_iter().chain(of_git).map(|top| top.join("bin/bash.exe")));
    !places.any(|bash| machine.find_program(&bash.to_string_lossy()).is_some())
}
