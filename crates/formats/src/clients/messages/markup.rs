//! What agent loops commonly put around a prompt and a command's output.

use crate::markup::{Markup, ShellResult, opening_element};

pub(super) const MARKUP: Markup = Markup {
    machine_openings: &["[demur]"],
    context_elements: &["environment_context", "environment_details"],
    shell_result,
    ..Markup::NONE
};

/// Whether a user's message is really a tool's result. A loop that gives results so has its calls in the model's
/// prose, in a syntax of its own, where they cannot be read.
pub(super) fn is_result(text: &str) -> bool {
    const ELEMENTS: [&str; 5] = ["tool_response", "tool_result", "function_results", "observation", "returncode"];
    let first = text.trim_start().lines().next().unwrap_or_default().trim_end();
    opening_element(first).is_some_and(|element| ELEMENTS.contains(&element))
        || ["Observation:", "OBSERVATION:", "EXECUTION RESULT of ["].iter().any(|opening| first.starts_with(opening))
        || first.starts_with('[') && first.ends_with("] Result:")
}

/// An exit code on a first or last line of its own.
fn shell_result(text: &str) -> Option<ShellResult<'_>> {
    let code = |line: &str| {
        let line = line.trim().to_ascii_lowercase();
        let in_brackets = || Some(line.strip_prefix(['[', '('])?.split_once("exit code")?.1);
        let code = line.strip_prefix("exit code").or(line.strip_prefix("<returncode>")).or_else(in_brackets)?;
        code.trim_end_matches("</returncode>").trim_matches([':', ' ', '.', ']', ')']).parse().ok()
    };
    let text = text.trim();
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let last = || text.rsplit_once('\n').and_then(|(output, last)| Some((output, Some(code(last)?))));
    code(first).map(|code| (rest, Some(code))).or_else(last)
}
