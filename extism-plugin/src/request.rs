//! What the exports other than `observe` take. Unknown fields are ignored.
//!
//! Events and configs stay as text, for the core to read with its own limits and errors.

use std::rc::Rc;

use demur_core::{Config, Error, Result, json};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::manifest;

#[derive(Deserialize)]
pub struct Step {
    pub state: Option<String>,
    pub event: Box<RawValue>,
    pub config: GivenConfig,
}

#[derive(Deserialize)]
pub struct StepBatch {
    pub state: Option<String>,
    pub events: Vec<Box<RawValue>>,
    pub config: GivenConfig,
}

#[derive(Deserialize)]
pub struct Forget {
    pub session: String,
}

/// For `briefing` and `reviewers`.
#[derive(Deserialize)]
pub struct Texts {
    pub config: GivenConfig,
}

/// A request's own config, if it has one: an object, or JSON text.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct GivenConfig(Option<Box<RawValue>>);

impl GivenConfig {
    /// It stands in place of the manifest's config, and the two are not merged.
    pub fn resolve(&self) -> Result<Rc<Config>> {
        match self.0.as_deref().map(RawValue::get) {
            None => manifest::config(),
            Some(text) if text.starts_with('"') => manifest::parse_config(&json::parse::<String>(text)?),
            Some(text) => manifest::parse_config(text),
        }
    }
}

/// Empty input is a request with no fields. Its size has no limit, since a batch may hold any number of events.
pub fn parse<T: DeserializeOwned>(input: &[u8]) -> Result<T> {
    let request = match String::from_utf8_lossy(input).trim_start_matches('\u{feff}').trim() {
        "" | "null" => json::parse("{}"),
        object if object.starts_with('{') => json::parse_any_size(object),
        // Derived code would read the fields from an array too.
        _ => Err(Error::new("must be a JSON object")),
    };
    request.map_err(|error| error.within("input"))
}
