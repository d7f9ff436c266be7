//! Whether a followed session is still at work, by the host's clock. A log's own clock may be wrong.

use demur_core::{Body, Event, Outcome, mask, sanitize};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Liveness {
    /// It has not gone idle.
    pub live: bool,
    pub idle_at: i64,
    /// Its latest event in a few words, and when that was.
    pub last_event: String,
    pub last_time: i64,
}

/// When an event was read.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub now: i64,
    /// When its log was last written.
    pub written_at: i64,
}

impl Liveness {
    /// Takes in an event, and says when it happened. The log's word is taken, so that old lines raise no alarm, unless
    /// it shows a clock that jumped: a time yet to come, or a live session's time running backwards. `latest` is the
    /// latest time that the log stated before.
    pub(crate) fn note(
        &mut self,
        event: &Event,
        outcome: &Outcome,
        latest: Option<i64>,
        arrival: Arrival,
        idle_millis: i64,
    ) -> i64 {
        let (live, written) = (arrival.now < self.idle_at, arrival.written_at.min(arrival.now));
        let time = match event.at {
            None if live || latest.is_none() => written,
            None => self.last_time,
            Some(at) if at > arrival.now => written,
            // A subagent's log may be read after its parent's, so there an earlier time is in order.
            Some(at) if Some(at) < latest && live && event.agent.is_none() => written,
            Some(at) => at,
        };
        if time >= self.last_time {
            (self.last_time, self.idle_at) = (time, time.saturating_add(idle_millis));
            self.last_event = describe(event, outcome);
        }
        time
    }

    pub(crate) fn is_live_at(&mut self, now: i64) -> bool {
        self.live = now <= self.idle_at;
        self.live
    }
}

fn describe(event: &Event, outcome: &Outcome) -> String {
    match &event.body {
        Body::Start if event.agent.is_some() => "subagent started".into(),
        Body::Start => "session started".into(),
        Body::Stop if event.agent.is_some() => "subagent finished".into(),
        Body::Stop => "turn ended".into(),
        Body::Tool(call) => {
            format!("{} ({})", sanitize::line(&mask::secrets(&call.name), 40), outcome.kind.unwrap_or_default().name())
        }
        other => other.type_name().into(),
    }
}
