//! A bounded memory of the events already given, so that history that is read again is not counted again.

use demur_core::{Body, Event};
use serde::{Deserialize, Serialize};

/// Between one and two times this many events are remembered one by one. Older ones are known by their time.
const HALF: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Seen {
    /// The first event's session and fingerprint.
    session: String,
    origin: u64,
    keys: Vec<u64>,
    /// The events that have left `keys` lie from `first_at` to `dropped_at`.
    first_at: Option<i64>,
    dropped_at: Option<i64>,
    /// The time of the newest of the keys that leave next.
    half_at: Option<i64>,
}

impl Seen {
    /// Whether a log that opens with `first` holds the same conversation.
    pub fn shares_history(&self, first: &Event) -> bool {
        self.is_session(&first.session) || self.origin == fingerprint(first)
    }

    pub fn is_session(&self, session: &str) -> bool {
        self.session == session
    }

    pub fn has_key(&self, key: u64) -> bool {
        self.keys.contains(&key)
    }

    /// Whether the event was given before. Nothing can tell for one with neither an id nor a time.
    pub fn covers(&self, event: &Event) -> bool {
        let dropped = event.at.is_some() && (self.first_at..=self.dropped_at).contains(&event.at);
        dropped || (event.id.is_some() || event.at.is_some()) && self.has_key(key(event))
    }

    pub fn add(&mut self, event: &Event, key: u64) {
        if self.keys.is_empty() {
            (self.session, self.origin) = (event.session.clone(), fingerprint(event));
        }
        self.first_at = self.first_at.or(event.at);
        self.keys.push(key);
        if self.keys.len() >= 2 * HALF {
            self.keys.drain(..HALF);
            self.dropped_at = self.half_at;
        }
        if self.keys.len() == HALF {
            self.half_at = event.at;
        }
    }
}

/// Equal for two records of the same event in one log.
pub(super) fn key(event: &Event) -> u64 {
    match &event.id {
        Some(id) => hash(&[content(event).0, id.as_bytes()]),
        None => fingerprint(event),
    }
}

/// Equal for an event and its copy in another log, even if the copy has been given another session.
pub fn fingerprint(event: &Event) -> u64 {
    let (kind, text) = content(event);
    let id = event.id.as_deref().unwrap_or_default();
    hash(&[kind, id.as_bytes(), &event.at.unwrap_or(0).to_le_bytes(), &text[..text.len().min(64)]])
}

fn content(event: &Event) -> (&[u8], &[u8]) {
    match &event.body {
        Body::Start => (b"start", b""),
        Body::Prompt { text } => (b"prompt", text.as_bytes()),
        Body::Reply { text, .. } => (b"reply", text.as_bytes()),
        Body::Tool(call) => (b"tool", call.name.as_bytes()),
        Body::Stop => (b"stop", b""),
    }
}

/// 48 bits are plenty, and keep cursors short.
pub(crate) fn hash(parts: &[&[u8]]) -> u64 {
    demur_core::digest(parts) >> 16
}
