//! A payload's fields. Keys are asked for in snake case and match in camel case too, since some clients send both.

use demur_core::{Error, Result};

use crate::json::{Members, Raw};

pub(crate) struct Fields<'a>(pub Members<'a>);

impl<'a> Fields<'a> {
    pub fn of(object: Raw<'a>) -> Self {
        Self(object.members())
    }

    pub fn get(&self, key: &str) -> Raw<'a> {
        self.0.0.iter().find(|(name, _)| same_name(name.tag(), key)).map_or(Raw::ABSENT, |(_, value)| *value)
    }

    pub fn object(&self, key: &str) -> Self {
        Self::of(self.get(key))
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).exists()
    }

    pub fn has_any(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.has(key))
    }

    /// Whether a key is spelled just so.
    pub fn spells(&self, key: &str) -> bool {
        self.0.get(key).exists()
    }

    /// Whether the field is this string.
    pub fn is(&self, key: &str, text: &str) -> bool {
        self.has(key) && self.get(key).tag() == text
    }

    /// Whether the payload names one of these events.
    pub fn is_event(&self, names: &[&str]) -> bool {
        names.iter().any(|name| same_name(name, self.get("hook_event_name").tag()))
    }

    /// A string that is not empty.
    pub fn text(&self, key: &str) -> Option<String> {
        self.get(key).string()
    }

    /// An id or a path, short enough to be kept: a string or a number.
    pub fn name(&self, key: &str) -> Option<String> {
        let value = self.get(key);
        value.name().or_else(|| Some(value.integer()?.to_string()))
    }

    /// A string, which may be empty.
    pub fn required(&self, key: &str) -> Result<String> {
        match self.get(key).json().as_bytes() {
            [b'"', ..] => Ok(self.text(key).unwrap_or_default()),
            [] => Err(Error::field(key, "is missing")),
            _ => Err(Error::field(key, "must be a string")),
        }
    }
}

/// Compares without regard to letter case or underscores.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| *byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
