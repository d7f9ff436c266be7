//! Hides keys, tokens and passwords in text that is stored or shown.
//!
//! One pass goes over the words. A word may be a secret by its own shape (`shapes`), or be a keyword (`keywords`) after
//! which a few patterns are tried (`patterns`). A pattern finds where a value starts, and `value` where it ends.

mod keywords;
mod patterns;
mod shapes;
mod site;
mod value;

use std::borrow::Cow;
use std::ops::Range;

use site::{Quoting, Site, Syntax, is_word, run};
pub use value::MASK;

/// A mask can bring a keyword within reach of a value, so what changed is read again.
const MAX_PASSES: usize = 4;

/// `text` with each secret replaced by [`MASK`]. Masking twice changes nothing more.
///
/// ```
/// let masked = demur_sanitize::mask::secrets("password: two words\ncommit: 1b2c3d4");
/// assert_eq!(masked, "password: [masked]\ncommit: 1b2c3d4");
/// ```
pub fn secrets(text: &str) -> Cow<'_, str> {
    mask(text, text.len(), Syntax::Text)
}

/// Like [`secrets`], for a command line. A value ends where the shell would end it, so the line still does what it did.
pub fn command(line: &str) -> Cow<'_, str> {
    mask(line, line.len(), Syntax::Shell)
}

/// The first `max_bytes` of `text`, masked. A secret that the cut would split is recognised whole.
pub fn head(text: &str, max_bytes: usize) -> Cow<'_, str> {
    mask(text, crate::head(text, max_bytes).len(), Syntax::Text)
}

fn mask(text: &str, end: usize, syntax: Syntax) -> Cow<'_, str> {
    let Some(mut masked) = pass(text, end, syntax) else { return Cow::Borrowed(&text[..end]) };
    for _ in 1..MAX_PASSES {
        let Some(again) = pass(&masked, masked.len(), syntax) else { break };
        masked = again;
    }
    Cow::Owned(masked)
}

/// `text` up to `end` with its secrets replaced, unless that changes nothing.
fn pass(text: &str, end: usize, syntax: Syntax) -> Option<String> {
    let mut spans = find(text, end, syntax);
    spans.retain(|span| span.start < end && text[span.clone()] != *MASK);
    spans.sort_unstable_by_key(|span| span.start);
    let (mut masked, mut copied) = (String::new(), 0);
    for span in spans {
        if span.start >= copied {
            masked.extend([&text[copied..span.start], MASK]);
        }
        copied = copied.max(span.end);
    }
    (!masked.is_empty()).then(|| masked + &text[copied.min(end)..end])
}

/// The secrets that the words before `end` are or announce. They may overlap.
fn find(text: &str, end: usize, syntax: Syntax) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut quoting = Quoting::new(syntax);
    let mut at = 0;
    while at < end {
        let length = match bytes[at] {
            0xc0.. => keywords::foreign_length(&text[at..]),
            _ => run(&bytes[at..], is_word),
        };
        if length == 0 {
            // The `n` of an escaped line break doesn't start a word.
            at += if matches!(bytes[at..], [b'\\', b'n', ..]) { 2 } else { 1 };
        } else if let Some(found) = spans.last().filter(|span| span.contains(&at)) {
            at = found.end;
        } else {
            let word = at..at + length;
            at = word.end;
            spans.extend(shapes::secret_at(text, word.clone()).or_else(|| {
                let keyword = keywords::of(text, word.clone())?;
                quoting.advance(text, word.start);
                patterns::secret_after(&Site { text, word, keyword, quoting })
            }));
        }
    }
    spans
}
