//! Measures pieces of shell text for the lexer. Every length ends on a character boundary.

/// How far a lookahead that may come to nothing can go, which keeps lexing linear.
const LOOKAHEAD: usize = 120;

/// The length up to `end`, or of it all.
pub(super) fn until(text: &[u8], end: u8) -> usize {
    memchr::memchr(end, text).unwrap_or(text.len())
}

/// The length up to an `end` that no backslash escapes.
pub(super) fn escaped_until(text: &[u8], end: u8) -> usize {
    let mut at = 0;
    while at < text.len() && text[at] != end {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at.min(text.len())
}

/// The length of a run of ordinary text, which includes the first byte whatever that is.
pub(super) fn plain(text: &[u8], quoted: bool) -> usize {
    let is_special = |byte: &u8| match byte {
        b'"' | b'$' | b'`' | b'\\' => true,
        b' ' | b'\t' | b'\r' | b'\n' | b'\'' | b';' | b'&' | b'|' | b'<' | b'>' | b'(' | b')' | b'{' | b'}' => !quoted,
        _ => false,
    };
    text[1..].iter().position(is_special).map_or(text.len(), |at| at + 1)
}

pub(super) fn is_escapable(byte: u8, quoted: bool) -> bool {
    if quoted {
        b"\"$`\\".contains(&byte)
    } else {
        byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"._".contains(&byte)
    }
}

/// The length through the parenthesis that closes the first one.
pub(super) fn balanced(text: &[u8]) -> usize {
    let mut depth = 0_isize;
    let closes = |byte: &u8| {
        depth += isize::from(*byte == b'(') - isize::from(*byte == b')');
        depth == 0
    };
    text.iter().position(closes).map_or(text.len(), |at| at + 1)
}

/// Tells `((i < 3))` from two subshells.
pub(super) fn is_arithmetic(text: &[u8]) -> bool {
    let Some(inner) = text.strip_prefix(b"((") else { return false };
    let end = inner.iter().take(LOOKAHEAD).position(|byte| b"()./".contains(byte));
    end.is_some_and(|end| inner[end..].starts_with(b"))") && inner[..end].iter().any(|byte| b"<>=+".contains(byte)))
}

/// The length of `${name}`, or 1 if it isn't closed soon.
pub(super) fn braced_variable(text: &[u8]) -> usize {
    memchr::memchr(b'}', &text[..text.len().min(LOOKAHEAD)]).map_or(1, |at| at + 1)
}

/// The length of `$name` in `$name=`, or 0.
pub(super) fn assigned_variable(text: &[u8]) -> usize {
    let name = text[1..].iter().take(LOOKAHEAD).take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_');
    Some(1 + name.count()).filter(|&end| end > 1 && text.get(end) == Some(&b'=')).unwrap_or(0)
}

/// The length of a PowerShell here-string's text, which ends where a line starts with the quote and `@`.
pub(super) fn here_string(text: &[u8], quote: u8) -> usize {
    text.windows(3).position(|end| end == [b'\n', quote, b'@']).map_or(text.len(), |at| at + 1)
}

/// The length up to the next line break that is neither quoted nor escaped.
pub(super) fn line_end(text: &[u8]) -> usize {
    let mut at = 0;
    while at < text.len() && text[at] != b'\n' {
        at += match text[at] {
            b'\\' => 2,
            b'\'' => 2 + until(&text[at + 1..], b'\''),
            b'"' => 2 + escaped_until(&text[at + 1..], b'"'),
            _ => 1,
        };
    }
    at.min(text.len())
}

/// A heredoc's body, and the length through its closing line.
pub(super) fn heredoc<'a>(text: &'a str, delimiter: &str) -> (&'a str, usize) {
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        match line.trim_start().strip_prefix(delimiter) {
            Some(rest) if rest.trim().is_empty() => return (&text[..at], at + line.len()),
            // Bash lets the end of a substitution share the closing line.
            Some(rest) if rest.starts_with(')') && !delimiter.is_empty() => {
                return (&text[..at], at + line.len() - rest.len());
            }
            _ => at += line.len(),
        }
    }
    (text, text.len())
}
