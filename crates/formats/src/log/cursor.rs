//! A reader's whole state as a string, for a host to store.

use demur_core::{Body, Event, json, redact, sanitize};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::anchor::{Anchor, Mark};
use super::format::Interpreter;
use super::lines::{Lines, Place};
use super::{LogError, LogReader};

const PREFIX: &str = "demur-cursor/";
const VERSION: &str = "1";
/// The bytes of a waiting call's arguments that are stored.
const MAX_ARGUMENTS: usize = 16 << 10;

#[derive(Serialize, Deserialize)]
struct Cursor<I> {
    place: Place,
    anchor: Mark,
    in_array: bool,
    interpreter: I,
}

impl LogReader {
    /// Opaque, versioned and bounded. It holds no file contents, and keys in it are masked.
    pub fn cursor(&self) -> String {
        let cursor = Cursor {
            place: self.place(),
            anchor: self.lines.anchor.mark(),
            in_array: self.records.in_array,
            interpreter: &self.interpreter,
        };
        format!("{PREFIX}{VERSION} {}", json::to_plain_string(&cursor))
    }

    /// Goes on from a cursor. Push the log's bytes from [`offset`](Self::offset).
    pub fn resume(cursor: &str) -> Result<Self, LogError> {
        let damaged = || LogError("cursor: damaged, or not a demur cursor".into());
        let (version, body) = cursor.strip_prefix(PREFIX).and_then(|rest| rest.split_once(' ')).ok_or_else(damaged)?;
        if version != VERSION {
            return Err(LogError("cursor: written by another version of demur".into()));
        }
        let cursor: Cursor<Interpreter> = json::from_plain_str(body).map_err(|_| damaged())?;
        if !cursor.place.is_plausible() || cursor.anchor.range().end > i64::MAX as u64 {
            return Err(damaged());
        }
        let lines = Lines::at(cursor.place, Anchor::at(cursor.anchor));
        let mut reader = Self { lines, interpreter: cursor.interpreter, ..Self::default() };
        reader.records.in_array = cursor.in_array;
        Ok(reader)
    }
}

/// An event that waits for a later record, and so has to survive in a cursor. There it is a string of JSON.
pub(super) struct Waiting(pub Event);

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
