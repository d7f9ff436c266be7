//! Prints every scenario's events with their native outcomes, which each other host must also give.

use serde_json::{Value, json};

fn main() -> anyhow::Result<()> {
    let mut printed = Vec::new();
    for scenario in demur_scenarios::all()? {
        let events: Vec<_> = scenario.steps.iter().map(|step| &step.event).collect();
        let outcomes = scenario.replay()?;
        printed.push(json!({"name": scenario.name, "config": scenario.config, "events": events, "outcomes": outcomes}));
    }
    println!("{}", Value::from(printed));
    Ok(())
}
