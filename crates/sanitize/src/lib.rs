//! Makes untrusted text safe to show and small enough to keep.

mod ends;
pub mod mask;

pub use ends::{head, tail};

/// An excerpt is taken from this much of a text, so that a huge one costs no more than a short one.
const EXCERPT_BYTES: usize = 2048;

/// Control characters, and those that are invisible or reorder text wherever they stand.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180e}'
            | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
            | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
            | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

/// The characters of `text`, with `\u{fffd}` for each that is unprintable and is not white space. A joiner or a variation
/// selector stays only where Persian, an Indic script or an emoji could need it, so that none can spell hidden text.
fn visible(text: &str) -> impl Iterator<Item = char> {
    text.chars().scan(' ', |previous, c| {
        let is_base =
            !previous.is_ascii() && !matches!(previous, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{fffd}');
        let is_shown = match c {
            '\u{200c}' | '\u{200d}' => is_base || *previous == '\u{fe0f}',
            '\u{fe0e}' | '\u{fe0f}' => is_base || matches!(previous, '0'..='9' | '#' | '*'),
            '\u{fe00}'..='\u{fe0d}' => false,
            _ => c.is_whitespace() || !is_unprintable(c),
        };
        *previous = if is_shown { c } else { char::REPLACEMENT_CHARACTER };
        Some(*previous)
    })
}

/// Replaces what a terminal would obey or hide. Unlike [`line`], it keeps the spacing of a path or a diff.
pub fn printable(text: &str) -> String {
    visible(text).map(|c| if is_unprintable(c) && c != '\t' { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// Outside text for a terminal or a client's message: masked, on one [`line`], and with no link that could be followed.
pub fn shown(text: &str, max_chars: usize) -> String {
    unlinked(&line(&mask::secrets(text), max_chars))
}

/// The start of outside text, masked and on one [`line`]. Masking comes before the cut, which could otherwise leave half
/// a key that no pattern knows.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    line(&mask::head(text.trim_start(), EXCERPT_BYTES), max_chars)
}

/// Like [`excerpt`], but bounded as [`stored`] is.
pub fn stored_excerpt(text: &str, max_bytes: usize) -> String {
    stored(&mask::head(text.trim_start(), EXCERPT_BYTES), max_bytes)
}

/// `text` with each address broken, so that neither a terminal nor a Markdown renderer makes a link of it.
pub fn unlinked(text: &str) -> String {
    let text = text.replace("://", "[:]//").replace("](", "] (");
    // These open a link in any letter case. Their last character is put in brackets.
    ["www.", "mailto:", "href="].iter().fold(text, |text, opening| {
        let (mut broken, mut done) = (String::new(), 0);
        for (at, _) in text.to_ascii_lowercase().match_indices(opening) {
            let last = at + opening.len() - 1;
            broken.extend([&text[done..last], "[", &text[last..=last], "]"]);
            done = last + 1;
        }
        broken + &text[done..]
    })
}

/// `text` on one line of at most `max_chars` characters, with unprintable ones replaced and a cut marked by `…`.
pub fn line(text: &str, max_chars: usize) -> String {
    fit(text, max_chars, |_| 1)
}

/// Like [`line`], but bounded by the bytes it takes inside a JSON string, for text that is kept in state.
pub fn stored(text: &str, max_bytes: usize) -> String {
    fit(text, max_bytes, |c| if matches!(c, '"' | '\\') { 2 } else { c.len_utf8() })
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
    for c in visible(text.trim()) {
        let c = if c.is_whitespace() { ' ' } else { c };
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
    fn invisible_characters_are_shown_up() {
        for hidden in
            "\u{200b}\u{200c}\u{200d}\u{2060}\u{feff}\u{ad}\u{61c}\u{e0041}\u{e0100}\u{fe01}\u{fe0f}\u{3164}".chars()
        {
            assert_eq!([line(&format!("a{hidden}b"), 9), printable(&format!("a{hidden}b"))], ["a\u{fffd}b"; 2]);
        }
        assert_eq!(line("é\u{200d}\u{200c}\u{200d}", 9), "é\u{200d}\u{fffd}\u{fffd}");
    }

    #[test]
    fn persian_and_emoji_keep_their_joiners() {
        let text = "می\u{200c}خواهم 👩\u{200d}💻 ❤\u{fe0f}\u{200d}🔥 1\u{fe0f}\u{20e3}";
        assert_eq!([line(text, 99), printable(text)], [text; 2]);
    }

    #[test]
    fn no_link_is_left_to_follow() {
        let broken = "[docs] (https[:]//a.example/x) www[.]a.example";
        assert_eq!(unlinked("[docs](https://a.example/x) www.a.example"), broken);
        assert_eq!(unlinked(broken), broken);
        assert_eq!(unlinked("é Www.a MAILTO:b HREF=c"), "é Www[.]a MAILTO[:]b HREF[=]c");
    }

    #[test]
    fn a_cut_is_marked_and_stays_within_the_limit() {
        assert_eq!(line("abcde", 5), "abcde");
        assert_eq!(line("abcdef", 5), "abcd…");
        assert_eq!(stored("é\"é\"é\"", 9), "é\"é…");
    }
}
