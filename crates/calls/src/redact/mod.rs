//! Reduces a call to what may be stored: no file contents, no output and no keys. It still classifies as it did.

mod command;

use std::borrow::Cow;

use demur_sanitize::mask;

use crate::call::MAX_FILES;
use crate::shell::line::{command_line, dialect};
use crate::tools::{self, Tool};
use crate::{RunKind, Settings, ToolCall, classify, matches, patch, shell};

const MAX_ARGUMENT: usize = 2048;

/// Takes file contents out of the call, replaces its output by the results of its runs, and masks its keys.
pub fn redact(call: &mut ToolCall, settings: Settings) {
    let tool = tools::identify(&call.name, settings);
    // An unknown tool that takes a command is most likely a shell.
    let is_shell = match tool {
        Some(tool) => matches!(tool, Tool::Shell | Tool::PowerShell),
        None => call.input.text("command").or(call.input.text("cmd")).is_some_and(|text| !patch::is_enveloped(text)),
    };
    let line = command_line(&call.input).filter(|_| is_shell).map(Cow::into_owned);
    let dialect = dialect(tool, line.as_deref().unwrap_or(""));

    if call.output.is_some() {
        // The log may later be read under the other preset.
        let meaning = classify(call, None, Settings { classic: false, ..settings });
        let runs = meaning.news.map_or(meaning.runs, |result| [(RunKind::Other, result)].into());
        (call.run, call.task) = (Some(runs).filter(|runs| !runs.is_empty()), meaning.task);
    }
    if let Some(text) = call.output.take().filter(|_| call.paths.is_empty()) {
        let searches = |line: &str| shell::searches_contents(line, dialect, settings);
        if tool == Some(Tool::Grep) || line.as_deref().is_some_and(searches) {
            call.paths = matches::files(&text);
        }
    }
    call.task.iter_mut().chain(&mut call.paths).for_each(mask_in_place);
    call.paths.truncate(MAX_FILES);

    let command_key = call.input.command_key().filter(|_| is_shell);
    for (key, text) in call.input.texts_mut().filter(|(key, _)| Some(*key) != command_key) {
        if patch::KEYS.contains(&key) || matches!(key, "cmd" | "script") {
            // An editor tool's `command` is one word, such as `view`.
            let is_verb = key == "command" && text.len() < 16 && !text.contains(char::is_whitespace);
            if !is_verb {
                *text = command::outline(text);
            }
            mask_in_place(text);
        } else {
            *text = demur_sanitize::masked_ends(text, MAX_ARGUMENT);
        }
    }
    if let (Some(key), Some(line)) = (command_key, line) {
        let stripped = mask::command(&command::strip(&line, dialect, settings)).into_owned();
        if stripped != line {
            call.input.set(key, stripped);
        }
    }
}

fn mask_in_place(text: &mut String) {
    if let Cow::Owned(masked) = mask::secrets(text) {
        *text = masked;
    }
}
