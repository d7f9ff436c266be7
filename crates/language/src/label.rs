//! The labels that the briefing asks the agent to put on its claims.

use crate::Text;

const FACT: &str = "[FACT]";
const OTHER_LABELS: [&str; 2] = ["[INFERENCE]", "[ASSUMPTION]"];
const READ_BYTES: usize = 8000;

/// The reply from the start of the first line in which it labels a claim as a fact. Speaking of the label is not using it.
pub fn fact(reply: &str) -> Option<&str> {
    if !reply.contains(FACT) {
        return None;
    }
    let uses_label = |sentence: &str| {
        let Some((before, after)) = sentence.split_once(FACT) else { return false };
        let is_named = before.contains(char::is_alphanumeric) && before.ends_with(['`', '"', '\'', '“']);
        let is_listed = OTHER_LABELS.iter().any(|label| sentence.contains(label));
        !is_named && !is_listed && !after.trim_start().starts_with("label")
    };
    let text = Text::ends(reply, READ_BYTES, READ_BYTES);
    let at = reply.find(text.sentences().map(|sentence| sentence.source).find(|sentence| uses_label(sentence))?)?;
    Some(&reply[reply[..at].rfind('\n').map_or(0, |newline| newline + 1)..])
}
