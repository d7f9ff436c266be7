//! What Codex wraps around prompts and results.

use std::borrow::Cow;

use crate::markup::{Markup, ShellResult};

pub(super) const MARKUP: Markup = Markup {
    machine_elements: &[
        "subagent_notification",
        "user_shell_command",
        "user_action",
        "turn_aborted",
        "hook_prompt",
        "skill",
    ],
    machine_openings: &["# AGENTS.md instructions for "],
    context_elements: &["environment_context", "user_instructions"],
    words,
    shell_result,
};

/// The editor extension lists the open tabs, and puts the person's words under a heading.
fn words(text: &str) -> Option<Cow<'_, str>> {
    let request = text.strip_prefix("# ").and_then(|context| context.split_once("## My request for Codex:"));
    Some(request.map_or(text, |(_, request)| request.trim_start()).into())
}

fn shell_result(text: &str) -> Option<ShellResult<'_>> {
    ["Chunk ID: ", "Exit code: ", "Wall time: "].iter().find(|opening| text.starts_with(**opening))?;
    let (header, output) = text.split_once("\nOutput:")?;
    let code = header
        .lines()
        .find_map(|line| line.strip_prefix("Process exited with code ").or(line.strip_prefix("Exit code: ")));
    Some((output.strip_prefix('\n').unwrap_or(output), code.and_then(|code| code.parse().ok())))
}

/// Whether the exit code in a result is zero. A patch's result has one too.
pub(super) fn succeeded(text: &str) -> Option<bool> {
    Some(shell_result(text)?.1? == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_request() {
        let message = "# Context from my IDE setup:\n- a.rs\n## My request for Codex:\nfix it";
        assert_eq!(MARKUP.typed(message).as_deref(), Some("fix it"));
    }

    #[test]
    fn the_exit_code_is_in_the_header() {
        let ended = "Chunk ID: 1\nProcess exited with code 0\nOutput:\nExit code: 3";
        assert_eq!(shell_result(ended), Some(("Exit code: 3", Some(0))));
        assert_eq!(shell_result("Chunk ID: 1\nProcess running with session ID 7\nOutput:\n"), Some(("", None)));
    }
}
