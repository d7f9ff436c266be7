//! Prints what `./x gen` makes its files from: the schemas of the Rust types, and the rules' own pages.

use demur_core::host::{ReviewerInfo, Stepped, SteppedBatch};
use demur_core::rules::{self, RuleInfo};
use demur_core::{Config, EVENT_VERSION, Event, Outcome};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

fn main() {
    let reference = json!({
        "schemas": {
            "event": event_schema(),
            "outcome": outputs().into_root_schema_for::<Outcome>(),
            "config": config_schema(),
        },
        "outputs": output_types(),
        "rules": rules::ALL,
    });
    println!("{reference}");
}

fn input<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

fn outputs() -> SchemaGenerator {
    SchemaSettings::draft07().for_serialize().into_generator()
}

/// Every type that a host is given, by name.
fn output_types() -> Value {
    let mut generator = outputs();
    generator.subschema_for::<Stepped>();
    generator.subschema_for::<SteppedBatch>();
    generator.subschema_for::<ReviewerInfo>();
    generator.subschema_for::<RuleInfo>();
    generator.subschema_for::<Config>();
    generator.subschema_for::<demur_formats::Batch>();
    generator.subschema_for::<demur_formats::Head>();
    generator.subschema_for::<demur_formats::Spec>();
    generator.subschema_for::<demur_sessions::Explanation>();
    generator.subschema_for::<demur_formats::install::ClientPlan>();
    generator.subschema_for::<demur_formats::install::ClientStatus>();
    generator.subschema_for::<demur_sessions::ExportedLog>();
    generator.subschema_for::<demur_sessions::LogIdentity>();
    generator.subschema_for::<demur_sessions::Problem>();
    generator.subschema_for::<demur_sessions::Question>();
    generator.subschema_for::<demur_sessions::Timeline>();
    generator.subschema_for::<demur_sessions::Totals>();
    generator.take_definitions(true).into()
}

fn event_schema() -> Value {
    let mut schema = input::<Event>();
    schema["properties"]["v"] = json!({ "description": "The format version.", "const": EVENT_VERSION });
    schema
}

fn config_schema() -> Value {
    let mut schema = input::<Config>();
    annotate(&mut schema, &json!(Config::default()));
    for rule in rules::ALL {
        schema["properties"]["rules"]["properties"][rule.id]["description"] = format!("{}.", rule.summary).into();
    }
    schema["properties"]["$schema"] = json!({ "type": "string" });
    schema
}

/// Makes every key optional, and gives each leaf its default.
fn annotate(schema: &mut Value, default: &Value) {
    let Some(object) = schema.as_object_mut() else { return };
    object.remove("required");
    object.remove("default");
    match object.get_mut("properties").and_then(Value::as_object_mut) {
        Some(properties) => properties.iter_mut().for_each(|(key, schema)| annotate(schema, &default[key])),
        None => drop(object.insert("default".into(), default.clone())),
    }
}
