//! One test for each scenario.

use std::collections::BTreeMap;

use demur_scenarios::Scenario;
use libtest_mimic::{Arguments, Failed, Trial};
use serde_json::{Value, json};

fn main() -> anyhow::Result<()> {
    let scenarios = demur_scenarios::all()?;
    anyhow::ensure!(!scenarios.is_empty(), "tests/scenarios holds no scenario");
    let trials = scenarios.into_iter().map(|scenario| Trial::test(scenario.name.clone(), move || check(&scenario)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit()
}

fn check(scenario: &Scenario) -> Result<(), Failed> {
    let mut names = BTreeMap::new();
    for (number, (step, outcome)) in (1..).zip(scenario.steps.iter().zip(scenario.replay()?)) {
        for finding in &outcome.findings {
            names.insert(finding.id.clone(), format!("{}:{}", finding.rule.name(), finding.level.name()));
        }
        let raises = outcome.findings.iter().map(|finding| names[&finding.id].clone());
        let resolves = outcome
            .resolved
            .iter()
            .map(|ended| format!("{}:{}", names[&ended.id], if ended.checked { "checked" } else { "lapsed" }));
        let wanted = json!({
            "raises": sorted(step.raises.clone()),
            "resolves": step.resolves.clone().map(sorted),
            "expect": step.expect,
        });
        let found = json!({
            "raises": sorted(raises),
            "resolves": step.resolves.is_some().then(|| sorted(resolves)),
            "expect": project(&json!(outcome), &wanted["expect"]),
        });
        if found != wanted {
            return Err(format!("step {number}: {}\nwanted {wanted}\n found {found}", json!(step.event)).into());
        }
    }
    Ok(())
}

fn sorted(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut names = Vec::from_iter(names);
    names.sort();
    names
}

/// `found`, cut down to what `wanted` speaks of.
fn project(found: &Value, wanted: &Value) -> Value {
    match (found, wanted) {
        (Value::String(text), Value::String(part))
            if part.strip_prefix('~').is_some_and(|part| text.contains(part)) =>
        {
            wanted.clone()
        }
        (Value::Array(items), Value::Array(_)) => {
            (0..).zip(items).map(|(at, item)| project(item, &wanted[at])).collect()
        }
        (Value::Object(_), Value::Object(keys)) => {
            keys.iter().map(|(key, wanted)| (key.clone(), project(&found[key], wanted))).collect()
        }
        _ => found.clone(),
    }
}
