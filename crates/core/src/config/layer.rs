//! Lays one source of settings over a config, so that a bad key costs only itself.

use jsonc_parser::{CollectOptions, ParseOptions};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::{Error, Reviewer};

/// Enough to mend a file by, and few enough to show.
const MAX_ERRORS: usize = 20;

/// A cloned project must not be able to write text that reaches the agent as demur's own, or to have a command run.
const TRUSTED_KEYS: [[&str; 2]; 5] = [
    ["briefing", "text"],
    ["reviewers", "critical-reviewer"],
    ["reviewers", "pre-mortem"],
    ["judge", "command"],
    ["judge", "timeout_seconds"],
];

/// JSON with comments and trailing commas, and nothing looser.
pub const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// One source of settings.
#[derive(Debug, Clone, Copy)]
pub struct Layer<'a> {
    /// Where it came from, for messages.
    pub source: &'a str,
    /// JSON, which may have comments and trailing commas.
    pub text: &'a str,
    /// It is the person's own, unlike a cloned project's, so it may name a judge and replace demur's texts.
    pub trusted: bool,
    /// The subagents that the host has found defined. A layer that is not trusted may name only these.
    pub subagents: &'a [String],
}

/// Applies what is valid in a layer, and returns what is not.
pub(super) fn apply<C: Default + Serialize + DeserializeOwned>(config: &mut C, given: &Layer) -> Vec<Error> {
    let text = crate::json::mend(given.text.trim_start_matches('\u{feff}'));
    let parsed = jsonc_parser::parse_to_ast(&text, &CollectOptions::default(), &SYNTAX);
    let mut layer = match parsed.map(|parsed| parsed.value.map(Value::from)) {
        Ok(Some(Value::Object(layer))) => layer,
        Ok(None) => return Vec::new(),
        Ok(_) => return vec![Error::new("must be an object")],
        Err(error) => return vec![Error::new(format!("not valid JSON: {error}"))],
    };
    layer.remove("$schema");
    let mut errors = if given.trusted { Vec::new() } else { remove_trusted_keys(&mut layer) };
    let mut layer = Value::Object(layer);
    keep_valid::<C>(&json!(C::default()), &mut Vec::new(), &mut layer, &mut errors);
    if !given.trusted {
        remove_unknown_subagents(&mut layer, given.subagents, &mut errors);
    }

    let mut merged = json!(config);
    order_thresholds(&merged, &mut layer, &mut errors);
    merge(&mut merged, layer, false);
    match C::deserialize(merged) {
        Ok(merged) => *config = merged,
        Err(error) => errors.push(Error::from_json("", &error)),
    }
    errors.truncate(MAX_ERRORS);
    errors
}

fn remove_trusted_keys(layer: &mut Map<String, Value>) -> Vec<Error> {
    let refuse = |[table, key]: [&str; 2]| {
        layer.get_mut(table)?.as_object_mut()?.remove(key).filter(|text| !text.is_null())?;
        Some(Error::field(&format!("{table}.{key}"), "may only be set in config.json in demur's home"))
    };
    TRUSTED_KEYS.into_iter().filter_map(refuse).collect()
}

/// A subagent's name goes into advice, so a made-up one would let a project put its own words there.
fn remove_unknown_subagents(layer: &mut Value, known: &[String], errors: &mut Vec<Error>) {
    let Some(agents) = layer.pointer_mut("/routing/agents").and_then(Value::as_object_mut) else { return };
    let exists = |name: &str| known.iter().any(|it| it == name) || Reviewer::ALL.iter().any(|it| it.name() == name);
    agents.retain(|reviewer, name| {
        let stays = name.as_str().is_none_or(exists);
        if !stays {
            let problem = "names no subagent that is defined in a client's `agents` folder; \
                           any other may only be named in config.json in demur's home";
            errors.push(Error::field(&format!("routing.agents.{reviewer}"), problem));
        }
        stays
    });
}

/// Tries the value at `path` on the defaults. If it is an object that fails, its members are tried one by one and
/// the bad ones are removed. Returns whether the value may stay.
fn keep_valid<C: DeserializeOwned>(
    defaults: &Value,
    path: &mut Vec<String>,
    value: &mut Value,
    errors: &mut Vec<Error>,
) -> bool {
    let mut trial = defaults.clone();
    merge(&mut trial, path.iter().rfold(value.clone(), |inner, key| json!({key: inner})), false);
    let Err(error) = C::deserialize(trial) else { return true };
    let is_table = path.iter().fold(defaults, |table, key| &table[key]).is_object();
    let Some(members) = value.as_object_mut().filter(|_| is_table) else {
        errors.push(Error::from_json(&path.join("."), &error));
        return false;
    };
    members.retain(|key, member| {
        path.push(key.clone());
        let valid = keep_valid::<C>(defaults, path, member, errors);
        path.pop();
        valid
    });
    true
}

/// Keeps each rule's `escalate` at or above its `warn`.
fn order_thresholds(before: &Value, layer: &mut Value, errors: &mut Vec<Error>) {
    let rules = layer.get_mut("rules").and_then(Value::as_object_mut).into_iter().flatten();
    for (id, rule) in rules.filter_map(|(id, rule)| Some((id, rule.as_object_mut()?))) {
        let earlier = |key: &str| before["rules"][id][key].as_f64().unwrap_or_default();
        let given = |key: &str| rule.get(key).and_then(Value::as_f64);
        let warn = given("warn").unwrap_or(earlier("warn"));
        match given("escalate") {
            Some(escalate) if escalate < warn => {
                let problem = format!("must be at least `warn`, which is {warn}, not {escalate}");
                errors.push(Error::field(&format!("rules.{id}.escalate"), &problem));
                rule.retain(|key, _| key != "warn" && key != "escalate");
            }
            // Someone who raises only `warn` wants less noise, so `escalate` keeps its distance.
            None if warn > earlier("escalate") => {
                rule.insert("escalate".into(), ((warn + earlier("escalate") - earlier("warn")) as u32).into());
            }
            _ => {}
        }
    }
}

/// Objects merge by key, and anything else replaces. The names under `tools` are the same in any letter case.
fn merge(base: &mut Value, layer: Value, any_case: bool) {
    match (base, layer) {
        (Value::Object(base), Value::Object(layer)) => {
            for (key, value) in layer {
                let same =
                    any_case.then(|| base.keys().find(|known| known.eq_ignore_ascii_case(&key)).cloned()).flatten();
                let is_tools = key == "tools";
                merge(base.entry(same.unwrap_or(key)).or_insert(Value::Null), value, is_tools);
            }
        }
        (base, layer) => *base = layer,
    }
}
