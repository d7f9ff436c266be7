//! What a template cannot make safe by itself: JSON inside a script element, and the hashes that allow inline code.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use demur_core::sanitize;
use maud::PreEscaped;
use serde::Serialize;
use sha2::{Digest, Sha256};

/// JSON that cannot end the `script` element around it, nor steer a terminal that prints the file.
pub fn inline_json(value: &impl Serialize) -> PreEscaped<String> {
    let mut bytes = Vec::new();
    // Writing to memory does not fail, and the report's types all have a JSON form.
    let _ = value.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Json));
    PreEscaped(String::from_utf8_lossy(&bytes).into_owned())
}

struct Json;

impl serde_json::ser::Formatter for Json {
    fn write_string_fragment<W: ?Sized + io::Write>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((at, c)) =
            text.char_indices().find(|&(_, c)| matches!(c, '<' | '>') || sanitize::is_unprintable(c))
        {
            out.write_all(&text.as_bytes()[..at])?;
            for unit in c.encode_utf16(&mut [0; 2]) {
                write!(out, "\\u{unit:04x}")?;
            }
            text = &text[at + c.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

/// The source by which a content security policy allows this inline script or style and no other.
pub fn csp_hash(source: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(source)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_hides_markup_and_controls_but_reads_back_the_same() {
        let text = "</script><!-- \u{1b}[2J \u{9b} \u{202e} é 🙂 \"";
        let json = inline_json(&text).0;
        assert!(!json.contains(['<', '>', '\u{1b}', '\u{9b}', '\u{202e}']), "{json}");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }
}
