//! Times and lengths of time, in milliseconds, as events carry them.

use std::time::SystemTime;

use jiff::fmt::friendly::{Designator, Spacing, SpanPrinter};
use jiff::{RoundMode, SignedDuration, Span, SpanRelativeTo, SpanRound, Timestamp, Unit};

pub fn now() -> i64 {
    epoch_ms(SystemTime::now())
}

pub fn epoch_ms(time: SystemTime) -> i64 {
    Timestamp::try_from(time).map_or(0, Timestamp::as_millisecond)
}

/// Reads numbers with units of up to a week, such as `90s`, `1h30m` or `2 weeks`.
pub fn duration(text: &str) -> Option<i64> {
    let span: Span = text.trim().to_ascii_lowercase().parse().ok()?;
    let length = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
    i64::try_from(length.as_millis()).ok().filter(|millis| *millis >= 0)
}

/// A length of time in one unit, such as `3 hours`.
pub fn roughly(millis: i64) -> String {
    const PRINTER: SpanPrinter =
        SpanPrinter::new().designator(Designator::Verbose).spacing(Spacing::BetweenUnitsAndDesignators);
    let length = SignedDuration::from_millis(millis);
    let unit = match length.as_mins() {
        ..2 => return "a minute or so".into(),
        2..120 => Unit::Minute,
        120..2880 => Unit::Hour,
        _ => Unit::Day,
    };
    let rounding = SpanRound::new().smallest(unit).largest(unit).mode(RoundMode::Trunc).days_are_24_hours();
    let span = Span::try_from(length).and_then(|span| span.round(rounding));
    span.map_or("thousands of years".into(), |span| PRINTER.span_to_string(&span))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_duration_needs_a_unit_for_each_number() {
        let good = [("90s", 90), ("30m", 1800), ("1h30m", 5400), ("1.5 Hours", 5400), ("2d", 172_800), ("1w", 604_800)];
        for (text, seconds) in good {
            assert_eq!(duration(text), Some(seconds * 1000), "{text}");
        }
        for text in ["", "30", "m", "-5m", "1h-5m", "1 month", "1h30", "é1m", "99999999999999999w"] {
            assert_eq!(duration(text), None, "{text}");
        }
    }

    #[test]
    fn a_length_is_told_in_one_unit() {
        let told = [-5, 119, 179, 4400].map(|minutes| roughly(minutes * 60_000));
        assert_eq!(told, ["a minute or so", "119 minutes", "2 hours", "3 days"]);
        assert_eq!(roughly(i64::MAX), "thousands of years");
    }
}
