//! An event that waits for a later record, and so has to survive in a cursor.

use demur_core::{Body, Event, json, redact, sanitize};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The bytes of a waiting call's arguments that are stored.
const MAX_ARGUMENTS: usize = 16 << 10;

/// It is stored as a string of JSON, without file contents and with keys masked.
pub(crate) struct Waiting(pub Event);

impl Serialize for Waiting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut event = redact::event(self.0.clone());
        if let Body::Tool(call) = &mut event.body {
            let mut room = MAX_ARGUMENTS;
            for (_, text) in call.input.texts_mut() {
                text.truncate(sanitize::head(text, room).len());
                room -= text.len();
            }
        }
        serializer.serialize_str(&json::to_string(&event))
    }
}

impl<'de> Deserialize<'de> for Waiting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Event::parse(&String::deserialize(deserializer)?).map(Self).map_err(|_| de::Error::custom("not an event"))
    }
}
