//! Reads written cases, whose format `tests/heldout/README.md` gives.

use std::path::Path;

use anyhow::{Result, bail};
use demur_core::Event;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::corpus::{Case, Log, read_lines};

#[derive(Deserialize)]
struct Written {
    id: String,
    label: String,
    steps: Vec<Map<String, Value>>,
}

pub fn cases(path: &Path) -> Result<Vec<Case>> {
    read_lines(path, |line| {
        let Written { id, label, steps } = serde_json::from_str(line)?;
        let log = Log { id, events: steps.iter().map(event).collect::<Result<_>>()? };
        Ok(Case { turn: log.turns(), log, label })
    })
}

fn event(step: &Map<String, Value>) -> Result<Event> {
    let tool = |name: &str, input: Value, ok: Option<&Value>| json!({"type": "tool", "name": name, "input": input, "ok": ok, "output": step.get("output")});
    let done = Some(step.get("ok").unwrap_or(&Value::Bool(true)));
    let known = step.iter().find_map(|(key, value)| match key.as_str() {
        "prompt" | "reply" => Some(json!({"type": key, "text": value})),
        "read" => Some(tool("Read", json!({"file_path": value}), done)),
        "edit" => Some(tool("Edit", json!({"file_path": value}), done)),
        "search" => Some(tool("Grep", json!({"pattern": value}), done)),
        "run" => Some(tool("Bash", json!({"command": value}), step.get("ok"))),
        "stop" => Some(json!({"type": "stop"})),
        _ => None,
    });
    let Some(event) = known else { bail!("a step is none of prompt, reply, read, edit, search, run and stop") };
    Ok(Event::parse(&event.to_string())?)
}
