//! What tool calls mean, and what is left of them once redacted.

mod commands;
mod outputs;
mod paths;
mod redaction;
mod results;
mod runs;
mod tools;

use std::collections::BTreeMap;

use demur_calls::{Call, Settings, ToolCall, ToolInput, classify, path, redact};
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

const CWD: Option<&str> = Some("/home/dev/shop");

/// A call, from its fields.
fn tool(fields: Value) -> ToolCall {
    ToolCall {
        name: from_value(fields["name"].clone()).unwrap(),
        input: from_value(fields["input"].clone()).unwrap(),
        output: from_value(fields["output"].clone()).unwrap(),
        paths: from_value::<Option<_>>(fields["paths"].clone()).unwrap().unwrap_or_default(),
        ..ToolCall::default()
    }
}

/// A config's `tools` or `commands`.
fn configured<T: DeserializeOwned>(json: &str) -> BTreeMap<String, T> {
    serde_json::from_str(json).unwrap()
}

fn redacted(call: &ToolCall) -> ToolCall {
    let mut call = call.clone();
    redact(&mut call, Settings::default());
    call
}

fn bash(command: &str) -> ToolCall {
    ToolCall { name: "Bash".into(), input: ToolInput::of("command", command), ..ToolCall::default() }
}

fn with_output(command: &str, output: &str) -> ToolCall {
    ToolCall { output: Some(output.into()), ..bash(command) }
}

fn meaning(call: &ToolCall) -> Call {
    classify(call, CWD, Settings::default())
}

fn edited(call: &Call) -> Vec<&str> {
    call.edited.iter().map(|file| path::relative(&file.path, CWD)).collect()
}

/// A call's runs, as in `test=failed lint=passed`.
fn runs(call: &ToolCall) -> String {
    let name = |value: Value| value.as_str().unwrap().to_owned();
    let each = meaning(call).runs.into_iter().map(|(kind, result)| [name(json!(kind)), name(json!(result))].join("="));
    each.collect::<Vec<_>>().join(" ")
}

/// The rows of `commands.txt`: kind, command and files.
fn examples() -> Vec<(&'static str, String, &'static str)> {
    let (mut kind, mut rows) = ("", Vec::new());
    for line in include_str!("commands.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            kind = heading;
        } else {
            let (command, files) = line.split_once(" => ").unwrap_or((line, ""));
            rows.push((kind, command.replace(" \\n", "\n"), files));
        }
    }
    rows
}

/// Random text made of the pieces, which are separated by `¦`.
fn soup(random: &mut fastrand::Rng, pieces: &str) -> String {
    let pieces: Vec<&str> = pieces.split('¦').collect();
    (0..random.usize(..24)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}
