//! What a shell call's output shows: a failure that the exit code hid, checks run by a commit hook, files that matched.

use std::borrow::Cow;

use super::ascii::{Ascii, ByteSet, has, has_any_case};
use super::path;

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
];
/// Signs of trouble that a passing test may also print, so that a later summary overrules them.
const TROUBLE_STARTS: &[&str] = &["error:", "Error:", "ERROR:", "fatal:", "panic:", "Traceback (most", "Exception in"];
const HOOK_SIGNS: &[&str] =
    &["husky", "lint-staged", "lefthook", "pre-commit", "....Passed", "Running tasks for", "✓", "✔"];
const CHECK_WORDS: &str = "tests test lint linting linter eslint tsc typecheck clippy ruff mypy pytest biome \
    check checks prettier formatting";

#[derive(PartialEq)]
enum Verdict {
    Failed,
    Trouble,
    Passed,
}

/// The line that shows that the run failed, if there is one.
pub(crate) fn failure(output: &str) -> Option<&str> {
    let mut trouble = None;
    for line in output.pieces("\n") {
        match verdict(line) {
            Some(Verdict::Failed) => return Some(line),
            Some(Verdict::Trouble) => trouble = Some(line),
            Some(Verdict::Passed) => trouble = None,
            None => {}
        }
    }
    trouble
}

/// The line that shows a `git commit` running checks, if there is one.
pub(crate) fn commit_checks(output: &str) -> Option<&str> {
    // Hooks speak before git's own summary, whose subject can say anything.
    output.pieces("\n").take_while(|line| !is_commit_summary(line)).find(|line| {
        let line = uncoloured(line);
        let names_check = || line.pieces(" :.").any_in(CHECK_WORDS);
        let is_activity = ["Running", "running", "passed", "Checking", "> ", "$ "].iter().any(|sign| line.holds(sign));
        !line.starts_with("hint:")
            && !line.holds("DEPRECATED")
            && !line.starts_with('\t')
            && (HOOK_SIGNS.iter().any(|sign| line.holds(sign))
                || (is_activity && names_check())
                || (matches!(verdict(&line), Some(Verdict::Passed | Verdict::Failed))
                    && bad_exit_code(&line).is_none()))
    })
}

/// Whether the line is git's `[branch 1a2b3c4] subject` or its count of changes.
fn is_commit_summary(line: &str) -> bool {
    let hash = line.strip_prefix('[').and_then(|rest| rest.around("] ")?.0.cut_last(" "));
    line.holds(" changed, ")
        || hash.is_some_and(|(_, hash)| hash.len() >= 7 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// The line that shows a commit was made, which means that its hooks let it through.
pub(crate) fn commit_made(output: &str) -> Option<&str> {
    output.pieces("\n").find(|line| is_commit_summary(line))
}

/// The files that begin the lines of a content search's output, each once: `path`, `path:12:text` or `File: path`.
pub(crate) fn matched_files(output: &str) -> Vec<String> {
    let mut files: Vec<String> = Vec::new();
    for file in output.lines().filter_map(leading_path) {
        // A file's matches come together, so the search from the end is short.
        if !files.iter().rev().any(|known| known == file) {
            files.push(file.into());
            if files.len() == crate::classify::MAX_FILES {
                break;
            }
        }
    }
    files
}

fn leading_path(line: &str) -> Option<&str> {
    const MAX_PATH: usize = 512;
    let line = line.strip_prefix("File: ").unwrap_or(line);
    let drive = if path::has_drive(line) { 2 } else { 0 };
    // Spaces are believed only in a full path. Elsewhere they mean a line of prose or code.
    let is_full = drive > 0 || (line.starts_with('/') && !line.starts_with("//"));
    let ends_path = |byte: u8| match byte {
        b' ' => !is_full,
        _ => matches!(byte, ..b' ' | b':' | b'"' | b'<' | b'>' | b'|' | b'*' | b'?' | b';' | b'=' | b'`'),
    };
    let (file, rest) = line.split_at(line.bytes().skip(drive).position(ends_path).map_or(line.len(), |at| drive + at));
    // `grep -c` lists the files without a match too.
    if !(rest.is_empty() || rest.starts_with(':')) || rest.trim_end() == ":0" {
        return None;
    }
    let is_word = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
    };
    let name = path::file_name(file);
    let in_folder = name.len() < file.len();
    let is_name = name.rsplit_once('.').map_or(in_folder && is_word(name), |(_, extension)| is_word(extension));
    (is_name && file.len() <= MAX_PATH && !file.contains("()")).then_some(file)
}

fn verdict(line: &str) -> Option<Verdict> {
    // Nearly every line of a log holds none of the words below, and is dismissed in one pass.
    if line.len() >= 4 && !line.as_bytes().windows(4).any(is_telling) {
        return None;
    }
    let line = uncoloured(line);
    let line = without_task_label(line.trim());
    let counted = counts(line);
    if PASS_MARKS.iter().any(|mark| line.starts_with(mark)) && !line.ends_with("==") {
        return counted
            .filter(|verdict| *verdict == Verdict::Passed)
            .or(line.starts_with("ok  ").then_some(Verdict::Passed));
    }
    if line.ends_with("... ok") || line.holds(" PASSED") {
        return None;
    }
    if counted == Some(Verdict::Failed)
        || FAILURE_STARTS.iter().any(|start| line.starts_with(start))
        || FAILURE_PARTS.iter().any(|part| line.holds(part))
        || shouts_failure(line)
        || is_go_diagnostic(line)
    {
        return Some(Verdict::Failed);
    }
    if let Some(own_line) = bad_exit_code(line) {
        return Some(if own_line { Verdict::Failed } else { Verdict::Trouble });
    }
    let first = line.before(" ");
    let lower = line.to_ascii_lowercase();
    if ["tests failed", "build failed", "compilation failed"]
        .iter()
        .any(|end| lower.trim_end_matches(['.', '!']).ends_with(end))
        && counted.is_none()
        && !lower.holds("no tests failed")
        || TROUBLE_STARTS.iter().any(|start| line.starts_with(start))
        || first.ends_with("Error:")
        || line.holds("' panicked at")
        || line.holds(") panicked at")
    {
        return Some(Verdict::Trouble);
    }
    counted.or((has("OK PASS", line) || lower.holds("tests passed")).then_some(Verdict::Passed))
}

/// Whether four bytes are part of something that a verdict needs.
fn is_telling(part: &[u8]) -> bool {
    static SECOND_BYTES: ByteSet = ByteSet::new("aArRxXkK*gesioLN ");
    let &[a, b, c, d] = part else { return false };
    SECOND_BYTES.has(b)
        && matches!(
            &(u32::from_le_bytes([a, b, c, d]) | 0x2020_2020).to_le_bytes(),
            b"fail"
                | b"erro"
                | b"err!"
                | b"pnpm"
                | b"pass"
                | b"ok  "
                | b"t ok"
                | b"exit"
                | b"exce"
                | b"pani"
                | b"fata"
                | b"faul"
                | b"trac"
                | b"issu"
                | b"foun"
                | b"refo"
                | b"diff"
                | b"elif"
                | b".go:"
                | b"vet:"
                | b"*** "
        )
}

fn uncoloured(line: &str) -> Cow<'_, str> {
    let mut parts = line.split('\x1b');
    let mut plain = Cow::Borrowed(parts.next().unwrap_or(""));
    for part in parts {
        plain.to_mut().push_str(part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest));
    }
    plain
}

/// Task runners put `[name] ` before each line of a task.
fn without_task_label(line: &str) -> &str {
    let label = line.strip_prefix('[').and_then(|rest| rest.around("] "));
    label.filter(|(label, _)| !label.holds_any(" ") && *label != "FAIL").map_or(line, |(_, rest)| rest.trim_start())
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
        let labelled = word(at).ends_with([':', '=']) || (at == 1 && has("# ℹ", back(1)));
        let after = number(word(at + 1)).filter(|_| labelled);
        let unit = usize::from(has_any_case("test tests spec specs suite suites check checks", back(1)));
        let before = number(back(1 + unit))
            .filter(|_| !back(1 + unit).ends_with(',') && !has_any_case("attempt line step task job port", back(2)));
        if has_any_case("pass passed passing", name) && after.or(before).is_some_and(|count| count > 0) {
            verdict = Some(Verdict::Passed);
        } else if has_any_case("fail failed failing failure failures", name) {
            match after.or(before) {
                Some(0) => verdict = Some(Verdict::Passed),
                Some(_) if !has("to with", word(at + 1)) => return Some(Verdict::Failed),
                _ => {}
            }
        } else if has_any_case("error errors error(s issues", name) {
            // "returns a 500 error" counts nothing.
            let is_summary = at == 1
                || back(1).starts_with('(')
                || back(2).ends_with([',', ':'])
                || has_any_case("found with", back(2));
            let ends_phrase = !word(at).ends_with(char::is_alphabetic)
                || at + 1 == words.len()
                || has("in and generated", word(at + 1));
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
    let shouts = |word: Option<&str>| word.is_some_and(|word| has("FAIL FAILED FAILURE FAILURES", word));
    let (first, second) = (words.next(), words.next());
    let last = words.next_back();
    (shouts(first) && second != Some("0"))
        || (shouts(last.or(second)) && !line.holds("0 FAIL") && !line.holds("no FAIL"))
}

/// `main.go:12:5: undefined: x`. Go's compiler and linters print nothing else when they fail.
fn is_go_diagnostic(line: &str) -> bool {
    let Some((file, rest)) = line.around(".go:") else { return false };
    let position = rest.around(": ").and_then(|(position, _)| position.cut(":"));
    !file.holds_any(" ")
        && position.is_some_and(|(line, column)| line.parse::<u32>().and(column.parse::<u32>()).is_ok())
}

/// Finds a non-zero exit code, and says whether the line is about nothing else, as `EXIT=1` or `Exit code: 2` is.
fn bad_exit_code(line: &str) -> Option<bool> {
    let lower = line.to_ascii_lowercase();
    let (before, rest) = lower.around("exit")?;
    let mut words = rest.pieces(" :=_.)").filter(|word| !word.is_empty());
    let code = words.find(|word| !has("ed with code status", word))?.parse::<u8>().ok()?;
    let own_line = (!before.holds_any(" ") || has("process command", before.trim())) && !rest.holds("status");
    (code != 0 && words.next().is_none()).then_some(own_line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_marker_is_dismissed_unread() {
        for marker in [FAILURE_STARTS, FAILURE_PARTS, TROUBLE_STARTS].concat() {
            assert!(failure(&format!("{marker}x")).is_some(), "{marker}");
        }
    }
}
