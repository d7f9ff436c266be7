//! Values and errors on their way between JavaScript and Rust.

use std::fmt::Display;

use demur_core::{Config, Event, host};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A result whose error is thrown in JavaScript.
pub type Thrown<T> = Result<T, JsValue>;

pub fn thrown(message: impl Display) -> JsValue {
    js_sys::Error::new(&message.to_string()).into()
}

/// Plain objects and nulls, as `JSON.parse` would give.
pub fn to_js<T: Serialize + ?Sized>(value: &T) -> Thrown<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// A property of an options object, which may itself be absent.
pub fn field(options: &JsValue, name: &str) -> Thrown<JsValue> {
    if options.is_null_or_undefined() {
        return Ok(JsValue::UNDEFINED);
    }
    js_sys::Reflect::get(options, &name.into()).map_err(|_| thrown(format!("expected an object that holds `{name}`")))
}

pub fn text_option(options: &JsValue, name: &str) -> Thrown<Option<String>> {
    let value = field(options, name)?;
    if value.is_null_or_undefined() {
        return Ok(None);
    }
    value.as_string().map(Some).ok_or_else(|| thrown(format!("`{name}` must be a string")))
}

/// Like [`to_js`], for large values: one string across the boundary is far quicker than building each object through it.
pub fn parsed(value: &impl Serialize) -> Thrown<JsValue> {
    js_sys::JSON::parse(&demur_core::json::to_string(value))
}

/// A value as JSON text. A string is taken to be JSON text already.
pub fn json_text(value: &JsValue, name: &str) -> Thrown<String> {
    let written = || js_sys::JSON::stringify(value).ok()?.as_string();
    value
        .as_string()
        .or_else(written)
        .ok_or_else(|| thrown(format!("`{name}` is missing, or cannot be written as JSON")))
}

pub fn event_from(value: &JsValue) -> Thrown<Event> {
    host::event(&json_text(value, "event")?).map_err(thrown)
}

pub fn config_from(value: &JsValue) -> Thrown<Config> {
    if value.is_null_or_undefined() {
        return Ok(Config::default());
    }
    Config::parse(&json_text(value, "config")?).map_err(thrown)
}
