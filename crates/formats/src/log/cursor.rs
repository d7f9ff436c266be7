//! A reader's whole state as a string, for a host to store.

use demur_core::json;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::anchor::{Anchor, Mark};
use super::entry::LogError;
use super::interpreter::Interpreter;
use super::lines::{Lines, Place};
use super::reader::LogReader;
use crate::Format;

const PREFIX: &str = "demur-cursor/";
const VERSION: &str = "2";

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
        format!("{PREFIX}{VERSION} {}", json::to_string(&cursor))
    }

    /// Goes on from a cursor. Push the log's bytes from [`offset`](Self::offset).
    pub fn resume(cursor: &str) -> Result<Self, LogError> {
        let damaged = || LogError("cursor: damaged, or not a demur cursor".into());
        let (version, body) = cursor.strip_prefix(PREFIX).and_then(|rest| rest.split_once(' ')).ok_or_else(damaged)?;
        let cursor = match version {
            VERSION => serde_json::from_str(body).ok(),
            "1" => migrate(body),
            _ => return Err(LogError("cursor: written by another version of demur".into())),
        };
        let cursor: Cursor<Interpreter> = cursor.ok_or_else(damaged)?;
        if !cursor.place.is_plausible() || cursor.anchor.range().end > i64::MAX as u64 {
            return Err(damaged());
        }
        let lines = Lines::at(cursor.place, Anchor::at(cursor.anchor));
        let mut reader = Self { lines, interpreter: cursor.interpreter, ..Self::default() };
        reader.records.in_array = cursor.in_array;
        Ok(reader)
    }
}

/// Version 1 kept every client's parser state, each under the format's name, and the log's path beside them.
fn migrate(body: &str) -> Option<Cursor<Interpreter>> {
    let mut cursor: Value = serde_json::from_str(body).ok()?;
    let interpreter = cursor.get_mut("interpreter")?.as_object_mut()?;
    let path = interpreter.remove("name")?;
    let log = interpreter.get_mut("log")?.as_object_mut()?;
    log.insert("path".into(), path);
    if let Some(format) = Option::<Format>::deserialize(&log.get("head")?["format"]).ok()? {
        let state = interpreter.remove(format.name()).unwrap_or_else(|| json!({}));
        interpreter.insert("parser".into(), json!({ format.name(): state }));
    }
    serde_json::from_value(cursor).ok()
}
