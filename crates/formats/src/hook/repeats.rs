//! Spots a hook that has already run: one registered twice, or a call that two of a client's events report.

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::moment::Moment;
use super::payload::Hook;
use crate::bounded::push_bounded;

/// How many identified reports are remembered. A client may repeat a whole batch of parallel calls when the last one ends.
const WINDOW: usize = 128;
const AGENTS: usize = 16;
/// Copies of one hook run within this time of each other.
const ECHO_MS: u64 = 10_000;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Repeats {
    main: Vec<u32>,
    /// Kept apart, so that a busy subagent can't push out the batch that started it.
    subagents: Vec<u32>,
    /// Per agent, its latest report if that had no identity: the agent, the content and the time.
    latest: Vec<(u32, u32, i64)>,
}

impl Repeats {
    /// Whether the hook reports anything new. It loses the calls that were reported before.
    pub fn is_new(&mut self, hook: &mut Hook, now: i64) -> bool {
        let agent = hook.agent.as_deref();
        let base = Digest::of(agent.unwrap_or_default());
        // Never by the event's or the tool's name: a client that runs another's hooks spells them both ways.
        let report = |kind, text: &str| base.text(kind).text(&hook.occasion).text(text);
        let report = match &mut hook.moment {
            Moment::Calls(calls) => {
                calls.retain(|call| match (&call.id, hook.at) {
                    (Some(id), _) => !self.seen(agent, base.text(id)),
                    (None, Some(at)) => !self.seen(agent, call.arguments.text(agent.unwrap_or("")).number(at)),
                    (None, None) => {
                        self.moved_on(agent);
                        true
                    }
                });
                return !calls.is_empty();
            }
            Moment::Piece(piece) => {
                report("piece", &piece.text).text(piece.message.as_deref().unwrap_or("")).number(piece.index.into())
            }
            Moment::Prompt(text) => report("prompt", text.as_deref().unwrap_or("")),
            Moment::Said(text) => report("reply", text),
            Moment::Stop(text) => report("stop", text.as_deref().unwrap_or("")),
            Moment::StopAfter(text) => report("stop", text),
            Moment::Start { .. } => report("start", ""),
            Moment::Compact => report("compact", ""),
            Moment::End => report("end", ""),
            Moment::Own(_) | Moment::Ignored => return true,
        };
        !match hook.at {
            Some(at) => self.seen(agent, report.number(at)),
            None => self.echoes(agent, report, now),
        }
    }

    /// For a report whose digest includes an id or a timestamp.
    fn seen(&mut self, agent: Option<&str>, report: Digest) -> bool {
        let window = if agent.is_some() { &mut self.subagents } else { &mut self.main };
        if window.contains(&report.short()) {
            return true;
        }
        push_bounded(window, report.short(), WINDOW);
        self.moved_on(agent);
        false
    }

    /// For a report with no identity. It is a copy only if it comes soon, with nothing from that agent between.
    fn echoes(&mut self, agent: Option<&str>, report: Digest, now: i64) -> bool {
        let (key, report) = (key(agent), report.short());
        if self.latest.iter().any(|&(k, r, at)| (k, r) == (key, report) && now.abs_diff(at) <= ECHO_MS) {
            return true;
        }
        self.moved_on(agent);
        push_bounded(&mut self.latest, (key, report, now), AGENTS);
        false
    }

    fn moved_on(&mut self, agent: Option<&str>) {
        self.latest.retain(|latest| latest.0 != key(agent));
    }
}

fn key(agent: Option<&str>) -> u32 {
    Digest::of(agent.unwrap_or_default()).short()
}
