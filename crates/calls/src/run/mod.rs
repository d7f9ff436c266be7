//! Works out a run's result, from what it was meant to check, its exit code and its output.

pub(crate) mod background;
pub(crate) mod hooks;
pub(crate) mod names;
mod output;
mod summary;

use self::names::Purpose;
use self::output::Shown;
use crate::{RunKind, RunResult, Runs, ToolCall};

/// The runs in one call, before its output is looked at.
#[derive(Default)]
pub(crate) struct Planned {
    pub purpose: Purpose,
    /// A pipe, `||` or a later command can give a zero exit code though a run failed.
    pub hides_failure: bool,
    /// A run's output goes through a pipe, which may keep only a part.
    pub piped: bool,
    /// A command that is no run can give another exit code though every run passed.
    pub fails_otherwise: bool,
    /// The command line ends without waiting for its run.
    pub detached: bool,
}

impl From<Purpose> for Planned {
    fn from(purpose: Purpose) -> Self {
        Self { purpose, ..Self::default() }
    }
}

pub(crate) fn results(planned: &Planned, call: &ToolCall) -> Runs {
    let Purpose { named, compiles, perhaps } = &planned.purpose;
    if let Some(stored) = &call.run {
        // The config may have given the command a kind since its result was stored.
        let result = stored.get(&RunKind::Other).copied();
        return named.iter().filter_map(|kind| Some((*kind, result?))).chain(stored.clone()).collect();
    }
    let text = call.output.as_deref().unwrap_or("");
    if planned.detached || background::goes_on(call) {
        return named.iter().map(|kind| (*kind, RunResult::Unfinished)).collect();
    }
    let shown = output::read(text);
    let mut kinds = named.clone();
    // A script of the project's own shows what it is by what it prints.
    if named.contains(&RunKind::Other) {
        let printed = [shown.tests_passed.then_some(RunKind::Test), shown.blamed];
        kinds.extend(printed.into_iter().flatten().filter(|kind| !named.contains(kind)));
    }
    let whole = whole(planned, call, &shown);
    let culprit = kinds.iter().position(|kind| shown.blames(*kind));
    let was_heard = call.ok.unwrap_or(true) && (!text.is_empty() || (planned.piped && call.ok.is_some()));
    let result = |(position, &kind): (usize, &RunKind)| {
        let result = match (kind, whole) {
            (RunKind::Ci, _) => summary::ci(text, call.ok),
            (RunKind::Test, _) if summary::no_tests(text, planned.piped) && culprit.is_none() => RunResult::Empty,
            (RunKind::Test, RunResult::Unknown) if shown.tests_passed => RunResult::Passed,
            // Compilers, linters and scripts speak up when they fail. Test runners also do when they pass.
            (_, RunResult::Unknown) if kind != RunKind::Test && was_heard => RunResult::Passed,
            (_, RunResult::Failed) if kinds.len() > 1 && !shown.blames(kind) => match culprit {
                _ if kind == RunKind::Test && shown.tests_passed => RunResult::Passed,
                Some(culprit) if kind != RunKind::Other && (position < culprit || planned.hides_failure) => {
                    RunResult::Unknown
                }
                None if shown.tests_passed || !planned.hides_failure => RunResult::Failed,
                None if position + 1 < kinds.len() => RunResult::Unknown,
                _ => RunResult::Failed,
            },
            _ => whole,
        };
        (kind, result)
    };
    let mut runs = Runs::new();
    if whole != RunResult::Failed {
        runs.extend(perhaps.iter().chain(&shown.scripts).map(|kind| (*kind, RunResult::Unknown)));
    }
    // Tests that failed were compiled first.
    if *compiles && (whole != RunResult::Failed || shown.blames(RunKind::Test)) {
        let result = if whole == RunResult::Unknown { whole } else { RunResult::Passed };
        runs.extend([(RunKind::Build, result), (RunKind::Types, result)]);
    }
    runs.extend(kinds.iter().enumerate().map(result));
    runs
}

/// How the call went as a whole. The output is asked only where the exit code cannot say.
fn whole(planned: &Planned, call: &ToolCall, shown: &Shown) -> RunResult {
    match call.ok {
        Some(true) if !planned.hides_failure => RunResult::Passed,
        Some(false) if !planned.fails_otherwise => RunResult::Failed,
        _ if shown.failed || (shown.trouble && !shown.tests_passed) => RunResult::Failed,
        _ => RunResult::Unknown,
    }
}
