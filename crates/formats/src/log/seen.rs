//! A bounded memory of the events already given, so that history that is read again is not counted again.

use demur_core::{Body, Event};
use serde::{Deserialize, Serialize};

/// Between one and two times this many events are remembered one by one. Older ones are known by their time,
/// or else by their position.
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
    /// The latest time among the keys that leave next.
    half_at: Option<i64>,
    /// The position after all the events, after those that leave `keys` next, and after those that have left.
    /// Stops take no position, because clients and readers add and drop them.
    #[serde(skip_serializing_if = "is_zero")]
    position: u64,
    #[serde(skip_serializing_if = "is_zero")]
    half: u64,
    #[serde(skip_serializing_if = "is_zero")]
    dropped: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_at: Option<i64>,
}

impl Seen {
    /// Whether a log that opens with `first` holds the same conversation.
    pub fn shares_history(&self, first: &Event) -> bool {
        self.is_session(&first.session) || self.origin == fingerprint(first)
    }

    /// Whether this has all that `older` has.
    pub fn goes_on_from(&self, older: &Seen) -> bool {
        self.origin == older.origin && older.keys.iter().all(|key| self.has_key(*key))
    }

    pub fn is_session(&self, session: &str) -> bool {
        self.session == session
    }

    pub fn has_key(&self, key: u64) -> bool {
        self.keys.contains(&key)
    }

    /// Whether an event was given before, where `again` has had the events that precede it this time.
    pub fn covers(&self, event: &Event, key: u64, again: &Seen) -> bool {
        let is_early = again.position < if event.body == Body::Stop { self.position } else { self.dropped };
        let has_left = match event.at {
            None => is_early && self.origin == if again.keys.is_empty() { fingerprint(event) } else { again.origin },
            // Some logs give a whole turn one time.
            at if at == self.dropped_at => is_early || self.dropped == 0,
            at => (self.first_at..self.dropped_at).contains(&at),
        };
        has_left || self.has_key(key)
    }

    /// Equal for two records of the next event. One with neither an id nor a time is known by its position.
    pub fn key(&self, event: &Event) -> u64 {
        match (&event.id, event.at) {
            (Some(id), _) => hash(&[content(event).0, id.as_bytes()]),
            (None, Some(_)) => fingerprint(event),
            (None, None) => hash(&[&fingerprint(event).to_le_bytes(), &self.position.to_le_bytes()]),
        }
    }

    pub fn add(&mut self, event: &Event, key: u64) {
        if self.keys.is_empty() {
            (self.session, self.origin) = (event.session.clone(), fingerprint(event));
        }
        self.first_at = self.first_at.or(event.at);
        self.last_at = event.at.or(self.last_at);
        self.position = self.position.saturating_add((event.body != Body::Stop).into());
        self.keys.push(key);
        if self.keys.len() >= 2 * HALF {
            self.keys.drain(..HALF);
            (self.dropped, self.dropped_at) = (self.half, self.half_at);
        }
        if self.keys.len() == HALF {
            (self.half, self.half_at) = (self.position, self.last_at);
        }
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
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
        Body::Verdict { finding, verdict } => (if verdict.right { b"right" } else { b"wrong" }, finding.as_bytes()),
    }
}

/// 48 bits are plenty, and keep cursors short.
pub(crate) fn hash(parts: &[&[u8]]) -> u64 {
    demur_core::digest(parts) >> 16
}
