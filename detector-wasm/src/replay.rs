//! One session whose events the host holds in memory.

use demur_core::Event;
use demur_sessions::{Explanation, Timeline};
use wasm_bindgen::prelude::*;

use crate::convert::{Thrown, config_from, event_from, field, parsed, thrown};

/// The timeline of one session's events. With `advised`, it says that the agent heard the advice.
#[wasm_bindgen(unchecked_return_type = "Timeline")]
pub fn replay(
    #[wasm_bindgen(unchecked_param_type = "readonly Event[]")] events: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "{ config?: Config; advised?: boolean }")] options: &JsValue,
) -> Thrown<JsValue> {
    let config = config_from(&field(options, "config")?)?;
    parsed(&Timeline::of(events_from(events)?, &config, field(options, "advised")?.is_truthy()))
}

/// How one turn of a session's events was read. Throws if there is no such turn.
#[wasm_bindgen(unchecked_return_type = "Explanation")]
pub fn explain(
    #[wasm_bindgen(unchecked_param_type = "readonly Event[]")] events: &JsValue,
    turn: u32,
    #[wasm_bindgen(unchecked_optional_param_type = "{ config?: Config }")] options: &JsValue,
) -> Thrown<JsValue> {
    parsed(&Explanation::of(events_from(events)?, &config_from(&field(options, "config")?)?, turn).map_err(thrown)?)
}

fn events_from(events: &JsValue) -> Thrown<Vec<Event>> {
    let events: &js_sys::Array = events.dyn_ref().ok_or_else(|| thrown("`events` must be an array"))?;
    events.iter().map(|event| event_from(&event)).collect()
}
