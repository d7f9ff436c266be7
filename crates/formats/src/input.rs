//! A call's arguments, as the core wants them.

use demur_core::{ToolInput, json};

use crate::json::Value;

/// Reads arguments given as an object, as JSON in a string, or as a bare patch.
/// Arguments that can't be read leave the call without any: it was still made.
pub(crate) fn read(arguments: Value) -> ToolInput {
    match arguments.text() {
        Some(patch) if patch.trim_start().starts_with("*** ") => {
            ToolInput::of("command", crate::clients::codex::outline(&patch))
        }
        Some(text) => json::parse(&text).unwrap_or_default(),
        None => {
            // The record has passed the limits already, and only a lone surrogate needs the slower way.
            let text = json::decode(arguments.raw());
            json::parse_checked(&text).or_else(|_| json::parse(&text)).unwrap_or_default()
        }
    }
}
