//! Scripted sessions, in the shorthand that `tests/scenarios/README.md` describes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use demur_core::{Config, Event, Outcome, State, step};
use serde::Deserialize;
use serde_json::{Map, Value, json};

pub struct Scenario {
    pub name: String,
    pub config: Value,
    pub steps: Vec<Step>,
}

/// One event, and what it should bring about.
#[derive(Deserialize)]
pub struct Step {
    #[serde(default)]
    pub raises: Vec<String>,
    pub resolves: Option<Vec<String>>,
    #[serde(default)]
    pub expect: Map<String, Value>,
    #[serde(flatten)]
    pub event: Map<String, Value>,
}

impl Step {
    pub fn event(&self) -> Result<Event> {
        Ok(Event::parse(&serde_json::to_string(&self.event)?)?)
    }
}

impl Scenario {
    /// The outcome of each step. State stays in memory here, while the WASM hosts save and load it for each event.
    pub fn replay(&self) -> Result<Vec<Outcome>> {
        let config = Config::parse(&self.config.to_string())?;
        let mut states = BTreeMap::new();
        let outcome = |event: Event| {
            step(&config, states.entry(event.session.clone()).or_insert_with(|| State::new(&event.session)), &event)
        };
        let events = self.steps.iter().map(Step::event).collect::<Result<Vec<_>>>()?;
        Ok(events.into_iter().map(outcome).collect())
    }
}

/// Every scenario in `tests/scenarios/`.
pub fn all() -> Result<Vec<Scenario>> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Written {
        name: String,
        #[serde(default)]
        config: Map<String, Value>,
        steps: Vec<Value>,
    }

    let mut scenarios = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/scenarios"))? {
        let entry = entry?;
        let file = entry.file_name().to_string_lossy().into_owned();
        let Some(topic) = file.strip_suffix(".json") else { continue };
        for written in serde_json::from_slice::<Vec<Written>>(&fs::read(entry.path())?).context(file.clone())? {
            let name = format!("{topic}: {}", written.name);
            let steps = steps(&written.steps).context(name.clone())?;
            scenarios.push(Scenario { name, config: written.config.into(), steps });
        }
    }
    scenarios.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(scenarios)
}

/// Spells out written steps: unrolls each loop, and turns each shorthand into an event's fields.
pub fn steps(written: &[Value]) -> Result<Vec<Step>> {
    let mut all = Vec::new();
    for step in written {
        let items: Vec<String> = match &step["each"] {
            Value::Number(count) => {
                (1..=count.as_u64().context("`each` is no count")?).map(|n| n.to_string()).collect()
            }
            Value::Array(items) => items.iter().map(|item| item.to_string().trim_matches('"').into()).collect(),
            _ => {
                all.push(spell_out(step).with_context(|| step.to_string())?);
                continue;
            }
        };
        for item in items {
            all.extend(steps(&serde_json::from_str::<Vec<_>>(&step["do"].to_string().replace("{n}", &item))?)?);
        }
    }
    Ok(all)
}

fn spell_out(written: &Value) -> Result<Step> {
    let mut step = Step::deserialize(written)?;
    let mut shorthands = step.event.iter().filter_map(|(key, value)| Some((key.clone(), shorthand(key, value)?)));
    let (key, fields) = shorthands.next().context("the step names no event")?;
    step.event.remove(&key);
    for (name, value) in fields.as_object().into_iter().flatten() {
        step.event.entry(name).or_insert(value.clone());
    }
    Ok(step)
}

fn shorthand(key: &str, value: &Value) -> Option<Value> {
    let call = |name: &str, input: Value| json!({"type": "tool", "name": name, "input": input});
    Some(match key {
        "start" | "stop" => json!({"type": key}),
        "prompt" | "reply" => json!({"type": key, "text": value}),
        "read" => call("Read", json!({"file_path": value})),
        "edit" => call("Edit", json!({"file_path": value})),
        "write" => call("Write", json!({"file_path": value})),
        "search" => call("Grep", json!({"pattern": value, "output_mode": "content"})),
        "run" => call("Bash", json!({"command": value})),
        "tool" => json!({"type": "tool", "name": value}),
        _ => return None,
    })
}
