//! Wording that the history and the reports share.

use demur_core::sanitize;
use demur_formats::Client;
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

/// Text from a log or a file name, on one line, with no escapes and no keys.
pub fn shown(text: &str) -> String {
    sanitize::shown(text, 500)
}

/// A client's name as people write it.
pub fn client_title(name: &str) -> String {
    shown(Client::from_name(name).filter(|client| *client != Client::Generic).map_or(name, |client| client.title()))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// The UTC date of a time in epoch milliseconds, if the calendar has it.
pub(crate) fn day(at: i64) -> Option<String> {
    Some(utc(at)?.date().to_string())
}

/// The UTC date and time to the minute, if the calendar has it.
pub fn minute(at: i64) -> Option<String> {
    utc(at).map(|time| format!("{} {:02}:{:02} UTC", time.date(), time.hour(), time.minute()))
}

fn utc(at: i64) -> Option<DateTime> {
    Some(Offset::UTC.to_datetime(Timestamp::from_millisecond(at).ok()?))
}

/// For each hundred of `whole`.
pub(crate) fn rate(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| 100.0 * part as f64 / whole as f64)
}

pub(crate) fn rate_text(part: usize, whole: usize) -> String {
    rate(part, whole).map_or("–".into(), |rate| format!("{rate:.1}"))
}
