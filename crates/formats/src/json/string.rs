//! Decodes the inside of a JSON string. It never fails: what can't be decoded becomes U+FFFD.

use std::borrow::Cow;

pub(crate) fn unescape(raw: &[u8]) -> Cow<'_, str> {
    let text = str::from_utf8(raw).map_or_else(|_| String::from_utf8_lossy(raw), Cow::Borrowed);
    let Some(mut slash) = memchr::memchr(b'\\', text.as_bytes()) else { return text };
    let mut decoded = String::with_capacity(text.len());
    let mut rest = &*text;
    loop {
        decoded.push_str(&rest[..slash]);
        let (character, length) = escape(&rest[slash..]);
        decoded.push(character);
        rest = &rest[slash + length..];
        match memchr::memchr(b'\\', rest.as_bytes()) {
            Some(next) => slash = next,
            None => return Cow::Owned(decoded + rest),
        }
    }
}

/// The character for the escape that `text` begins with, and the escape's length.
fn escape(text: &str) -> (char, usize) {
    let simple = match text.as_bytes().get(1) {
        Some(b'n') => '\n',
        Some(b't') => '\t',
        Some(b'r') => '\r',
        Some(b'b') => '\u{8}',
        Some(b'f') => '\u{c}',
        Some(&byte @ (b'"' | b'\\' | b'/')) => char::from(byte),
        _ => return unicode(text).unwrap_or(('\\', 1)),
    };
    (simple, 2)
}

fn unicode(text: &str) -> Option<(char, usize)> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let units = [unit(0)?, unit(6).unwrap_or(0)];
    let character = char::decode_utf16(units).next()?.unwrap_or(char::REPLACEMENT_CHARACTER);
    Some((character, 6 * character.len_utf16()))
}

#[cfg(test)]
mod tests {
    use super::unescape;

    #[test]
    fn pairs_surrogates_and_replaces_lone_ones() {
        assert_eq!(unescape(br"\ud83d\ude00 \ud83d! \ude00\u00e9"), "😀 \u{fffd}! \u{fffd}é");
    }

    #[test]
    fn keeps_an_unknown_escape_as_written() {
        assert_eq!(unescape(br"C:\Users\u12\"), r"C:\Users\u12\");
    }
}
