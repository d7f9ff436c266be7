//! Runs that outlast their call, and the later calls that bring their result.

use super::{output, summary};
use crate::input::TASK_KEYS;
use crate::{RunKind, RunResult, ToolCall, path};

/// What a tool says in place of an output, before the task's id.
const STARTS: &[&str] = &[
    "Command running in background with ID: ",
    "Command was manually backgrounded by user with ID: ",
    "moved to the background (ID: ",
    "Process running with session ID ",
    "<command started in background with shellId: ",
    "<command with shellId: ",
];
const STILL_RUNNING: &[&str] = &["<status>running", "is still running", "Process running with"];
const STOPPED: &[&str] = &["<status>failed", "<status>killed"];
/// What comes before the exit code, in the words of a tool that reports on a task.
const EXIT_CODES: &[&str] = &["<exit_code>", "exit_code: ", "exited with code ", "exit code "];
const MAX_ID: usize = 40;
const WRAPPER: usize = 400;

/// Where a tool puts its own words.
fn ends(text: &str) -> [&str; 2] {
    [demur_sanitize::head(text, WRAPPER), text.trim_end().rsplit('\n').next().unwrap_or("")]
}

/// The id of the task that a shell call's result says it started.
pub(crate) fn started(text: &str) -> Option<&str> {
    let rest = STARTS.iter().find_map(|start| ends(text).iter().find_map(|end| end.split_once(start)))?.1;
    rest.split(|c: char| !c.is_ascii_alphanumeric()).next().filter(|id| id.len() <= MAX_ID)
}

/// Whether a shell call came back before its command ended.
pub(crate) fn goes_on(call: &ToolCall) -> bool {
    let asked = ["run_in_background", "is_background", "isBackground"].iter().any(|key| call.input.flag(key));
    let text = call.output.as_deref().unwrap_or("");
    let is_open = || matches!(read(text), RunResult::Unknown | RunResult::Unfinished);
    call.ok != Some(false) && (call.task.is_some() || started(text).is_some() || (asked && is_open()))
}

/// The task that a call started or asks about.
pub(crate) fn task(call: &ToolCall) -> Option<String> {
    let given = || TASK_KEYS.iter().find_map(|key| call.input.text(key));
    let id = call.task.as_deref().or_else(given).or_else(|| started(call.output.as_deref()?))?;
    Some(demur_sanitize::line(id, MAX_ID))
}

/// Whether the file is where a run's output would have gone.
pub(crate) fn is_log(file: &str) -> bool {
    matches!(path::extension(file), "log" | "out" | "output") || file.contains("/terminals/")
}

/// What a call says of the run that it asks about. Its `ok` is its own, and not the run's.
pub(crate) fn news(call: &ToolCall) -> RunResult {
    let stored = call.run.as_ref().and_then(|runs| runs.get(&RunKind::Other)).copied();
    stored.unwrap_or_else(|| read(call.output.as_deref().unwrap_or("")))
}

/// Reads a report on a task, which may hold its status, its exit code and its output.
pub(crate) fn read(text: &str) -> RunResult {
    const MAX_OUTPUT: usize = 4096;
    let ends = ends(text);
    let says = |signs: &[&str]| ends.iter().any(|end| signs.iter().any(|sign| end.contains(sign)));
    let code = EXIT_CODES.iter().find_map(|sign| {
        let rest = ends.iter().find_map(|end| end.split_once(sign))?.1;
        rest.split(|c: char| !c.is_ascii_digit() && c != '-').next()?.parse::<i32>().ok()
    });
    let text = demur_sanitize::tail(text, MAX_OUTPUT);
    let shown = output::read(text);
    // The command may have had a pipe, so a count of failed tests goes over a zero exit code.
    match code {
        _ if shown.blames(RunKind::Test) => RunResult::Failed,
        _ if says(STILL_RUNNING) && !shown.tests_passed => RunResult::Unfinished,
        _ if summary::no_tests(text, true) => RunResult::Empty,
        Some(0) => RunResult::Passed,
        Some(_) => RunResult::Failed,
        None if says(STOPPED) || shown.failed => RunResult::Failed,
        None if shown.tests_passed => RunResult::Passed,
        None => RunResult::Unknown,
    }
}
