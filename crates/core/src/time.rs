//! Timestamps, as milliseconds since 1970. Written out here because date crates cost more WASM than they save.

const DAY: i64 = 86_400_000;
/// The first moment of the year 0 and the last of 9999.
const EARLIEST: i64 = -62_167_219_200_000;
const LATEST: i64 = 253_402_300_799_999;

/// A number of milliseconds, or of seconds when it lies from 1e9 to 1e11.
pub fn from_number(number: f64) -> Option<i64> {
    let millis = if (1e9..=1e11).contains(&number) { number * 1000.0 } else { number };
    (0.0..=LATEST as f64).contains(&millis).then_some((millis + 0.5) as i64)
}

/// An RFC 3339 time. A space may stand for the `T`, and a time with no offset is UTC.
pub fn parse(text: &str) -> Option<i64> {
    let text = text.trim().as_bytes();
    let [y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1, b'T' | b't' | b' ', rest @ ..] = text else { return None };
    let [h0, h1, b':', n0, n1, b':', s0, s1, rest @ ..] = rest else { return None };
    let (year, month, day) = (number(&[*y0, *y1, *y2, *y3])?, number(&[*m0, *m1])?, number(&[*d0, *d1])?);
    let (hour, minute, second) = (number(&[*h0, *h1])?, number(&[*n0, *n1])?, number(&[*s0, *s1])?);
    let days = days_since_1970(year, month, day);
    if civil_date(days) != (year, month, day) || hour > 23 || minute > 59 || second > 60 {
        return None;
    }
    let (millis, zone) = fraction(rest)?;
    let at = days * DAY + ((hour * 60 + minute - offset_minutes(zone)?) * 60 + second) * 1000 + millis;
    (EARLIEST..=LATEST).contains(&at).then_some(at)
}

/// Writes a time as a number, unless that would not be read back as itself, as is so for most times before 1974.
pub(crate) fn serialize<S: serde::Serializer>(at: &Option<i64>, serializer: S) -> Result<S::Ok, S::Error> {
    match *at {
        Some(at) if from_number(at as f64) == Some(at) => serializer.serialize_i64(at),
        Some(at) => {
            serializer.serialize_str(&format!("{}.{:03}Z", format(at).trim_end_matches('Z'), at.rem_euclid(1000)))
        }
        None => serializer.serialize_none(),
    }
}

/// `at` as an RFC 3339 time in UTC, to the second.
pub fn format(at: i64) -> String {
    let (year, month, day) = civil_date(at.div_euclid(DAY));
    let seconds = at.rem_euclid(DAY) / 1000;
    format!("{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}Z", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn number(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0, |sum, d| d.is_ascii_digit().then(|| sum * 10 + i64::from(d - b'0')))
}

fn fraction(text: &[u8]) -> Option<(i64, &[u8])> {
    let [b'.', rest @ ..] = text else { return Some((0, text)) };
    let (digits, zone) = rest.split_at(rest.iter().take_while(|d| d.is_ascii_digit()).count());
    let kept = digits.len().min(3);
    (kept > 0).then_some((number(&digits[..kept])? * 10_i64.pow(3 - kept as u32), zone))
}

fn offset_minutes(zone: &[u8]) -> Option<i64> {
    match *zone {
        [] | [b'Z' | b'z'] => Some(0),
        [sign @ (b'+' | b'-'), h0, h1, b':', m0, m1] | [sign @ (b'+' | b'-'), h0, h1, m0, m1] => {
            let (hours, minutes) = (number(&[h0, h1])?, number(&[m0, m1])?);
            (hours < 24 && minutes < 60).then_some((hours * 60 + minutes) * if sign == b'-' { -1 } else { 1 })
        }
        _ => None,
    }
}

// Both directions count years from March, which puts the leap day last.
fn days_since_1970(year: i64, month: i64, day: i64) -> i64 {
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 + day - 719_469
}

fn civil_date(days: i64) -> (i64, i64, i64) {
    let mut year = 1970 + (days * 400).div_euclid(146_097) + 1;
    while days_since_1970(year, 3, 1) > days {
        year -= 1;
    }
    let day_of_year = days - days_since_1970(year, 3, 1);
    let month = (5 * day_of_year + 2) / 153;
    let day = day_of_year - (153 * month + 2) / 5 + 1;
    if month < 10 { (year, month + 3, day) } else { (year + 1, month - 9, day) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_fractions_and_offsets() {
        assert_eq!(parse("1970-01-01T00:00:00Z"), Some(0));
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
    fn every_day_survives_a_round_trip() {
        assert_eq!(format(1_709_210_096_000), "2024-02-29T12:34:56Z");
        for day in 0..60_000 {
            assert_eq!(parse(&format(day * DAY)), Some(day * DAY));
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
