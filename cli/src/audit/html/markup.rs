//! Values as they may stand in HTML. Text from a log reaches the file only through [`Text`] or [`Json`].

use std::fmt::{self, Display, Write as _};
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use demur_core::{sanitize, time};
use sha2::{Digest, Sha256};

use crate::audit::words::shown;

/// Untrusted text, on one line, masked and escaped.
pub struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        shown(self.0).chars().try_for_each(|c| match c {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            _ => f.write_char(c),
        })
    }
}

/// Writes JSON that cannot end the `script` element around it, nor steer a terminal that prints the file.
pub struct Json;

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

/// The UTC date of a time in epoch milliseconds.
pub struct Day(pub i64);

impl Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(time::format(self.0).split('T').next().unwrap_or_default())
    }
}

/// The source by which a content security policy allows this inline script or style and no other.
pub fn csp_hash(source: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(source)))
}

#[cfg(test)]
mod tests {
    use serde::Serialize;

    use super::*;

    #[test]
    fn text_cannot_open_a_tag_or_leave_an_attribute() {
        assert_eq!(Text(r#"<a b="c">&'"#).to_string(), "&#60;a b=&#34;c&#34;&#62;&#38;&#39;");
        assert!(!Text("\u{1b}[31mred").to_string().contains('\u{1b}'));
    }

    #[test]
    fn json_hides_markup_and_controls_but_reads_back_the_same() {
        let text = "</script><!-- \u{1b}[2J \u{9b} \u{202e} é 🙂 \"";
        let mut bytes = Vec::new();
        text.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, Json)).unwrap();
        let json = String::from_utf8(bytes).unwrap();
        assert!(!json.contains(['<', '>', '\u{1b}', '\u{9b}', '\u{202e}']), "{json}");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }
}
