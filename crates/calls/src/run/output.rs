//! What a shell call's output shows: a failure that the exit code hid, or tests that passed.

use std::borrow::Cow;
use std::sync::LazyLock;

use aho_corasick::Input;
use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::noncontiguous::NFA;

use super::names;
use crate::RunKind;
use crate::words::is_any_of;

/// Marks of a test that passed, whose name may well speak of errors and failures.
const PASS_MARKS: &[&str] = &["✓", "✔", "√", "✅", "--- PASS", "--- SKIP", "=== ", "(pass)", "PASS ", "ok "];
/// A tool's own verdict, at the start of a line.
const FAILURE_STARTS: &[&str] = &[
    "(fail)",
    "not ok ",
    "npm ERR!",
    "npm error",
    "make: *** ",
    "error[E",
    "error: could not compile",
    "error: script ",
    "error: test failed",
    "error: recipe ",
    "error Command failed",
    "vet: ",
    "Failed to compile",
    "BUILD FAIL",
    "Would reformat",
    "Diff in ",
    "FAILURE: Build",
    "BUILD FAILURE",
    "COMPILATION ERROR",
    "PHP Fatal error",
    "PHP Parse error",
    "ERRORS!",
    "error: no such command",
    "error: fatalError",
    "The test run was aborted",
    "Test Run Aborted",
];
/// The same, anywhere in a line.
const FAILURE_PARTS: &[&str] = &[
    "error TS",
    ": error:",
    ": error ",
    ": fatal error",
    "ELIFECYCLE",
    "ERR_PNPM",
    "ERROR task failed",
    "]: *** ",
    "command not found",
    "Segmentation fault",
    "Some errors were emitted",
    "Code style issues found",
    "script failed (code",
    "....Failed",
    ": not found",
    "is not recognized as",
    ": No module named",
    "Missing script",
    "Could not open input file",
    "Unhandled Errors",
    "occurred outside of examples",
    "Test suite failed to run",
    "error during collection",
    "errors during collection",
    "FAILURES DETECTED",
    "FullyQualifiedErrorId",
];
/// Signs of trouble that a passing test may also print, so that a later summary overrules them.
const TROUBLE_STARTS: &[&str] =
    &["error:", "Error:", "ERROR:", "fatal:", "panic:", "Traceback (most", "Exception in", "Unhandled exception"];
const TROUBLE_PARTS: &[&str] = &["' panicked at", ") panicked at"];
const TROUBLE_ENDS: &[&str] = &["tests failed", "build failed", "compilation failed"];
/// What a summary counts.
const PASS_WORDS: &[&str] = &["pass", "passed", "passing"];
const FAIL_WORDS: &[&str] = &["fail", "failed", "failing", "failure", "failures"];
const ERROR_WORDS: &[&str] = &["error", "errors", "error(s", "issues"];
const GO_PASSED: &str = "ok  ";
const GO_POSITION: &str = ".go:";
const EXIT: &str = "exit";

/// Finds any of the signs above. Nearly every line of an output has none, and is dismissed in one pass.
static ANY_SIGN: LazyLock<NFA> = LazyLock::new(|| {
    let words = [FAIL_WORDS, ERROR_WORDS, PASS_WORDS, &[GO_PASSED, GO_POSITION, EXIT]].concat();
    let mut phrases = [FAILURE_STARTS, FAILURE_PARTS, TROUBLE_STARTS, TROUBLE_PARTS, TROUBLE_ENDS].concat();
    // Each hook process builds this anew, so it is kept small: the plainest automaton, no phrase that one of the
    // words finds anyway, and only the start of the others.
    phrases.retain(|phrase| {
        let phrase = phrase.to_ascii_lowercase();
        !words.iter().any(|word| phrase.contains(word))
    });
    NFA::builder()
        .ascii_case_insensitive(true)
        .prefilter(false)
        .build(phrases.into_iter().map(|phrase| demur_sanitize::head(phrase, 9)).chain(words))
        .expect("a few short phrases are within the automaton's limits")
});

#[derive(PartialEq)]
pub(super) enum Verdict {
    Failed,
    Trouble,
    Passed,
}

/// What an output says of its run.
#[derive(Default)]
pub(super) struct Shown {
    /// A tool gave its verdict of failure.
    pub failed: bool,
    /// The kind of check that the verdict is about, if its wording says.
    pub blamed: Option<RunKind>,
    /// It has a sign of trouble that a passing test may also print.
    pub trouble: bool,
    /// It has a summary of tests that passed, and none of tests that failed.
    pub tests_passed: bool,
    /// The kinds of check in the scripts that a package manager says it is starting, as in `> tsc && mocha`.
    pub scripts: Vec<RunKind>,
}

impl Shown {
    /// A compiler's error stops a build and a check of types alike.
    pub fn blames(&self, kind: RunKind) -> bool {
        self.blamed == Some(kind) || (self.blamed, kind) == (Some(RunKind::Types), RunKind::Build)
    }
}

pub(super) fn read(output: &str) -> Shown {
    let mut shown = Shown::default();
    for line in output.lines().filter(|line| !misses_shell_function(line)) {
        if let Some(script) = line.strip_prefix("> ").or(line.strip_prefix("$ ")) {
            shown.scripts.extend(script.split([' ', ':']).filter_map(names::kind));
        }
        match verdict(line) {
            Some(Verdict::Failed) => {
                shown.failed = true;
                shown.blamed = shown.blamed.into_iter().chain(blame(&uncoloured(line))).min();
            }
            Some(Verdict::Trouble) => shown.trouble = true,
            Some(Verdict::Passed) => shown.tests_passed = true,
            None => {}
        }
    }
    shown.tests_passed &= !shown.blames(RunKind::Test);
    shown
}

/// Editors and prompts call shell functions of their own around each command, such as `dump_zsh_state`. One that is
/// missing says nothing of the run. Unlike programs, they are named with underscores.
fn misses_shell_function(line: &str) -> bool {
    line.split_once("command not found").is_some_and(|(before, after)| {
        let named_before = || before.trim_end_matches([':', ' ']).rsplit(' ').next();
        after.strip_prefix(": ").or_else(named_before).is_some_and(|name| name.contains('_'))
    })
}

/// The kind of check that a line of failure comes from.
pub(super) fn blame(line: &str) -> Option<RunKind> {
    let has = |parts: &[&str]| parts.iter().any(|part| line.contains(part));
    let counts_failures = || {
        let names_failure = line.split(|c: char| !c.is_ascii_alphabetic()).any(|word| is_any_of(word, FAIL_WORDS));
        let names_tests = ["pass", "Pass", "test", "Test", "example", "spec", " in ", "failing"];
        names_failure && (has(&names_tests) || line.len() < 16) && counts(line) == Some(Verdict::Failed)
    };
    if has(&[
        "error TS",
        "error[E",
        "error CS",
        "could not compile",
        "COMPILATION ERROR",
        "[build failed]",
        "source file",
    ]) {
        Some(RunKind::Types)
    } else if has(&[" problem", "Would reformat", "Diff in ", "Code style issues", "Some errors were emitted"]) {
        Some(RunKind::Lint)
    } else if has(&["Failed to compile", "BUILD FAIL", "Build FAILED", "FAILURE: Build", "....Failed"]) {
        None
    } else {
        let is_test = has(&["(fail)", "not ok ", "FAILURES DETECTED"])
            || (shouts_failure(line) && has(&["test", "Test", "spec", "--- FAIL", "FAIL\t", "FAILURES", "failures="]))
            || counts_failures();
        is_test.then_some(RunKind::Test)
    }
}

pub(super) fn verdict(line: &str) -> Option<Verdict> {
    let line = uncoloured(line);
    if line.trim_end() == "OK" || line.starts_with("OK (") {
        return Some(Verdict::Passed);
    }
    if matches!(ANY_SIGN.try_find(&Input::new(&*line)), Ok(None)) {
        return None;
    }
    let line = without_task_label(line.trim());
    let counted = counts(line);
    if PASS_MARKS.iter().any(|mark| line.starts_with(mark)) && !line.ends_with("==") {
        return counted
            .filter(|verdict| *verdict == Verdict::Passed)
            .or(line.starts_with(GO_PASSED).then_some(Verdict::Passed));
    }
    if line.ends_with("... ok") || line.contains(" PASSED") {
        return None;
    }
    if counted == Some(Verdict::Failed)
        || FAILURE_STARTS.iter().any(|start| line.starts_with(start))
        || FAILURE_PARTS.iter().any(|part| line.contains(part))
        || shouts_failure(line)
        || is_go_diagnostic(line)
    {
        return Some(Verdict::Failed);
    }
    if let Some(own_line) = bad_exit_code(line) {
        return Some(if own_line { Verdict::Failed } else { Verdict::Trouble });
    }
    let first = line.split(' ').next().unwrap_or("");
    let lower = line.to_ascii_lowercase();
    let ends_badly = TROUBLE_ENDS.iter().any(|end| lower.trim_end_matches(['.', '!']).ends_with(end));
    if (ends_badly && counted.is_none() && !lower.contains("no tests failed"))
        || TROUBLE_STARTS.iter().any(|start| line.starts_with(start))
        || TROUBLE_PARTS.iter().any(|part| line.contains(part))
        || first.ends_with("Error:")
    {
        return Some(Verdict::Trouble);
    }
    counted
        .or((line == "PASS" || lower.contains("tests passed") || lower.contains("all passed"))
            .then_some(Verdict::Passed))
}

pub(super) fn uncoloured(line: &str) -> Cow<'_, str> {
    if line.contains('\x1b') { anstream::adapter::strip_str(line).to_string().into() } else { line.into() }
}

/// Task runners put `[name] ` before each line of a task.
fn without_task_label(line: &str) -> &str {
    let label = line.strip_prefix('[').and_then(|rest| rest.split_once("] "));
    label.filter(|(label, _)| !label.contains(' ') && *label != "FAIL").map_or(line, |(_, rest)| rest.trim_start())
}

/// Reads a summary such as `3 passed, 0 failed`, `Failures: 2` or `Found 4 errors`.
fn counts(line: &str) -> Option<Verdict> {
    let number = |word: &str| word.trim_matches(['(', ')', '.', ',', ';']).parse::<u32>().ok();
    let words: Vec<&str> = line
        .split_inclusive([' ', '\t', '='])
        .map(str::trim)
        .filter(|word| word.len() > usize::from(*word == "="))
        .take(40)
        .collect();
    let word = |at: usize| words.get(at).copied().unwrap_or("");
    let mut verdict = None;
    for at in 0..words.len() {
        let name = word(at).trim_matches(|c: char| !c.is_ascii_alphabetic());
        let back = |steps: usize| word(at.wrapping_sub(steps));
        let labelled = word(at).ends_with([':', '=']) || (at == 1 && matches!(back(1), "#" | "ℹ"));
        let after = number(word(at + 1)).filter(|_| labelled);
        let unit =
            usize::from(is_any_of(back(1), &["test", "tests", "spec", "specs", "suite", "suites", "check", "checks"]));
        let before = number(back(1 + unit)).filter(|_| {
            !back(1 + unit).ends_with(',') && !is_any_of(back(2), &["attempt", "line", "step", "task", "job", "port"])
        });
        if is_any_of(name, PASS_WORDS) && after.or(before).is_some_and(|count| count > 0) {
            verdict = Some(Verdict::Passed);
        } else if is_any_of(name, FAIL_WORDS) {
            match after.or(before) {
                Some(0) => verdict = Some(Verdict::Passed),
                Some(_) if !matches!(word(at + 1), "to" | "with") => return Some(Verdict::Failed),
                _ => {}
            }
        } else if is_any_of(name, ERROR_WORDS) {
            // "returns a 500 error" counts nothing.
            let is_summary = at == 1
                || back(1).starts_with('(')
                || back(2).ends_with([',', ':'])
                || is_any_of(back(2), &["found", "with", "errors"]);
            let ends_phrase = !word(at).ends_with(char::is_alphabetic)
                || at + 1 == words.len()
                || matches!(word(at + 1), "in" | "and" | "generated");
            let is_linter = name != "issues" || word(at) == "issues:";
            let count = after
                .filter(|_| name.ends_with('s') && name != "issues")
                .or(before.filter(|_| is_summary && ends_phrase && is_linter));
            if count.is_some_and(|count| count > 0) {
                return Some(Verdict::Failed);
            }
        }
    }
    verdict
}

/// `FAIL`, `FAILED` or `FAILURE` as a line's first or last word, but not as the label of a count of zero.
fn shouts_failure(line: &str) -> bool {
    let mut words =
        line.split(|c: char| !c.is_ascii_alphanumeric() && c != '/' && c != '_').filter(|word| !word.is_empty());
    let shouts =
        |word: Option<&str>| word.is_some_and(|word| matches!(word, "FAIL" | "FAILED" | "FAILURE" | "FAILURES"));
    let (first, second) = (words.next(), words.next());
    let last = words.next_back();
    (shouts(first) && second != Some("0"))
        || (shouts(last.or(second)) && !line.contains("0 FAIL") && !line.contains("no FAIL"))
}

/// `main.go:12:5: undefined: x`. Go's compiler and linters print nothing else when they fail.
fn is_go_diagnostic(line: &str) -> bool {
    let Some((file, rest)) = line.split_once(GO_POSITION) else { return false };
    let position = rest.split_once(": ").and_then(|(position, _)| position.split_once(':'));
    !file.contains(' ') && position.is_some_and(|(line, column)| line.parse::<u32>().and(column.parse::<u32>()).is_ok())
}

/// Finds a non-zero exit code, and says whether the line is about nothing else, as `EXIT=1` or `Exit code: 2` is.
pub(super) fn bad_exit_code(line: &str) -> Option<bool> {
    let lower = line.to_ascii_lowercase();
    let (before, rest) = lower.split_once(EXIT)?;
    let mut words = rest.split([' ', ':', '=', '_', '.', ')']).filter(|word| !word.is_empty());
    let code = words.find(|word| !matches!(*word, "ed" | "with" | "code" | "status"))?.parse::<u8>().ok()?;
    let own_line =
        (!before.contains(' ') || matches!(before.trim(), "process" | "command")) && !rest.contains("status");
    (code != 0 && words.next().is_none()).then_some(own_line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_marker_is_dismissed_unread() {
        for marker in [FAILURE_STARTS, FAILURE_PARTS, TROUBLE_STARTS].concat() {
            let shown = read(&format!("{marker}x"));
            assert!(shown.failed || shown.trouble, "{marker}");
        }
    }
}
