//! What Cursor wraps around prompts and replies.

use std::borrow::Cow;

use jiff::civil::DateTime;
use jiff::tz::Offset;

use crate::markup::{Markup, opening_element};

pub(super) const MARKUP: Markup = Markup {
    machine_elements: &["system_notification"],
    context_elements: &["system_reminder", "timestamp"],
    words,
    ..Markup::NONE
};

/// What Cursor asks by itself when a background task has ended.
const FOLLOW_UPS: [&str; 2] = ["Briefly inform the user about the task result", "Perform any necessary follow-up"];
/// What a transcript has in place of the model's hidden reasoning.
const REASONING: &str = "[REDACTED]";

/// A transcript has the person's words in an element, after whatever they attached.
fn words(text: &str) -> Option<Cow<'_, str>> {
    let has_attachments = opening_element(text).is_some() || text.starts_with('[');
    let query = text.split_once("<user_query>").filter(|_| has_attachments).map(|(_, rest)| rest);
    let words = query.map_or(text, |rest| rest.rsplit_once("</user_query>").map_or(rest, |(words, _)| words)).trim();
    let is_typed = !words.is_empty() && !FOLLOW_UPS.iter().any(|opening| words.starts_with(opening));
    is_typed.then_some(words.into())
}

/// What the agent said in a message of the transcript.
pub(super) fn spoken(text: &str) -> &str {
    let mut text = text.trim();
    while let Some(before) = text.strip_suffix(REASONING) {
        text = before.trim_end();
    }
    text
}

/// The minute at which a prompt was sent, which newer versions write as `Monday, Nov 23, 2026, 8:51 PM (UTC+5:30)`.
pub(super) fn sent_at(message: &str) -> Option<i64> {
    let (context, _) = message.split_once("<user_query>")?;
    let (stamp, _) = context.split_once("<timestamp>")?.1.split_once(")</timestamp>")?;
    let (local, zone) = stamp.split_once(", ")?.1.split_once(" (UTC")?;
    let (hours, minutes) = zone.split_once(':').unwrap_or((zone, "0"));
    let hours = if hours.is_empty() { 0 } else { hours.parse::<i8>().ok()? };
    let minutes = i32::from(minutes.parse::<u8>().ok()?) * if zone.starts_with('-') { -1 } else { 1 };
    let offset = Offset::from_seconds(i32::from(hours) * 3600 + minutes * 60).ok()?;
    let local = DateTime::strptime("%b %d, %Y, %I:%M %p", local).ok()?;
    Some(offset.to_timestamp(local).ok()?.as_millisecond())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_only_the_persons_words() {
        for (message, words) in [
            ("<user_query>\nWhy?\n</user_query>", Some("Why?")),
            ("[Image]\n<attached_files>a.rs</attached_files>\n<user_query>Why?</user_query>", Some("Why?")),
            ("What is a <user_query>?", Some("What is a <user_query>?")),
            (
                "<timestamp>now</timestamp>\n<system_notification>x</system_notification><user_query>Go</user_query>",
                None,
            ),
            ("<user_query>Briefly inform the user about the task result.</user_query>", None),
            ("<timestamp>now</timestamp>\n", None),
        ] {
            assert_eq!(MARKUP.typed(message).as_deref(), words, "{message}");
        }
    }

    #[test]
    fn a_stamp_is_read_in_its_own_zone() {
        let at = |stamp| sent_at(&format!("<timestamp>{stamp}</timestamp><user_query>")).map(demur_core::time::format);
        for stamp in [
            "Monday, Mar 2, 2026, 12:05 AM (UTC)",
            "Monday, Mar 2, 2026, 5:35 AM (UTC+5:30)",
            "Sunday, Mar 1, 2026, 8:35 PM (UTC-3:30)",
        ] {
            assert_eq!(at(stamp).as_deref(), Some("2026-03-02T00:05:00Z"), "{stamp}");
        }
        assert_eq!(at("soon"), None);
    }
}
