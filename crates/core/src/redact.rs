//! Reduces an event to what may be stored: no file contents, no output and no keys. It still classifies as it did.

use crate::{Body, Config, Event, sanitize};

/// A longer prompt or reply keeps its start and its end.
const MAX_TEXT: usize = 32 * 1024;

/// The event without file contents or output, and with keys masked.
pub fn event(event: Event) -> Event {
    event_under(event, &Config::default())
}

/// Like [`event`], and keeps what the config's own `tools` and `commands` need to be classified.
pub fn event_under(mut event: Event, config: &Config) -> Event {
    match &mut event.body {
        Body::Prompt { text } | Body::Reply { text, .. } => *text = sanitize::masked_ends(text, MAX_TEXT),
        Body::Tool(call) => demur_calls::redact(call, config.calls()),
        Body::Start | Body::Stop | Body::Verdict { .. } => {}
    }
    event
}
