//! Reduces a call to what may be stored: no file contents, and no keys. It still classifies as it did.

mod command;

use std::borrow::Cow;

use crate::call::MAX_FILES;
use crate::shell::line::{command_line, dialect};
use crate::tools::{self, Tool};
use crate::{Kind, Settings, ToolCall, classify, matches, output, patch, shell};
use demur_sanitize::mask;

/// A run's output is kept whole up to this size, which is twice what a host should send.
const MAX_OUTPUT: usize = 4096;
const MAX_ARGUMENT: usize = 2048;

/// Takes file contents out of the call, and masks its keys.
pub fn redact(call: &mut ToolCall, settings: Settings) {
    let tool = tools::identify(&call.name, settings);
    // An unknown tool that takes a command is most likely a shell.
    let is_shell = match tool {
        Some(tool) => matches!(tool, Tool::Shell | Tool::PowerShell),
        None => call.input.text("command").or(call.input.text("cmd")).is_some_and(|text| !patch::is_enveloped(text)),
    };
    let line = command_line(&call.input).filter(|_| is_shell).map(Cow::into_owned);
    let dialect = dialect(tool, line.as_deref().unwrap_or(""));

    if let Some(text) = call.output.take() {
        let summary = line.as_ref().map(|line| shell::summarise(line, dialect, None, None, settings));
        let searched = tool == Some(Tool::Grep) || summary.as_ref().is_some_and(|summary| summary.searched.is_some());
        if searched && call.paths.is_empty() {
            call.paths = matches::files(&text);
        }
        call.output = match summary {
            Some(summary) => shell_output(text, &summary),
            None if classify(call, None, settings).run.is_some() => output::failure(&text).map(String::from),
            None => None,
        };
    }
    call.output.iter_mut().chain(&mut call.paths).for_each(mask_in_place);
    call.paths.truncate(MAX_FILES);

    let command_key = line.as_ref().and_then(|_| command_key(call));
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

/// The argument that [`command_line`] reads.
fn command_key(call: &mut ToolCall) -> Option<&'static str> {
    let input = &call.input;
    let first =
        input.argv().and_then(<[_]>::first).map(String::as_str).or(input.command()).or(input.text("input"))?.to_owned();
    call.input.texts_mut().find(|(_, text)| **text == first).map(|(key, _)| key)
}

/// A run's output. If it may hold the content of files, only the lines that decide whether the run passed.
fn shell_output(text: String, summary: &shell::Summary) -> Option<String> {
    let checks = output::commit_checks(&text).filter(|_| summary.commits);
    if summary.call.kind != Kind::Verify && checks.is_none() {
        return None;
    }
    if !summary.prints_files && text.len() <= MAX_OUTPUT {
        return Some(text);
    }
    let made = checks.and(output::commit_made(&text));
    let lines: Vec<&str> = [checks, output::failure(&text), made].into_iter().flatten().collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn mask_in_place(text: &mut String) {
    if let Cow::Owned(masked) = mask::secrets(text) {
        *text = masked;
    }
}
