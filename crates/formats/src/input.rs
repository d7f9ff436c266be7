//! A call's arguments, as the core wants them.

use demur_calls::patch_outline;
use demur_core::{ToolInput, json};

use crate::json::Raw;

/// Reads arguments given as an object, as JSON in a string, or as a bare patch.
/// Arguments that can't be read leave the call without any: it was still made.
pub(crate) fn read(arguments: Raw) -> ToolInput {
    match arguments.text() {
        Some(patch) if patch.trim_start().starts_with("*** ") => ToolInput::of("command", patch_outline(&patch)),
        Some(text) => serde_json::from_str(&json::mend(&text)).unwrap_or_default(),
        None => serde_json::from_str(arguments.json()).unwrap_or_default(),
    }
}
