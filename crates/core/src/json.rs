//! JSON as people and programs really write it, within stated limits.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

use crate::{Error, Result};

/// The longest line or payload that is read.
pub const MAX_BYTES: usize = 64 << 20;

/// Text from bytes: UTF-16 if a byte-order mark says so, and otherwise UTF-8. Invalid sequences become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads one JSON value. An error names the field at fault.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    if text.len() > MAX_BYTES {
        return Err(Error::new("longer than the limit of 64 MiB"));
    }
    parse_any_size(text)
}

/// Like [`parse`], for input that may hold any number of events.
pub fn parse_any_size<T: DeserializeOwned>(text: &str) -> Result<T> {
    let text = mend(text.trim_start_matches('\u{feff}'));
    let mut reader = serde_json::Deserializer::from_str(&text);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| Error::from_json(error.path().to_string().trim_start_matches('.'), error.inner()))?;
    reader.end().map_err(|error| Error::from_json("", &error))?;
    Ok(value)
}

/// Replaces each escaped lone surrogate with U+FFFD. JavaScript writes one when it cuts a string inside an emoji.
pub fn mend(text: &str) -> Cow<'_, str> {
    let surrogate = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok().filter(|unit| (0xd800..0xe000).contains(unit))
    };
    let is_escaped = |at: usize| text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
    let (mut mended, mut pair_end) = (Cow::Borrowed(text), 0);
    for at in memchr::memmem::find_iter(text.as_bytes(), b"\\u") {
        match surrogate(at).filter(|_| at >= pair_end && !is_escaped(at)) {
            Some(..0xdc00) if matches!(surrogate(at + 6), Some(0xdc00..)) => pair_end = at + 12,
            Some(_) => mended.to_mut().replace_range(at + 2..at + 6, "fffd"),
            None => {}
        }
    }
    mended
}

/// Compact JSON for one of demur's own types, none of which can fail to serialise.
pub fn to_string<T: serde::Serialize + ?Sized>(value: &T) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_windows_saves() {
        let wide = |unit: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        let text = "\u{feff}{\"é\"}";
        for bytes in [text.into(), wide(u16::to_le_bytes, text), wide(u16::to_be_bytes, text)] {
            assert_eq!(decode(&bytes), "{\"é\"}");
        }
        assert_eq!(decode(b"a\xffb"), "a\u{fffd}b");
    }

    #[test]
    fn mends_lone_surrogates_only() {
        let text: String = parse(r#""\ud83d \ud83d\ude00 \ude00 \\ud83d""#).unwrap();
        assert_eq!(text, "\u{fffd} 😀 \u{fffd} \\ud83d");
    }
}
