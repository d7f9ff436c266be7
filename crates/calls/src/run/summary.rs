//! Two things that an exit code does not tell: that no test ran, and how continuous integration stands.

use super::output::uncoloured;
use crate::RunResult;
use crate::words::is_any_of;

/// In lower case. Each is a runner's word on its whole run.
#[rustfmt::skip]
const NO_TESTS: &[&str] = &[
    "no tests ran", "collected 0 items", " deselected in ", "/ 0 selected", "ran 0 tests", "no tests found",
    "no test files found", "no test suite found", "no tests executed", "no tests were found", "no tests were executed",
    "no test is available", "no test matches", "no matching test cases", "no examples found", "no specs found",
    "no tests to run.", "tests are skipped", "tests run: 0,", "executed 0 tests", ":test no-source", " 0 tests run",
];
/// How such a line starts, where its words could also be the end of a larger count.
const NO_TESTS_STARTS: &[&str] = &["0 passing", "0 examples", "0 runs,", "0 tests,", "# tests 0", "ℹ tests 0"];
/// An output this long may have lost its start.
const WHOLE_OUTPUT: usize = 900;

/// Whether a test runner says that it ran nothing. `piped` tells that the output may be only a part.
pub(super) fn no_tests(output: &str, piped: bool) -> bool {
    let mut none = false;
    for line in output.lines() {
        let line = uncoloured(line).trim().to_ascii_lowercase();
        if counts_tests(&line) {
            return false;
        }
        // Cargo and Go report on each package, so the ones that had tests may be out of sight.
        let of_package = line.contains("[no tests to run]")
            || (line.contains("ok. 0 passed") && !(piped && line.contains(" 0 filtered out")))
            || (line.contains("[no test files]") && !piped);
        let only_skips = line.contains(" skipped") && (line.starts_with("tests") || line.contains(" skipped in "));
        none |= (of_package && output.len() < WHOLE_OUTPUT)
            || only_skips
            || NO_TESTS.iter().any(|sign| line.contains(sign))
            || NO_TESTS_STARTS.iter().any(|start| line.starts_with(start));
    }
    none
}

/// Whether a line in lower case shows that some test ran.
fn counts_tests(line: &str) -> bool {
    let words: Vec<&str> =
        line.split([' ', ',', ';', ':', '(', ')']).filter(|word| !word.is_empty()).take(40).collect();
    let is_count = |word: &str| word.parse::<u32>().is_ok_and(|count| count > 0);
    let counted = ["passed", "passing", "pass", "failed", "test", "tests", "example", "examples", "runs"];
    (line.starts_with("ok  ") && !line.contains("[no tests"))
        || words
            .windows(2)
            .any(|pair| is_count(pair[0]) && counted.contains(&pair[1]) && !line.contains("tests skipped"))
        || words.windows(2).any(|pair| {
            matches!(pair[0], "run" | "pass" | "passed")
                && is_count(pair[1])
                && line.contains("fail")
                && !line.contains("skipped;")
        })
}

/// What a list of jobs or runs shows. One that has both results may only reach back to an older failure.
pub(super) fn ci(output: &str, ok: Option<bool>) -> RunResult {
    let fields = || output.split(['\t', '\n', '"']).map(str::trim);
    let shows = |states: &[&str]| fields().any(|field| is_any_of(field, states));
    let (passed, failed) = (shows(&["pass", "success"]), shows(&["fail", "failure", "failed"]));
    match (passed, failed) {
        (_, true) if !passed || ok == Some(false) => RunResult::Failed,
        (false, false) if shows(&["pending", "in_progress", "queued"]) => RunResult::Unfinished,
        (true, false) => RunResult::Passed,
        _ => RunResult::Unknown,
    }
}
