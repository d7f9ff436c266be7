//! Brings state that an earlier release stored into the current shape.

use serde_json::{Value, json};

/// Version 1 kept the rules' states among what was observed, and had one `judged` flag for two rules.
pub(super) fn from_version_1(old: &Value) -> Value {
    let conversation = &old["conversation"];
    let (position, judged) = (&conversation["position"], &conversation["turn"]["judged"]);
    let mut turn = conversation["turn"].as_object().cloned().unwrap_or_default();
    turn.insert("held".into(), position["held"].clone());
    if let Some(point) = turn.get_mut("point").and_then(Value::as_object_mut) {
        let point_of = |key: &str| &conversation["turn"]["point"][key];
        point.insert("pushback".into(), json!({"percent": point_of("claim"), "failure": false}));
        point.insert("bare".into(), matches!(point_of("tone").as_str(), Some("disputes" | "doubts")).into());
    }
    // "Got it" was a stance of its own.
    turn.retain(|key, answer| key != "answer" || answer["stance"] != "acknowledges");

    let mut main = agent(&old["main"]);
    main["rules"]["unverified-agreement"] = json!({"raised": (*judged == true).then_some("warn")});
    main["rules"]["unverified-reversal"] = json!({"judged": judged, "flipped": position["flipped"]});
    main["rules"]["agreement-streak"] = conversation["streak"].clone();
    main["rules"]["unverified-success"] = success(&old["untested"]);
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

/// Version 1 knew only that some run had passed since the edit, and whether the last one failed.
fn success(old: &Value) -> Value {
    let mut runs = json!({});
    if old["passed"] == true {
        for kind in ["test", "build", "types", "lint", "ci", "other"] {
            runs[kind] = json!({"result": "unknown"});
        }
    }
    if old["failed"].is_object() && (old["tests_failed"] == true || old["passed"] != true) {
        let kind = if old["tests_failed"] == true { "test" } else { "other" };
        runs[kind] = json!({"result": "failed", "run": old["failed"]});
    }
    let claim = old["claim"].is_array().then(|| json!([[old["claim"][0]], old["claim"][1]]));
    let told = old["raised"].as_str().map(|level| if level == "note" { ["done"] } else { ["checks-pass"] });
    json!({"edit": old["edit"], "age": old["age"], "runs": runs, "claim": claim, "told": told, "standing": told})
}

fn agent(counters: &Value) -> Value {
    let mut activity = counters.as_object().cloned().unwrap_or_default();
    // Version 1 did not record this, and an agent that has made a call has very likely looked.
    activity.insert("has_looked".into(), counters["call"].as_u64().is_some_and(|calls| calls > 0).into());
    json!({
        "activity": activity,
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
