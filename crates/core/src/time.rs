//! Timestamps, as milliseconds since 1970.

use jiff::Timestamp;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

/// A number of milliseconds, or of seconds when it lies from 1e9 to 1e11.
pub fn from_number(number: f64) -> Option<i64> {
    let millis = if (1e9..=1e11).contains(&number) { number * 1000.0 } else { number };
    Some(millis.round() as i64).filter(|at| millis >= 0.0 && Timestamp::from_millisecond(*at).is_ok())
}

/// An RFC 3339 time. A space may stand for the `T`, and a time with no offset is UTC.
pub fn parse(text: &str) -> Option<i64> {
    let pieces = Pieces::parse(text.trim()).ok()?;
    let offset = pieces.to_numeric_offset().unwrap_or(Offset::UTC);
    Some(offset.to_timestamp(pieces.date().to_datetime(pieces.time()?)).ok()?.as_millisecond())
}

/// `at` as an RFC 3339 time in UTC, to the second.
pub fn format(at: i64) -> String {
    format!("{:.0}", timestamp(at))
}

/// Writes a time as a number, unless the event format gives that number another meaning, as it does before 1974.
pub(crate) fn serialize<S: serde::Serializer>(at: &Option<i64>, serializer: S) -> Result<S::Ok, S::Error> {
    match *at {
        Some(at) if from_number(at as f64) == Some(at) => serializer.serialize_i64(at),
        Some(at) => serializer.collect_str(&format_args!("{:.3}", timestamp(at))),
        None => serializer.serialize_none(),
    }
}

fn timestamp(at: i64) -> Timestamp {
    Timestamp::from_millisecond(at).unwrap_or(if at < 0 { Timestamp::MIN } else { Timestamp::MAX })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_fractions_and_offsets() {
        assert_eq!(parse("1970-01-01T00:00:00Z"), Some(0));
        assert_eq!(parse("2024-02-29T12:34:56.7").map(format).unwrap(), "2024-02-29T12:34:56Z");
        assert_eq!(parse("2025-12-25T04:30:00.5Z"), Some(1_766_637_000_500));
        assert_eq!(parse("2025-12-25 06:00:00.123456+01:30"), Some(1_766_637_000_123));
        assert_eq!(parse("2025-12-24T23:30:00-0500"), Some(1_766_637_000_000));
    }

    #[test]
    fn refuses_times_that_never_were() {
        for text in ["2025-02-29T00:00:00Z", "2025-13-01T00:00:00Z", "2025-01-01T24:00:00Z", "2025-01-01", "soon"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }

    #[test]
    fn seconds_are_told_from_milliseconds() {
        assert_eq!(from_number(1_766_637_000.25), Some(1_766_637_000_250));
        assert_eq!(from_number(1_766_637_000_000.0), Some(1_766_637_000_000));
        assert_eq!(from_number(600_001.0), Some(600_001));
        assert_eq!((from_number(-1.0), from_number(1e300)), (None, None));
    }
}
