//! Follows the runs in a command line, and how much its exit code says about them.

use super::args::Args;
use super::lex::{Command, Joint};
use super::meaning::program_name;
use crate::run::Planned;
use crate::run::names::Purpose;
use crate::words::is_any_of;

/// Programs that almost never fail.
#[rustfmt::skip]
const SAFE: &[&str] = &[
    "tail", "head", "tee", "cat", "sort", "uniq", "cut", "sed", "wc", "echo", "printf", "true", "exit", "sleep", "cd",
    "Select-Object", "Out-String", "Write-Host",
];
/// Options whose value would be taken for a task or a script.
#[rustfmt::skip]
const VALUED: &[&str] = &[
    "-C", "-f", "-j", "-p", "-pl", "--prefix", "--cwd", "--dir", "--filter", "-F", "--workspace", "--project", "--import",
    "--require", "--loader", "-scheme", "-project", "-workspace", "-destination", "-ExecutionPolicy", "--tests",
];

#[derive(Default)]
pub(super) struct Exit {
    pub planned: Planned,
    /// How the command before is joined to the next, once there has been a run.
    joint: Option<Joint>,
    pipefail: bool,
}

impl Exit {
    /// Takes in the next command. `purpose` is given if it is a run.
    pub fn command(&mut self, command: &Command, words: Args, purpose: Option<Purpose>) {
        let name = program_name(words.first());
        self.pipefail |= name == "set" && words.has(&["pipefail"]);
        let planned = &mut self.planned;
        planned.hides_failure |= match self.joint {
            None | Some(Joint::And) => false,
            Some(Joint::Pipe) => !self.pipefail,
            Some(Joint::Then | Joint::Background) => true,
        };
        if let Some(purpose) = purpose {
            planned.purpose.add(purpose);
            planned.piped |= command.joint == Joint::Pipe;
            planned.detached = command.joint == Joint::Background;
            planned.hides_failure |= planned.detached;
        } else if self.joint.is_some() {
            planned.detached &= matches!(name, "echo" | "disown");
            planned.fails_otherwise |= !is_any_of(name, SAFE);
        } else {
            return;
        }
        self.joint = Some(command.joint);
    }

    /// The last command of a nested line is joined to what follows as the command that holds it is.
    pub fn leave(&mut self, command: &Command) {
        self.joint = self.joint.and(Some(command.joint));
    }
}

/// What a command that runs something is meant to check.
pub(super) fn purpose(words: Args) -> Purpose {
    let args = words.skip(1);
    Purpose::of_command(program_name(words.first()), &args.operands(VALUED), |options| args.has(options))
}

/// A search that counts as a run too: a request to a server, or a look at CI's result.
pub(super) fn purpose_of_search(words: Args) -> Option<Purpose> {
    const REQUESTS: &[&str] =
        &["curl", "http", "xh", "grpcurl", "iwr", "irm", "Invoke-WebRequest", "Invoke-RestMethod"];
    const CI_FIELDS: &[&str] =
        &["statusCheckRollup", "check-runs", "check-suites", "actions/runs", "actions/jobs", "/pipelines"];
    let (name, args) = (program_name(words.first()), words.skip(1));
    let asks_ci = || {
        matches!(
            args.operands(&["-R", "--repo"])[..],
            ["run" | "ci" | "pipeline", ..] | ["pr", "checks" | "status", ..]
        ) || args.texts().any(|text| CI_FIELDS.iter().any(|field| text.contains(field)))
    };
    if matches!(name, "gh" | "glab") && asks_ci() {
        Some(Purpose::of(&[crate::RunKind::Ci]))
    } else {
        is_any_of(name, REQUESTS).then(|| Purpose::of(&[crate::RunKind::Other]))
    }
}
