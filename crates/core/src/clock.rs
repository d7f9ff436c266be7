//! The session's sense of time, taken from events whose stamps may be out of order.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    /// The latest time seen.
    now: Option<i64>,
    /// The previous event's time, while that is before `now`. It lets a pause be seen after the clock was set back,
    /// without taking one stale stamp for a pause.
    #[serde(skip_serializing_if = "Option::is_none")]
    behind: Option<i64>,
}

impl Clock {
    pub fn now(&self) -> Option<i64> {
        self.now
    }

    /// Moves to `at`, and says whether more than `idle_millis` passed.
    pub fn advance(&mut self, at: i64, idle_millis: i64) -> bool {
        let now = self.now.unwrap_or(at);
        let previous = if at >= now { now } else { self.behind.unwrap_or(now) };
        let idle = at.saturating_sub(previous) > idle_millis;
        *self = if idle || at >= now {
            Self { now: Some(at), behind: None }
        } else {
            Self { now: Some(now), behind: Some(at) }
        };
        idle
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn idles<const N: usize>(times: [i64; N]) -> [bool; N] {
        let mut clock = Clock::default();
        times.map(|at| clock.advance(at, 10))
    }

    #[test]
    fn idle_is_more_than_the_limit() {
        assert_eq!(idles([100, 110, 121]), [false, false, true]);
    }

    #[test]
    fn one_stale_stamp_is_no_pause() {
        assert_eq!(idles([100, 5, 101]), [false; 3]);
    }

    #[test]
    fn a_pause_is_seen_after_the_clock_was_set_back() {
        assert_eq!(idles([100, 5, 6, 20, 21]), [false, false, false, true, false]);
    }
}
