//! What a finding shows for itself.

use serde::{Deserialize, Serialize};

use crate::{mask, sanitize};

/// A prompt, reply or call behind a finding. Its text and path come from the log: treat them as untrusted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Evidence {
    pub kind: EvidenceKind,
    pub turn: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// At most 200 characters, with keys and tokens masked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum EvidenceKind {
    Prompt,
    Reply,
    Call,
}

impl Evidence {
    pub(crate) const MAX_ITEMS: usize = 10;
    const MAX_CHARS: usize = 200;

    pub fn prompt(turn: u32, text: &str) -> Self {
        Self::bare(EvidenceKind::Prompt, turn).with_text(text)
    }

    pub fn reply(turn: u32, text: &str) -> Self {
        Self::bare(EvidenceKind::Reply, turn).with_text(text)
    }

    pub fn call(turn: u32, call: u32, tool: &str, path: Option<&str>) -> Self {
        let (tool, path) = (Some(Self::quote(tool)), path.map(Self::quote));
        Self { call: Some(call), tool, path, ..Self::bare(EvidenceKind::Call, turn) }
    }

    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        Self { text: Some(Self::quote(text)), ..self }
    }

    fn bare(kind: EvidenceKind, turn: u32) -> Self {
        Self { kind, turn, call: None, tool: None, path: None, text: None }
    }

    fn quote(text: &str) -> String {
        sanitize::excerpt(text, Self::MAX_CHARS)
    }
}

/// The start of something said in a turn, kept in state for later evidence.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Quote(u32, String);

impl Quote {
    pub const BYTES: usize = 200;

    pub fn of(turn: u32, text: &str) -> Self {
        Self::within(Self::BYTES, turn, text)
    }

    pub fn within(bytes: usize, turn: u32, text: &str) -> Self {
        Self(turn, sanitize::stored(&mask::head(text.trim_start(), 2 * bytes), bytes))
    }

    pub fn shortened(&self, bytes: usize) -> Self {
        Self(self.0, sanitize::stored(&self.1, bytes))
    }

    pub fn text(&self) -> &str {
        &self.1
    }

    pub fn as_prompt(&self) -> Evidence {
        Evidence::prompt(self.0, &self.1)
    }

    pub fn as_reply(&self) -> Evidence {
        Evidence::reply(self.0, &self.1)
    }
}
