//! JSON as people and programs really write it, within stated limits.

mod reader;
mod writer;

use std::borrow::Cow;

pub use reader::{Damaged, read as from_plain_str};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
pub use writer::to_plain_string;

use crate::{Error, Result};

/// The longest line or payload that is read.
pub const MAX_BYTES: usize = 64 << 20;
/// The deepest nesting of arrays and objects that is read.
pub const MAX_DEPTH: usize = 128;

/// Text from bytes in UTF-8 or UTF-16, without its byte-order mark. Invalid sequences become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] | rest @ [1..0x80, 0, 1..0x80, 0, ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, 1..0x80, 0, 1..0x80, ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => String::from_utf8_lossy(rest),
        },
    }
}

/// Reads one JSON value, after checking the limits and mending lone surrogates.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    check_limits(text)?;
    parse_checked(&mend(text))
}

/// Reads one JSON value that may borrow from `text`, which has passed [`check_limits`].
pub fn parse_checked<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    let mut reader = serde_json::Deserializer::from_str(text.trim_start_matches('\u{feff}'));
    // serde_json's own limit stops one level short of ours.
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value)).map_err(|error| describe(&error))
}

fn describe(error: &serde_json::Error) -> Error {
    Error::new(if error.is_data() { error.to_string() } else { format!("not valid JSON: {error}") })
}

/// Refuses text that is longer than [`MAX_BYTES`] or nested deeper than [`MAX_DEPTH`].
pub fn check_limits(text: &str) -> Result<()> {
    if text.len() > MAX_BYTES {
        return Err(Error::new("longer than the limit of 64 MiB"));
    }
    let (bytes, mut at, mut depth) = (text.as_bytes(), 0, 0_usize);
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'"' => at = string_end(bytes, at),
            b'[' | b'{' if depth == MAX_DEPTH => return Err(Error::new("nested deeper than the limit of 128 levels")),
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// The index after the closing quote of the string whose content starts at `start`.
fn string_end(bytes: &[u8], start: usize) -> usize {
    let escaped = |quote: usize| bytes[start..quote].iter().rev().take_while(|&&b| b == b'\\').count() % 2 == 1;
    let quote = memchr::memchr_iter(b'"', &bytes[start..]).map(|i| start + i).find(|&quote| !escaped(quote));
    quote.map_or(bytes.len(), |quote| quote + 1)
}

/// Replaces each escaped lone surrogate with U+FFFD. JavaScript writes one when it cuts a string inside an emoji.
pub fn mend(text: &str) -> Cow<'_, str> {
    let surrogate = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok().filter(|unit| (0xd800..0xe000).contains(unit))
    };
    let (mut mended, mut at) = (Cow::Borrowed(text), 0);
    while let Some(found) = text.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += found;
        at += match surrogate(at) {
            None => 2,
            Some(..0xdc00) if matches!(surrogate(at + 6), Some(0xdc00..)) => 12,
            Some(_) => {
                mended.to_mut().replace_range(at + 2..at + 6, "fffd");
                6
            }
        };
    }
    mended
}

/// Blanks out comments and trailing commas, so that errors keep their line and column.
pub fn strip_comments(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let (mut at, mut comma) = (0, None);
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at + 1..];
        let comment_length = match (byte, rest) {
            (b'/', [b'/', ..]) => Some(1 + memchr::memchr(b'\n', rest).unwrap_or(rest.len())),
            (b'/', [b'*', body @ ..]) => match body.windows(2).position(|pair| pair == b"*/") {
                Some(end) => Some(end + 4),
                None => break,
            },
            _ => None,
        };
        if let Some(length) = comment_length {
            bytes[at..at + length].iter_mut().filter(|b| **b != b'\n').for_each(|b| *b = b' ');
            at += length;
            continue;
        }
        if let (b']' | b'}', Some(comma)) = (byte, comma) {
            bytes[comma] = b' ';
        }
        if !byte.is_ascii_whitespace() {
            comma = (byte == b',').then_some(at);
        }
        at = if byte == b'"' { string_end(&bytes, at + 1) } else { at + 1 };
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// What a value is, for the "not …" end of an error.
pub(crate) fn sort_of(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Bool(value) => value.to_string(),
        Value::Number(value) => value.to_string(),
        Value::String(text) => {
            format!("\"{}\"", crate::sanitize::line(&crate::mask::secrets(crate::sanitize::head(text, 200)), 40))
        }
        Value::Array(_) => "an array".into(),
        Value::Object(_) => "an object".into(),
    }
}

/// The error for a field that holds `found` where `expected` belongs.
pub(crate) fn mismatch(field: &str, expected: &str, found: &Value) -> Error {
    Error::field(field, &format!("must be {expected}, not {}", sort_of(found)))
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
        for text in ["\u{feff}{\"é\"}", "{\"é\"}"] {
            assert_eq!(decode(text.as_bytes()), "{\"é\"}");
            assert_eq!(decode(&wide(u16::to_le_bytes, text)), "{\"é\"}");
            assert_eq!(decode(&wide(u16::to_be_bytes, text)), "{\"é\"}");
        }
        assert_eq!(decode(b"a\xffb"), "a\u{fffd}b");
    }

    #[test]
    fn mends_lone_surrogates_only() {
        let text: String = parse(r#""\ud83d \ud83d\ude00 \ude00 \\ud83d""#).unwrap();
        assert_eq!(text, "\u{fffd} 😀 \u{fffd} \\ud83d");
    }

    #[test]
    fn nesting_stops_after_128_levels() {
        let nested = |depth| "[".repeat(depth) + r#""[\"[\\""# + &"]".repeat(depth);
        assert!(parse::<Value>(&nested(128)).is_ok());
        assert!(parse::<Value>(&nested(129)).unwrap_err().to_string().contains("128 levels"));
    }

    #[test]
    fn comments_and_trailing_commas_go_but_strings_stay() {
        let text = "{ // é\n \"a\": \"x//y,]\", /* b */ \"c\": [1, /**/ ], }";
        assert_eq!(parse::<Value>(&strip_comments(text)).unwrap(), serde_json::json!({"a": "x//y,]", "c": [1]}));
        assert!(parse::<Value>(&strip_comments("{} /* open")).is_err());
    }
}
