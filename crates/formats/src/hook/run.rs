//! One hook on its way to becoming events.

use std::collections::BTreeMap;

use demur_core::{Body, Event};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::payload::Hook;
use super::tail::{GLANCE, News, Tail, Transcripts};
use crate::Format;

/// What a client's folder keeps from one hook of a session to the next, under keys of its own choosing.
pub(super) type Notes = BTreeMap<String, Value>;

/// A hook's surroundings, and the events made so far.
pub(crate) struct Run<'a> {
    pub hook: &'a mut Hook,
    pub at: i64,
    pub events: Vec<Event>,
    pub(super) files: &'a dyn Transcripts,
    pub(super) notes: Notes,
}

impl Run<'_> {
    /// Adds an event of the hook's session and agent.
    pub fn push(&mut self, body: impl Into<Option<Body>>) {
        self.events.extend(body.into().map(|body| self.hook.event(body, self.at)));
    }

    /// What an earlier hook noted under `key`.
    pub fn recall<T: DeserializeOwned + Default>(&self, key: &str) -> T {
        self.notes.get(key).and_then(|note| T::deserialize(note).ok()).unwrap_or_default()
    }

    /// Keeps something small for later hooks. `key` must not be the name of a field of the stitcher.
    pub fn note(&mut self, key: &str, value: &impl Serialize) {
        self.notes.insert(key.into(), serde_json::to_value(value).unwrap_or_default());
    }

    /// The end of the transcript that this hook names.
    pub fn glance(&self, format: Format) -> Option<News> {
        let mut tail = Tail::default();
        tail.follow(self.hook.transcript.as_deref()?);
        tail.read(format, self.files, GLANCE)
    }
}
