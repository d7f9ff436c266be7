//! Chooses between a hook's log and a transcript of one session. Where they overlap the hook's record is used, and
//! where only one covers a stretch, that one is.
//!
//! The hook covers the time between two of its records in one turn. Outside that, at the ends of a turn or of the
//! log, an event is paired with its twin in the other source, one for one, and only the first of the two is used.
//! Logs whose times can't be compared are left to [`Sequence`].

mod sequence;

use std::collections::VecDeque;

use demur_core::{Body, Event, digest, sanitize};
use serde::{Deserialize, Serialize};

pub(crate) use self::sequence::{Sequence, is_ordered};

/// The two sources stamp one event within this time of each other.
const NEAR_MILLIS: u64 = 2000;
/// A hook learns of a reply only at the next call's end, and a transcript may list a script's calls only at its own.
const FAR_MILLIS: u64 = 600_000;
const MAX_UNPAIRED: usize = 128;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Overlap {
    /// No prompt or call has been taken from the transcript since the hook's last record.
    pub hook_is_present: bool,
    unpaired: VecDeque<(Origin, Mark)>,
}

/// Where an unpaired event came from, and whether it was used.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Origin {
    Hook,
    Transcript,
    PassedOver,
}

/// Enough of an event to know its twin. It holds no text.
#[derive(Serialize, Deserialize)]
struct Mark {
    kind: String,
    of_subagent: bool,
    id: Option<u64>,
    /// A hash of the tool's name and file, or of the text's start.
    label: u64,
    at: Option<i64>,
}

impl Overlap {
    /// Whether a record of the hook's is used.
    pub fn takes_record(&mut self, record: &Event) -> bool {
        let mark = Mark::of(record);
        self.hook_is_present = true;
        // What is still unpaired when a turn begins has no twin. Of a session's start, only its first prompt may be early.
        if opens_session(record) || opens_turn(record) {
            let may_pair =
                |old: &Mark| old.is_within(NEAR_MILLIS, &mark) && (opens_turn(record) || old.kind == "prompt");
            self.unpaired.retain(|(_, old)| may_pair(old));
        }
        let twin = self.pair(&mark, |origin, old| match origin {
            Origin::Hook => false,
            Origin::Transcript => old.is_plainly(&mark),
            Origin::PassedOver => old.is_plainly(&mark) && (old.id.is_none() || mark.id.is_none() || old.id == mark.id),
        });
        if twin.is_none() {
            self.remember(Origin::Hook, mark);
        }
        twin != Some(Origin::Transcript)
    }

    /// Whether an event of the transcript is used. `next` is the hook's next record, if it has written one.
    pub fn takes_event(&mut self, event: &Event, next: Option<&Event>) -> bool {
        let mark = Mark::of(event);
        let is_call = matches!(event.body, Body::Tool(_));
        let window = if is_call { FAR_MILLIS } else { NEAR_MILLIS };
        let is_twin =
            |origin, old: &Mark| origin == Origin::Hook && (old.is_plainly(&mark) || old.is_within(window, &mark));
        if self.pair(&mark, is_twin).is_some() {
            return false;
        }
        let turn_goes_on = next.is_some_and(|next| !opens_session(next) && !opens_turn(next));
        let covered = self.hook_is_present && turn_goes_on && !opens_turn(event);
        self.hook_is_present &= covered || !is_call && !opens_turn(event);
        self.remember(if covered { Origin::PassedOver } else { Origin::Transcript }, mark);
        !covered
    }

    /// Whether the hook's next record is this same event, stamped a moment later.
    pub fn is_about_to_record(event: &Event, next: &Event) -> bool {
        let (mark, next) = (Mark::of(event), Mark::of(next));
        let is_prompt = opens_turn(event);
        mark.is_same_kind(&next) && mark.is_within(NEAR_MILLIS, &next) && (is_prompt || mark.is_plainly(&next))
    }

    fn pair(&mut self, mark: &Mark, is_twin: impl Fn(Origin, &Mark) -> bool) -> Option<Origin> {
        let twins =
            (0..).zip(&self.unpaired).filter(|(_, (origin, old))| old.is_same_kind(mark) && is_twin(*origin, old));
        let (index, _) = twins.min_by_key(|(_, (_, old))| (!old.has_id_of(mark), old.label != mark.label))?;
        self.unpaired.remove(index).map(|(origin, _)| origin)
    }

    fn remember(&mut self, origin: Origin, mark: Mark) {
        if self.unpaired.len() >= MAX_UNPAIRED {
            self.unpaired.pop_front();
        }
        self.unpaired.push_back((origin, mark));
    }
}

impl Mark {
    fn of(event: &Event) -> Self {
        let label = match &event.body {
            Body::Prompt { text } | Body::Reply { text, .. } => [sanitize::head(text.trim(), 24), ""],
            Body::Tool(call) => [&call.name, call.input.paths().next().unwrap_or_default()],
            _ => ["", ""],
        };
        Self {
            kind: event.body.type_name().into(),
            of_subagent: event.agent.is_some(),
            id: event.id.as_ref().map(|id| digest(&[id.as_bytes()])),
            label: digest(&label.map(str::as_bytes)),
            at: event.at,
        }
    }

    fn is_same_kind(&self, other: &Self) -> bool {
        self.kind == other.kind && self.of_subagent == other.of_subagent
    }

    fn has_id_of(&self, other: &Self) -> bool {
        self.id.is_some() && self.id == other.id
    }

    fn is_within(&self, millis: u64, other: &Self) -> bool {
        self.at.zip(other.at).is_none_or(|(own, other)| own.abs_diff(other) <= millis)
    }

    fn is_plainly(&self, other: &Self) -> bool {
        let window = if self.kind == "reply" { FAR_MILLIS } else { NEAR_MILLIS };
        self.has_id_of(other) || self.label == other.label && self.is_within(window, other)
    }
}

fn opens_session(event: &Event) -> bool {
    event.agent.is_none() && matches!(event.body, Body::Start)
}

fn opens_turn(event: &Event) -> bool {
    event.agent.is_none() && matches!(event.body, Body::Prompt { .. })
}
