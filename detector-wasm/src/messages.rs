//! The events in a conversation that a host holds as its model's messages.

use demur_core::Event;
use demur_formats::{Batch, Format, LogReader};
use wasm_bindgen::prelude::*;

use crate::convert::{Thrown, json_text, parsed, text_option, thrown};

/// The events in OpenAI- or Anthropic-style messages: an array, or a request that has one.
/// A last reply that makes no call ends the turn. Throws if a message cannot be read.
#[wasm_bindgen(js_name = fromMessages, unchecked_return_type = "Event[]")]
pub fn from_messages(
    #[wasm_bindgen(
        unchecked_param_type = "readonly object[] | { messages: readonly object[] } | { input: readonly object[] }"
    )]
    messages: &JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "{ session?: string }")] options: &JsValue,
) -> Thrown<JsValue> {
    if !messages.is_object() {
        return Err(thrown("`messages` must be an array, or an object that has one under `messages`"));
    }
    let (session, mut text) = (text_option(options, "session")?, json_text(messages, "messages")?);
    if messages.is_array() {
        text = format!(r#"{{"messages":{text}}}"#);
    }
    let (mut reader, mut batch) = (LogReader::of(Format::Messages), Batch::default());
    reader.push(text.as_bytes(), &mut batch);
    reader.finish(&mut batch).map_err(thrown)?;
    if let Some(problem) = batch.problems.first() {
        return Err(thrown(&problem.message));
    }
    let events = batch.entries.into_iter().map(|entry| entry.event);
    parsed(&events.map(|it| Event { session: session.clone().unwrap_or(it.session), ..it }).collect::<Vec<_>>())
}
