//! Values and errors on their way between JavaScript and Rust.

use std::fmt::Display;
use std::io;

use demur_core::{Config, Event, host};
use js_sys::Function;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A result whose error is thrown in JavaScript.
pub type Thrown<T> = Result<T, JsValue>;

pub fn thrown(message: impl Display) -> JsValue {
    js_sys::Error::new(&message.to_string()).into()
}

/// What a host's file call threw.
pub fn io_error(error: JsValue) -> io::Error {
    let text = |name| text_option(&error, name).ok().flatten();
    match text("code").as_deref() {
        Some("ENOENT" | "ENOTDIR") => io::ErrorKind::NotFound.into(),
        _ => io::Error::other(text("message").or_else(|| error.as_string()).unwrap_or_default()),
    }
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

pub fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

/// Asks a host's test of a folder. One that throws says no.
pub fn accepts(test: &Function, folder: &str) -> bool {
    test.call1(&JsValue::NULL, &folder.into()).is_ok_and(|answer| answer.is_truthy())
}
