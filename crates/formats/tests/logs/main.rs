//! Reading logs: each client's format, damaged and re-saved files, and following a file as it changes.

mod claude;
mod clients;
mod cursor;
mod documents;
mod following;
mod input;
mod messages;
mod models;
mod opencode;
mod places;
mod streams;
mod vscode;

use demur_core::{Body, Event};
use demur_formats::{Batch, LogReader};
use serde_json::Value;

const FIXTURES: [&str; 6] =
    ["claude.jsonl", "codex.jsonl", "codex-direct.jsonl", "gemini.jsonl", "copilot.jsonl", "events.jsonl"];

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../tests/fixtures/logs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

/// What a follower has after these bytes.
fn push(reader: &mut LogReader, log: impl AsRef<[u8]>) -> Batch {
    let mut batch = Batch::default();
    reader.push(log.as_ref(), &mut batch);
    batch
}

/// What an audit has after these bytes.
fn read(log: impl AsRef<[u8]>) -> Batch {
    let mut reader = LogReader::new("");
    let mut batch = push(&mut reader, log);
    reader.finish(&mut batch).unwrap();
    batch
}

fn events(batch: Batch) -> Vec<Event> {
    batch.entries.into_iter().map(|entry| entry.event).collect()
}

/// Each event in a few words, such as `tool Bash failed`. A subagent's begin with `>`.
fn story(batch: Batch) -> Vec<String> {
    let tell = |event: Event| {
        let what = match &event.body {
            Body::Prompt { text } | Body::Reply { text, .. } => format!(" {text}"),
            Body::Tool(call) => {
                format!(" {}{}", call.name, call.ok.map_or("", |ok| if ok { " ok" } else { " failed" }))
            }
            Body::Start | Body::Stop | Body::Verdict { .. } => String::new(),
        };
        format!("{}{}{what}", if event.agent.is_some() { "> " } else { "" }, event.body.type_name())
    };
    events(batch).into_iter().map(tell).collect()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// The log as a pretty-printed array.
fn pretty(log: &str) -> String {
    format!("{:#}\n", log.lines().map(|line| line.parse::<Value>().unwrap()).collect::<Value>())
}
