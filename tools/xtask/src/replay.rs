//! The native host of the scenario suite: `[{config, events}]` on stdin, each script's outcomes on stdout.

use std::io;
use std::process::ExitCode;

use demur_core::{Config, Event, Outcome, State, json, step};
use serde_json::Value;

#[derive(serde::Deserialize)]
struct Script {
    config: Value,
    events: Vec<Value>,
}

pub fn run() -> anyhow::Result<ExitCode> {
    let scripts: Vec<Script> = serde_json::from_reader(io::stdin().lock())?;
    let outcomes = scripts.iter().map(replay).collect::<anyhow::Result<Vec<_>>>()?;
    println!("{}", json::to_string(&outcomes));
    Ok(ExitCode::SUCCESS)
}

/// State stays in memory here, while every other host saves and loads it around each event.
fn replay(script: &Script) -> anyhow::Result<Vec<Outcome>> {
    let config = Config::parse(&script.config.to_string())?;
    let mut states = std::collections::BTreeMap::new();
    let outcome = |event: &Value| {
        let event = Event::parse(&event.to_string())?;
        let state = states.entry(event.session.clone()).or_insert_with(|| State::new(&event.session));
        Ok(step(&config, state, &event))
    };
    script.events.iter().map(outcome).collect()
}
