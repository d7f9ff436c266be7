//! Brings state that an earlier release stored into today's shape.

use serde_json::{Value, json};

/// Version 1 kept the rules' states among what was observed, and had one `judged` flag for two rules.
pub(super) fn from_version_1(old: &Value) -> Value {
    let conversation = &old["conversation"];
    let (position, judged) = (&conversation["position"], &conversation["turn"]["judged"]);
    let mut turn = conversation["turn"].as_object().cloned().unwrap_or_default();
    turn.insert("held".into(), position["held"].clone());

    let mut main = agent(&old["main"]);
    main["rules"]["unverified-agreement"] = json!({"judged": judged});
    main["rules"]["unverified-reversal"] = json!({"judged": judged, "flipped": position["flipped"]});
    main["rules"]["agreement-streak"] = conversation["streak"].clone();
    main["rules"]["unverified-success"] = old["untested"].clone();
    let subagents = old["subagents"].as_array().into_iter().flatten().map(|pair| json!([pair[0], agent(&pair[1])]));

    let mut new = old.clone();
    new["v"] = 2.into();
    new["main"] = main;
    new["subagents"] = subagents.collect();
    new["observer"] = json!({
        "cwd": old["cwd"],
        "files": old["files"],
        "conversation": {
            "number": old["turn"],
            "open": old["turn_open"],
            "turn": turn,
            "last_words": position["latest"],
            "gave_way": position["flipped"],
            "unchecked": conversation["unchecked"],
        },
    });
    drop_absent(&mut new);
    new
}

fn agent(counters: &Value) -> Value {
    json!({
        "activity": counters,
        "rules": {
            "quick-edit-streak": counters["quick"],
            "compliance-run": counters["run"],
            "modification-ratio": counters["ratio"],
        },
    })
}

/// A field that version 1 left out has become null above. Leaving it out again gives it its default.
fn drop_absent(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_absent);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_absent),
        _ => {}
    }
}
