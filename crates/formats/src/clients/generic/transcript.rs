//! demur's own log: one event a record, to which the hook adds what it concluded and what it told the agent.

use demur_core::{Event, json};

use crate::Entry;
use crate::json::Value;

pub(crate) fn recognises(record: Value) -> bool {
    let kind = record.get("type").tag().trim_ascii();
    ["start", "prompt", "reply", "tool", "stop"].iter().any(|known| kind.eq_ignore_ascii_case(known.as_bytes()))
}

pub(crate) fn read(line: u64, record: Value) -> Result<Entry, String> {
    let (event, outcome) = Event::parse_recorded(&json::decode(record.raw())).map_err(|error| error.to_string())?;
    Ok(Entry {
        outcome: outcome.filter(|outcome| outcome.get().starts_with('{')),
        advised: record.get("advised").flag(),
        delivered: record.get("delivered").string(),
        ..Entry::new(line, event)
    })
}
