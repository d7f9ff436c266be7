//! What Copilot wraps around prompts and results.

use crate::markup::{Markup, ShellResult};

pub(crate) const MARKUP: Markup = Markup {
    machine_elements: &["skill-context", "system_notification"],
    context_elements: &["system_reminder", "current_datetime"],
    shell_result,
    ..Markup::NONE
};

fn shell_result(text: &str) -> Option<ShellResult<'_>> {
    let text = text.trim_end().strip_suffix('>')?;
    let (output, last) = text.rsplit_once('\n').unwrap_or(("", text));
    let (_, code) = last.strip_prefix('<')?.split_once(" with exit code ")?;
    Some((output, Some(code.parse().ok()?)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_exit_code_is_on_the_last_line() {
        assert_eq!(super::shell_result("boom\n<shellId: 1 completed with exit code 101>"), Some(("boom", Some(101))));
    }
}
