//! What Gemini CLI wraps around prompts and results.

use std::borrow::Cow;

use crate::markup::{Markup, ShellResult};

pub(super) const MARKUP: Markup = Markup {
    machine_elements: &["state_snapshot"],
    machine_openings: &["System: Please continue.", "System: Potential loop detected"],
    context_elements: &["hook_context", "session_context", "loaded_context"],
    words,
    shell_result,
};

/// The files that the person named with `@` follow their words.
fn words(text: &str) -> Option<Cow<'_, str>> {
    let named_files = text.split_once("\n--- Content from referenced files ---");
    Some(named_files.map_or(text, |(words, _)| words.trim_end()).into())
}

/// The exit code is given only when it is not zero.
fn shell_result(text: &str) -> Option<ShellResult<'_>> {
    let text = text.strip_prefix("<untrusted_context>\n").unwrap_or(text);
    let body =
        text.strip_prefix("Output: ").or_else(|| Some(text.strip_prefix("Command: ")?.split_once("\nOutput: ")?.1))?;
    let (mut output, _) =
        body.rsplit_once("\nProcess Group PGID: ").or(body.rsplit_once("\n</untrusted_context>")).unwrap_or((body, ""));
    let mut code = (output.len() < body.len()).then_some(0);
    while let Some((before, last)) = output.rsplit_once('\n') {
        match last.split_once(": ") {
            Some(("Exit Code", value)) => code = value.parse().ok().or(code),
            Some(("Signal", "(none)" | "0") | ("Error", "(none)") | ("Background PIDs", _)) => {}
            Some(("Signal", _)) => code = Some(-1),
            _ => break,
        }
        output = before;
    }
    Some((output, code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_persons_words() {
        let briefed = "<hook_context>rules</hook_context>\n\nShip it?\n<hook_context>more</hook_context>";
        assert_eq!(MARKUP.typed(briefed).as_deref(), Some("Ship it?"));
        let with_file = "see @a.rs\n\n--- Content from referenced files ---\nfn a() {}";
        assert_eq!(MARKUP.typed(with_file).as_deref(), Some("see @a.rs"));
    }

    #[test]
    fn no_exit_code_means_zero() {
        let failed = "<untrusted_context>\nOutput: boom\nExit Code: 2\nProcess Group PGID: 9\n</untrusted_context>";
        assert_eq!(shell_result(failed), Some(("boom", Some(2))));
        assert_eq!(shell_result("Output: fine\nProcess Group PGID: 9"), Some(("fine", Some(0))));
    }
}
