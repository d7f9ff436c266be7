//! demur's own log: one event a record, to which the hook adds what it concluded and what it told the agent.

use demur_core::Event;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Entry;
use crate::json::{Members, Raw};
use crate::log::{Conversation, Fault, Record, Transcript};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reader {}

/// What the hook writes beside an event.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Recorded<'a> {
    outcome: Option<Box<RawValue>>,
    #[serde(borrow)]
    advised: Raw<'a>,
    delivered: Raw<'a>,
    ran_in: Raw<'a>,
}

impl Transcript for Reader {
    fn recognises(&self, record: &Members) -> bool {
        let kind = record.get("type").tag().trim_ascii();
        ["start", "prompt", "reply", "tool", "stop"].iter().any(|known| kind.eq_ignore_ascii_case(known))
    }

    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let recorded: Recorded = record.parse()?;
        let event = Event::parse(record.json()).map_err(|error| Fault::Meaning(error.to_string()))?;
        log.set_cwd(&recorded.ran_in.prose());
        log.relay(Entry {
            outcome: recorded.outcome.filter(|outcome| outcome.get().starts_with('{')),
            advised: recorded.advised.flag(),
            delivered: recorded.delivered.string(),
            ..Entry::new(0, event)
        });
        Ok(())
    }
}
