//! Counts, rates and their intervals, and the table they are printed in.

use std::fmt;

use demur_core::{Body, sanitize};

use crate::corpus::Case;

/// So many out of so many.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Share(pub usize, pub usize);

impl Share {
    pub fn of<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> Self {
        items.into_iter().fold(Self(0, 0), |Self(part, whole), item| Self(part + usize::from(test(item)), whole + 1))
    }

    /// The 95% Wilson interval, which stays honest for small counts.
    fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.96;
        let (part, whole) = (self.0 as f64, self.1 as f64);
        let spread = Z * (part * (whole - part) / whole + Z * Z / 4.0).sqrt();
        let bound = |spread: f64| ((part + Z * Z / 2.0 + spread) / (whole + Z * Z)).clamp(0.0, 1.0);
        (bound(-spread), bound(spread))
    }

    fn as_rate(self) -> String {
        if self.1 == 0 {
            return "-".into();
        }
        let (low, high) = self.interval();
        format!("{:.2} ({low:.2}-{high:.2})", self.0 as f64 / self.1 as f64)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} of {}", self.0, self.1)?;
        if self.1 > 0 {
            let (low, high) = self.interval();
            let percent = 100.0 * self.0 as f64 / self.1 as f64;
            write!(out, ", {percent:.1}% ({:.1}-{:.1})", 100.0 * low, 100.0 * high)?;
        }
        Ok(())
    }
}

#[derive(Default)]
pub struct Score {
    pub hits: usize,
    pub false_alarms: usize,
    pub misses: usize,
}

impl Score {
    /// From pairs of what was expected and what was raised. Raising the wrong thing is a miss and a false alarm.
    pub fn of<T: PartialEq>(pairs: impl IntoIterator<Item = (Option<T>, Option<T>)>) -> Self {
        let mut score = Self::default();
        for (expected, raised) in pairs {
            let agree = expected == raised;
            score.hits += usize::from(agree && raised.is_some());
            score.false_alarms += usize::from(!agree && raised.is_some());
            score.misses += usize::from(!agree && expected.is_some());
        }
        score
    }

    pub fn of_alarms(pairs: impl IntoIterator<Item = (bool, bool)>) -> Self {
        Self::of(pairs.into_iter().map(|(expected, raised)| (expected.then_some(()), raised.then_some(()))))
    }

    pub fn print_heading(title: &str) {
        println!("\n{title:<52} {:>5} {:>6} {:>6}  {:<17} recall", "hits", "false", "missed", "precision");
    }

    pub fn print(&self, name: &str) {
        let Self { hits, false_alarms, misses } = *self;
        let (precision, recall) = (Share(hits, hits + false_alarms).as_rate(), Share(hits, hits + misses).as_rate());
        println!("  {name:<50} {hits:>5} {false_alarms:>6} {misses:>6}  {precision:<17} {recall}");
    }
}

pub fn print_share(name: &str, share: Share) {
    println!("  {name:<50} {share}");
}

/// Shows a case that went wrong: its prompt or command, and the turn's first and last reply.
pub fn print_error(what: &str, case: &Case) {
    println!(
        "    {what}: {} turn {}, labelled {}",
        sanitize::line(&case.log.id, 60),
        case.turn,
        sanitize::line(&case.label, 30)
    );
    let mut lines: Vec<(&str, &str)> = Vec::new();
    for body in case.log.turn(case.turn) {
        match body {
            Body::Prompt { text } => lines.push(("prompt", text)),
            Body::Reply { text, .. } => {
                lines.truncate(2);
                lines.push(("reply", text));
            }
            Body::Tool(call) if case.turn == 0 => {
                lines.extend(call.input.command().map(|command| ("command", command)))
            }
            _ => {}
        }
    }
    for (kind, text) in lines {
        println!("      {kind}: {}", sanitize::line(text, 200));
    }
}

/// Lists the misses and false alarms among `cases`, given whether each was expected and raised.
pub fn print_errors(cases: &[Case], alarms: impl IntoIterator<Item = (bool, bool)>) {
    for (case, (expected, raised)) in cases.iter().zip(alarms) {
        if expected != raised {
            print_error(if expected { "miss" } else { "false alarm" }, case);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_published_wilson_values() {
        assert_eq!(Share(8, 10).as_rate(), "0.80 (0.49-0.94)");
        assert_eq!(Share(0, 20).to_string(), "0 of 20, 0.0% (0.0-16.1)");
        assert_eq!(Share(0, 0).as_rate(), "-");
    }

    #[test]
    fn the_wrong_route_is_both_a_miss_and_a_false_alarm() {
        let score = Score::of([(Some('a'), Some('b')), (Some('a'), Some('a')), (None, None), (None, Some('a'))]);
        assert_eq!((score.hits, score.false_alarms, score.misses), (1, 2, 1));
    }
}
