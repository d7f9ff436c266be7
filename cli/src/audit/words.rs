//! Wording that the text and HTML reports share.

use demur_core::sanitize;
use jiff::Timestamp;
use jiff::tz::Offset;

/// Text from a log or a file name, on one line, with no escapes and no keys.
pub fn shown(text: &str) -> String {
    sanitize::shown(text, 500)
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// The UTC date of a time in epoch milliseconds, if the calendar has it.
pub fn day(at: i64) -> Option<String> {
    Some(Offset::UTC.to_datetime(Timestamp::from_millisecond(at).ok()?).date().to_string())
}

/// Like [`day`], with the time to the minute.
pub fn minute(at: i64) -> Option<String> {
    Some(Timestamp::from_millisecond(at).ok()?.strftime("%F %R UTC").to_string())
}
