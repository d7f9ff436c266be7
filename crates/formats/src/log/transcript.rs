//! What a client's folder supplies to have its logs read.

use serde::Deserialize;

use super::conversation::Conversation;
use crate::json::Members;

/// Says what each record of one client's log means. Its fields are stored in the cursor.
pub(crate) trait Transcript {
    /// Whether a record is this client's. It is asked until some client says so.
    fn recognises(&self, record: &Members) -> bool;

    /// Parses the record, and reports what it holds to `log`.
    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault>;

    /// The reader has jumped ahead, past any history that the log opened with.
    fn leave_history(&mut self) {}

    /// If not, a reply that nothing follows for a moment is taken for the end of a turn.
    fn marks_turn_ends(&self) -> bool {
        true
    }
}

/// For a client whose logs are not read, or have another client's format.
#[derive(Default, serde::Serialize, Deserialize)]
pub(crate) struct NoTranscript {}

impl Transcript for NoTranscript {
    fn recognises(&self, _: &Members) -> bool {
        false
    }

    fn read(&mut self, record: &mut Record, _: &mut Conversation) -> Result<(), Fault> {
        record.parse::<Members>()?;
        Err(Fault::Meaning("this client has no log format of its own".into()))
    }
}

/// Text that starts with a JSON object. Where the object ends is known once it has been parsed.
pub(crate) struct Record<'a> {
    text: &'a str,
    length: usize,
}

pub(crate) enum Fault {
    Json(serde_json::Error),
    /// The record is JSON, but not what its type promises.
    Meaning(String),
}

impl<'a> Record<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, length: text.len() }
    }

    pub fn parse<T: Deserialize<'a>>(&mut self) -> Result<T, Fault> {
        let mut values = serde_json::Deserializer::from_str(self.json()).into_iter();
        let value = values.next().unwrap_or_else(|| serde_json::from_str("")).map_err(Fault::Json)?;
        self.length = values.byte_offset();
        Ok(value)
    }

    /// The object's text, after [`parse`](Self::parse).
    pub fn json(&self) -> &'a str {
        &self.text[..self.length]
    }
}
