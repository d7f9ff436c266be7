//! Takes off what a client wraps around the words of a person and the output of a tool.

use std::borrow::Cow;

use demur_core::ToolCall;

use crate::json::Raw;

/// Context that any client may carry, because programs that drive several of them add it.
const COMMON_CONTEXT: &[&str] = &["system-reminder", "system_instruction", "system-instruction"];

/// A command's own output, and its exit code if the client gave one.
pub(crate) type ShellResult<'a> = (&'a str, Option<i32>);

/// One client's ways of wrapping text.
pub(crate) struct Markup {
    /// A message that opens with one of these elements was written by a program, whatever follows.
    pub machine_elements: &'static [&'static str],
    /// So was one that opens with these words.
    pub machine_openings: &'static [&'static str],
    /// Elements that the client puts before or after the person's words.
    pub context_elements: &'static [&'static str],
    /// Takes off whatever else the client adds to a prompt.
    pub words: fn(&str) -> Option<Cow<'_, str>>,
    /// Splits a shell tool's result, if it has the client's wrapper. An exit code that the command printed is not taken.
    pub shell_result: fn(&str) -> Option<ShellResult<'_>>,
}

impl Markup {
    pub const NONE: Self = Self {
        machine_elements: &[],
        machine_openings: &[],
        context_elements: &[],
        words: |text| Some(text.into()),
        shell_result: |_| None,
    };

    /// The words that a person typed in a message from the user's side, if there are any.
    pub fn typed<'a>(&self, message: &'a str) -> Option<Cow<'a, str>> {
        let text = self.without_context(message);
        let is_machine = opening_element(text).is_some_and(|element| self.machine_elements.contains(&element))
            || self.machine_openings.iter().any(|opening| text.starts_with(opening));
        if text.is_empty() || is_machine { None } else { (self.words)(text) }
    }

    /// Gives a call its result, and `ok` if the wrapper has an exit code.
    pub fn take_text(&self, call: &mut ToolCall, text: &str) {
        let (output, code) = (self.shell_result)(text).filter(|_| call.is_shell()).unwrap_or((text, None));
        call.take_result(output);
        call.ok = code.map(|code| code == 0).or(call.ok);
    }

    /// As [`take_text`](Self::take_text), without decoding a result that does not matter, such as a file that was read.
    pub fn take_result(&self, call: &mut ToolCall, result: Raw) {
        if call.needs_whole_result() { self.take_text(call, &result.prose()) } else { call.take_result(result.tag()) }
    }

    fn without_context<'a>(&self, message: &'a str) -> &'a str {
        let is_context = |element: &&str| self.context_elements.contains(element) || COMMON_CONTEXT.contains(element);
        let mut text = message.trim();
        while let Some(element) = opening_element(text).filter(is_context)
            && let Some((_, after)) = text.split_once(format!("</{element}>").as_str())
        {
            text = after.trim_start();
        }
        while let Some((before, element)) = text.strip_suffix('>').and_then(|text| text.rsplit_once("</"))
            && is_context(&element)
            && let Some((words, _)) = before.rsplit_once(format!("<{element}>").as_str())
        {
            text = words.trim_end();
        }
        text
    }
}

pub(crate) fn opening_element(text: &str) -> Option<&str> {
    text.strip_prefix('<')?.split(['>', ' ']).next()
}

#[cfg(test)]
mod tests {
    use super::Markup;

    #[test]
    fn context_goes_and_a_mention_of_it_stays() {
        let typed = |message| Markup::NONE.typed(message);
        let wrapped = "<system-reminder>a</system-reminder>\n\nShip it?\n<system-reminder>b</system-reminder>";
        assert_eq!(typed(wrapped).as_deref(), Some("Ship it?"));
        for words in ["<div> is never closed", "what is a <system-reminder>?"] {
            assert_eq!(typed(words).as_deref(), Some(words));
        }
        assert_eq!([typed(" \n"), typed("<system-reminder>a</system-reminder>")], [None, None]);
    }
}
