//! The checks that git's hooks run, as the output of a commit or a push shows them.

use super::names::{self, Purpose};
use super::output::{Verdict, bad_exit_code, blame, uncoloured, verdict};
use super::{Planned, results};
use crate::words::is_any_of;
use crate::{RunKind, RunResult, Runs, ToolCall};

const HOOK_SIGNS: &[&str] =
    &["husky", "lint-staged", "lefthook", "pre-commit", "....Passed", "Running tasks for", "✓", "✔"];
#[rustfmt::skip]
const CHECK_WORDS: &[&str] = &[
    "tests", "test", "lint", "linting", "linter", "eslint", "tsc", "typecheck", "clippy", "ruff", "mypy", "pytest",
    "biome", "check", "checks", "prettier", "formatting",
];

/// The checks that git's hooks ran for a commit or a push.
pub(crate) fn runs(call: &ToolCall) -> Runs {
    if let Some(stored) = &call.run {
        return stored.clone();
    }
    let text = call.output.as_deref().unwrap_or("");
    let kinds = checks(text);
    let planned = Planned {
        purpose: Purpose { named: kinds.clone(), ..Purpose::default() },
        hides_failure: true,
        fails_otherwise: true,
        ..Planned::default()
    };
    // A commit is made only if its hooks let it through.
    if text.lines().any(is_commit_summary) {
        kinds.into_iter().map(|kind| (kind, RunResult::Passed)).collect()
    } else if kinds.is_empty() {
        Runs::new()
    } else {
        results(&planned, call)
    }
}

/// The kinds of check that git's hooks show themselves running. One that names no kind is taken for a linter.
fn checks(output: &str) -> Vec<RunKind> {
    let mut kinds = Vec::new();
    // Hooks speak before git's own summary, whose subject can say anything.
    for line in output.lines().take_while(|line| !is_commit_summary(line)).map(uncoloured) {
        if line.starts_with("hint:")
            || line.starts_with("remote:")
            || line.contains("DEPRECATED")
            || line.starts_with('\t')
        {
            continue;
        }
        let words = || line.split([' ', ':', '.']);
        let is_activity =
            ["Running", "running", "passed", "Checking", "> ", "$ "].iter().any(|sign| line.contains(sign));
        let is_summary =
            matches!(verdict(&line), Some(Verdict::Passed | Verdict::Failed)) && bad_exit_code(&line).is_none();
        if HOOK_SIGNS.iter().any(|sign| line.contains(sign))
            || (is_activity && words().any(|word| is_any_of(word, CHECK_WORDS)))
        {
            let before = kinds.len();
            kinds.extend(words().filter_map(names::kind));
            kinds.extend((kinds.len() == before).then_some(RunKind::Lint));
        }
        if is_summary {
            kinds.push(if verdict(&line) == Some(Verdict::Passed) {
                RunKind::Test
            } else {
                blame(&line).unwrap_or(RunKind::Lint)
            });
        }
    }
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

/// Whether the line is git's `[branch 1a2b3c4] subject` or its count of changes.
fn is_commit_summary(line: &str) -> bool {
    let hash = line.strip_prefix('[').and_then(|rest| rest.split_once("] ")?.0.rsplit_once(' '));
    line.contains(" changed, ")
        || hash.is_some_and(|(_, hash)| hash.len() >= 7 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
