//! Reads a payload, and decides which client wrote it.

use demur_core::{Error, Event, Result, json};

use super::dialect::Hooks;
use super::fields::{Fields, same_name};
use super::moment::Moment;
use super::payload::Hook;
use crate::Client;
use crate::json::describe;

impl Hook {
    /// Reads a payload. `named` and `event` come from the command line.
    pub fn parse(named: Client, event: Option<&str>, bytes: &[u8]) -> Result<Self> {
        let text = json::decode(bytes);
        // PowerShell adds a byte-order mark to text that has one already.
        let text = json::mend(text.trim_start_matches('\u{feff}').trim());
        let payload = &one_object(&text)?;

        let client = author(named, payload);
        let Some(hooks) = client.hooks() else {
            return Event::parse(&text).map(|event| Self::own(client, event));
        };
        let dialect = hooks.dialect();
        let given = hooks.event_name(payload.text("hook_event_name").or(event.map(str::to_owned)), payload);
        let given = given.ok_or_else(|| Error::new("no `hook_event_name`, and no --event NAME"))?;
        let name = dialect.events.iter().copied().find(|name| same_name(name, &given));

        let agent = payload.name("agent_id");
        let mut hook = Self {
            client,
            session: payload.name("session_id").unwrap_or_else(|| demur_core::UNNAMED_SESSION.into()),
            cwd: payload.name("cwd"),
            agent_type: agent.as_ref().and_then(|_| payload.name("agent_type")),
            agent,
            name: name.unwrap_or_default(),
            at: payload.get("timestamp").time(),
            transcript: payload.name("transcript_path"),
            model: payload.name("model"),
            occasion: payload.name("source").or_else(|| payload.name(dialect.turn_key?)).unwrap_or_default(),
            moment: name.map_or(Ok(Moment::Ignored), |name| hooks.read(name, payload))?,
        };
        hooks.locate(payload, &mut hook);
        Ok(hook)
    }

    fn own(client: Client, event: Event) -> Self {
        Self {
            client,
            session: event.session.clone(),
            cwd: event.cwd.clone(),
            agent: event.agent.clone(),
            agent_type: None,
            name: "",
            at: event.at,
            transcript: None,
            model: None,
            occasion: String::new(),
            moment: Moment::Own(Box::new(event)),
        }
    }
}

/// The client on the command line wrote the payload, unless it is plainly another's: some clients also run the hooks
/// that they find in another's settings.
fn author(named: Client, payload: &Fields) -> Client {
    let asked = |client: Client, question: &dyn Fn(&dyn Hooks) -> bool| client.hooks().is_some_and(question);
    let recognises = |client: Client| asked(client, &|hooks| hooks.recognises(payload));
    if payload.has("type") && !payload.has("hook_event_name") {
        Client::Generic
    } else if recognises(named) {
        named
    } else {
        let borrower = || Client::first_to_claim(|client| asked(client, &|hooks| hooks.borrows(named, payload)));
        Client::first_to_claim(recognises).or_else(borrower).unwrap_or(named)
    }
}

fn one_object(text: &str) -> Result<Fields<'_>> {
    if text.is_empty() {
        return Err(Error::new("stdin is empty"));
    }
    if text.len() > json::MAX_BYTES {
        return Err(Error::new(format!("the payload is larger than {} MiB", json::MAX_BYTES >> 20)));
    }
    serde_json::from_str(text).map(Fields).map_err(|error| {
        let problem = match error.classify() {
            serde_json::error::Category::Eof => "it is cut off".into(),
            serde_json::error::Category::Data => "it is another kind of value".into(),
            _ => format!("line {}, byte {} is not valid JSON: {}", error.line(), error.column(), describe(&error)),
        };
        Error::new(format!("stdin must be one JSON object, but {problem}"))
    })
}
