//! The JavaScript binding. Input crosses as JSON text, so that the core's own readers name any bad field.

mod clients;
mod convert;
mod detector;
mod history;
mod messages;
mod past;
mod project;
mod reader;
mod replay;
mod sessions;
mod verdicts;

use demur_core::{Config, Layer, Notice, host};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use convert::{Thrown, config_from, field, json_text, thrown, to_js};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = concat!(include_str!("../types/generated.d.ts"), include_str!("../types/host.d.ts"));

/// One step, for a host that stores the state itself.
#[wasm_bindgen(unchecked_return_type = "Stepped")]
pub fn step(#[wasm_bindgen(unchecked_param_type = "StepInput")] input: &JsValue) -> Thrown<JsValue> {
    let config = config_from(&field(input, "config")?)?;
    let event = convert::event_from(&field(input, "event")?)?;
    to_js(&host::step(&config, saved_state(input)?.as_deref(), &event).map_err(thrown)?)
}

/// `step` for several events of one session. One bad event fails them all.
#[wasm_bindgen(js_name = stepBatch, unchecked_return_type = "SteppedBatch")]
pub fn step_batch(#[wasm_bindgen(unchecked_param_type = "StepBatchInput")] input: &JsValue) -> Thrown<JsValue> {
    let config = config_from(&field(input, "config")?)?;
    let events: js_sys::Array = field(input, "events")?.dyn_into().map_err(|_| thrown("`events` must be an array"))?;
    let texts = events.iter().map(|event| json_text(&event, "events")).collect::<Thrown<Vec<_>>>()?;
    let texts = convert::borrowed(&texts);
    to_js(&host::step_batch(&config, saved_state(input)?.as_deref(), &texts).map_err(thrown)?)
}

fn saved_state(input: &JsValue) -> Thrown<Option<String>> {
    let state = field(input, "state")?;
    if state.is_null_or_undefined() {
        return Ok(None);
    }
    state.as_string().map(Some).ok_or_else(|| thrown("`state` must be a string or null"))
}

/// Merges config files, later over earlier. A bad key is skipped with a notice, and the other keys are kept.
#[wasm_bindgen(js_name = resolveConfig, unchecked_return_type = "{ config: ResolvedConfig; notices: Notice[] }")]
pub fn resolve_config(#[wasm_bindgen(unchecked_param_type = "ConfigLayer[]")] layers: &JsValue) -> Thrown<JsValue> {
    #[derive(Deserialize)]
    struct Given {
        source: String,
        text: String,
        #[serde(default)]
        trusted: bool,
        #[serde(default)]
        subagents: Vec<String>,
    }
    #[derive(Serialize)]
    struct Merged {
        config: Config,
        notices: Vec<Notice>,
    }
    let given: Vec<Given> = demur_core::json::parse(&json_text(layers, "layers")?).map_err(thrown)?;
    let layers: Vec<_> = given
        .iter()
        .map(|it| Layer { source: &it.source, text: &it.text, trusted: it.trusted, subagents: &it.subagents })
        .collect();
    let (config, notices) = Config::layered(&layers);
    to_js(&Merged { config, notices })
}

/// A file's bytes as text, by their byte-order mark, as every part of demur reads them.
#[wasm_bindgen(js_name = fileText)]
pub fn file_text(bytes: &[u8]) -> String {
    demur_core::json::decode(bytes).into_owned()
}

/// The event without file contents, and with keys and tokens masked: fit to store or to show.
#[wasm_bindgen(unchecked_return_type = "Event")]
pub fn redact(#[wasm_bindgen(unchecked_param_type = "Event")] event: &JsValue) -> Thrown<JsValue> {
    let event = demur_core::redact::event(convert::event_from(event)?);
    js_sys::JSON::parse(&demur_core::json::to_string(&event))
}

/// The working rules to give an agent when it starts.
#[wasm_bindgen]
pub fn briefing(#[wasm_bindgen(unchecked_optional_param_type = "Config")] config: &JsValue) -> Thrown<String> {
    Ok(demur_core::briefing::text(&config_from(config)?))
}

/// The two reviewers, with their instructions.
#[wasm_bindgen(unchecked_return_type = "ReviewerInfo[]")]
pub fn reviewers(#[wasm_bindgen(unchecked_optional_param_type = "Config")] config: &JsValue) -> Thrown<JsValue> {
    to_js(&host::reviewers(&config_from(config)?)[..])
}

/// Every rule's manual page.
#[wasm_bindgen(unchecked_return_type = "RuleInfo[]")]
pub fn rules() -> Thrown<JsValue> {
    to_js(&demur_core::rules::ALL[..])
}

/// The version of this release.
#[wasm_bindgen]
pub fn version() -> String {
    demur_core::VERSION.into()
}
