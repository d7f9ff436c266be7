//! A payload's fields. Keys are asked for in snake case and match in camel case too, since some clients send both.

use demur_core::{Error, Result};

use crate::json::Value;
use crate::log;

#[derive(Clone, Copy)]
pub(crate) struct Fields<'a>(pub Value<'a>);

impl<'a> Fields<'a> {
    pub fn get(self, key: &str) -> Value<'a> {
        let found = self.0.members().find(|(name, _)| same_name(name.tag(), key));
        found.map_or(Value::ABSENT, |(_, value)| value)
    }

    pub fn object(self, key: &str) -> Self {
        Self(self.get(key))
    }

    pub fn has(self, key: &str) -> bool {
        self.get(key).exists()
    }

    pub fn has_any(self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.has(key))
    }

    /// Whether a key is spelled just so.
    pub fn spells(self, key: &str) -> bool {
        self.0.get(key).exists()
    }

    /// Whether the field is this string.
    pub fn is(self, key: &str, text: &str) -> bool {
        self.has(key) && self.get(key).tag() == text.as_bytes()
    }

    /// A string that is not empty.
    pub fn text(self, key: &str) -> Option<String> {
        self.get(key).string()
    }

    /// An id or a path, short enough to be kept: a string or a number.
    pub fn name(self, key: &str) -> Option<String> {
        log::name(self.get(key)).or_else(|| Some(self.get(key).integer()?.to_string()))
    }

    /// A string, which may be empty.
    pub fn required(self, key: &str) -> Result<String> {
        match self.get(key).raw() {
            [b'"', ..] => Ok(self.text(key).unwrap_or_default()),
            [] => Err(Error::field(key, "is missing")),
            _ => Err(Error::field(key, "must be a string")),
        }
    }
}

/// Compares without regard to letter case or underscores.
pub(crate) fn same_name(a: impl AsRef<[u8]>, b: &str) -> bool {
    fn letters(name: &[u8]) -> impl Iterator<Item = u8> {
        name.iter().filter(|byte| **byte != b'_').map(u8::to_ascii_lowercase)
    }
    letters(a.as_ref()).eq(letters(b.as_bytes()))
}
