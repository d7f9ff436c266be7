//! Makes untrusted text safe to show and small enough to keep.

pub mod mask;

/// Control characters and the marks that reorder or hide text.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line of at most `max_chars` characters, with unprintable ones replaced and a cut marked by `…`.
pub fn line(text: &str, max_chars: usize) -> String {
    fit(text, max_chars, |_| 1)
}

/// Like [`line`], but bounded by the bytes it takes inside a JSON string, for text that is kept in state.
pub fn stored(text: &str, max_bytes: usize) -> String {
    fit(text, max_bytes, |c| if matches!(c, '"' | '\\') { 2 } else { c.len_utf8() })
}

/// The longest start of `text` within `max_bytes`.
pub fn head(text: &str, max_bytes: usize) -> &str {
    let end = (0..=max_bytes.min(text.len())).rev().find(|&i| text.is_char_boundary(i));
    &text[..end.unwrap_or(0)]
}

/// The longest end of `text` within `max_bytes`.
pub fn tail(text: &str, max_bytes: usize) -> &str {
    let start = (text.len().saturating_sub(max_bytes)..=text.len()).find(|&i| text.is_char_boundary(i));
    &text[start.unwrap_or(text.len())..]
}

/// `text` with its secrets masked and, if it is longer than `max_bytes`, its middle left out. Masking comes first,
/// since half a key would no longer be recognised.
pub fn masked_ends(text: &str, max_bytes: usize) -> String {
    const GAP: &str = "\n[…]\n";
    let masked = mask::secrets(text);
    if masked.len() <= max_bytes {
        return masked.into_owned();
    }
    let half = (max_bytes - GAP.len()) / 2;
    [head(&masked, half), GAP, tail(&masked, half)].concat()
}

fn fit(text: &str, budget: usize, cost: fn(char) -> usize) -> String {
    let mut out = String::with_capacity(text.len().min(budget));
    let mut used = 0;
    for c in text.trim().chars() {
        let c = match c {
            c if c.is_whitespace() => ' ',
            c if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
            c => c,
        };
        if c == ' ' && out.ends_with(' ') {
            continue;
        }
        if used + cost(c) > budget {
            while used + cost('…') > budget
                && let Some(last) = out.pop()
            {
                used -= cost(last);
            }
            out.push('…');
            break;
        }
        used += cost(c);
        out.push(c);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_has_no_breaks_or_escapes() {
        assert_eq!(line(" a\r\n\tb\x1b[31m\u{202e} ", 50), "a b\u{fffd}[31m\u{fffd}");
    }

    #[test]
    fn a_cut_is_marked_and_stays_within_the_limit() {
        assert_eq!(line("abcde", 5), "abcde");
        assert_eq!(line("abcdef", 5), "abcd…");
        assert_eq!(stored("é\"é\"é\"", 9), "é\"é…");
    }

    #[test]
    fn ends_are_cut_between_characters() {
        assert_eq!((head("aéb", 2), tail("aéb", 2)), ("a", "b"));
        assert_eq!((head("ab", 9), tail("ab", 9)), ("ab", "ab"));
    }
}
