//! One payload, read into terms that all clients share.

use std::borrow::Cow;

use demur_core::{Body, Error, Event, Result, ToolCall, json};

use super::fields::{Fields, same_name};
use super::{Client, Digest};
use crate::clients::copilot;
use crate::json::{Fault, Index, Value};
use crate::{input, prompt, result};

/// One run of a hook.
#[derive(Clone)]
pub struct Hook {
    /// The client that wrote the payload.
    pub client: Client,
    pub session: String,
    pub cwd: Option<String>,
    /// The subagent that the hook ran for.
    pub agent: Option<String>,
    pub(crate) agent_type: Option<String>,
    /// The hook event's name, as the client's settings spell it.
    pub(crate) name: &'static str,
    pub(crate) at: Option<i64>,
    pub(crate) transcript: Option<String>,
    /// What tells this hook from an earlier one of its name: why the session starts, or the prompt being worked on.
    pub(crate) occasion: String,
    pub(crate) moment: Moment,
}

/// What a hook reports.
#[derive(Clone)]
pub(crate) enum Moment {
    /// `remembers`: the conversation is resumed with its earlier briefing in it.
    Start {
        remembers: bool,
    },
    /// The conversation is about to be summarised, and no start will follow.
    Compact,
    /// `None` for text that no person typed.
    Prompt(Option<String>),
    /// Part of a message, as it streams.
    Piece(Piece),
    /// A message that is given only once the calls it announced have run.
    Said(String),
    Calls(Vec<Call>),
    /// The turn's last message.
    Stop(Option<String>),
    /// All of the turn's messages, joined.
    StopAfter(String),
    /// The client is closing: the last chance to read its transcript.
    End,
    /// An event in demur's own format.
    Own(Box<Event>),
    Ignored,
}

#[derive(Clone)]
pub(crate) struct Piece {
    pub message: Option<String>,
    pub index: u32,
    pub last: bool,
    pub text: String,
}

#[derive(Clone)]
pub(crate) struct Call {
    pub id: Option<String>,
    /// The arguments in full, which tell apart calls that have no id.
    pub arguments: Digest,
    pub tool: ToolCall,
}

impl Hook {
    /// Reads a payload. `named` and `event` come from the command line, and yield to what the payload says.
    pub fn parse(named: Client, event: Option<&str>, bytes: &[u8]) -> Result<Self> {
        let text = json::decode(bytes);
        let mut index = Index::default();
        let payload = Fields(one_object(&mut index, text.trim())?);

        let client = Client::detect(named, payload);
        let Some(dialect) = client.dialect() else {
            return Event::parse(&text).map(Self::own);
        };
        let given = payload.text("hook_event_name").or(event.map(str::to_owned));
        let given = match client {
            Client::Copilot => copilot::hook::event_name(given, payload),
            _ => given,
        };
        let given = given.ok_or_else(|| Error::new("no `hook_event_name`, and no --event NAME"))?;
        let name = dialect.events.iter().copied().find(|name| same_name(name, &given));
        let moment = name.map_or(Ok(Moment::Ignored), |name| (dialect.read)(name, payload))?;

        let first = |keys: &[&str]| keys.iter().find_map(|key| payload.name(key));
        let agent = payload.name("agent_id");
        // A Copilot subagent has a session id of its own, but belongs to its parent's session.
        let parent = payload.name("parent_agent_id").filter(|_| agent == payload.name("session_id"));
        Ok(Self {
            client,
            session: parent.or_else(|| first(&["conversation_id", "session_id"])).unwrap_or_else(|| "default".into()),
            cwd: payload.name("cwd").or_else(|| payload.get("workspace_roots").first().string()),
            agent_type: agent.as_ref().and_then(|_| first(&["agent_type", "agent_name"])),
            agent,
            name: name.unwrap_or_default(),
            at: payload.get("timestamp").time(),
            transcript: payload.name("transcript_path"),
            occasion: first(&["source", "prompt_id", "turn_id", "generation_id"]).unwrap_or_default(),
            moment,
        })
    }

    fn own(event: Event) -> Self {
        Self {
            client: Client::Generic,
            session: event.session.clone(),
            cwd: event.cwd.clone(),
            agent: event.agent.clone(),
            agent_type: None,
            name: "",
            at: event.at,
            transcript: None,
            occasion: String::new(),
            moment: Moment::Own(Box::new(event)),
        }
    }

    /// Whether this is a hook event that demur has no use for.
    pub fn is_ignored(&self) -> bool {
        matches!(self.moment, Moment::Ignored)
    }

    pub fn is_start(&self) -> bool {
        matches!(self.moment, Moment::Start { .. })
    }

    /// An event of this hook's session and agent.
    pub(crate) fn event(&self, body: Body, at: i64) -> Event {
        Event {
            session: self.session.clone(),
            client: self.client.name().into(),
            at: Some(at),
            cwd: self.cwd.clone(),
            agent: self.agent.clone(),
            agent_type: self.agent_type.clone(),
            ..Event::new(body)
        }
    }
}

impl Moment {
    pub const START: Self = Self::Start { remembers: false };

    pub fn prompt(payload: Fields) -> Result<Self> {
        let text = payload.required("prompt")?;
        // A subagent's prompt is the task that its parent wrote.
        let typed = prompt::typed(&text).filter(|_| payload.name("agent_id").is_none());
        Ok(Self::Prompt(typed.map(Into::into)))
    }

    pub fn stop(payload: Fields) -> Self {
        Self::Stop(payload.text("last_assistant_message"))
    }

    /// A subagent's start or stop, which must never pass for the main agent's.
    pub fn of_subagent(self, payload: Fields) -> Self {
        if payload.name("agent_id").is_some() { self } else { Self::Ignored }
    }
}

impl Call {
    /// The call's name, id and input, with nothing known of its result.
    pub fn read(payload: Fields) -> Result<Self> {
        let arguments = payload.get("tool_input").or(payload.get("tool_args"));
        let id = payload.name("tool_use_id");
        Ok(Self {
            arguments: if id.is_some() { Digest::default() } else { Digest::of(&as_json(arguments)) },
            id,
            tool: ToolCall {
                name: payload.required("tool_name")?,
                input: input::read(arguments),
                ..ToolCall::default()
            },
        })
    }

    /// For a client whose success means, of a shell call, only that the command started.
    pub fn with_tool_result(self, succeeded: Option<bool>, text: Value) -> Self {
        let ok = succeeded.filter(|succeeded| !succeeded || !result::is_shell(&self.tool));
        self.with_result(ok, text)
    }

    /// Adds what the result's text shows. An exit code in it overrules `ok`, unless the client reported a failure.
    pub fn with_result(mut self, ok: Option<bool>, text: Value) -> Self {
        self.tool.ok = ok;
        result::absorb_value(&mut self.tool, text);
        if ok == Some(false) {
            self.tool.ok = ok;
        }
        self
    }
}

impl From<Call> for Moment {
    fn from(call: Call) -> Self {
        Self::Calls(vec![call])
    }
}

/// A value's JSON text, which the client may have wrapped in a string.
pub(crate) fn as_json(value: Value<'_>) -> Cow<'_, str> {
    value.text().unwrap_or_else(|| json::decode(value.raw()))
}

fn one_object<'a>(index: &'a mut Index, text: &'a str) -> Result<Value<'a>> {
    if text.is_empty() {
        return Err(Error::new("stdin is empty"));
    }
    if text.len() > json::MAX_BYTES {
        return Err(Error::new(format!("the payload is larger than {} MiB", json::MAX_BYTES >> 20)));
    }
    let problem = match index.scan(text.as_bytes()) {
        Ok(value) if !value.is_object() => "it is another kind of value".into(),
        Ok(value) if value.raw().len() < text.len() => "more follows it".into(),
        Ok(value) => return Ok(value),
        Err(Fault::Unexpected(at)) => format!("byte {} is not valid JSON", at + 1),
        Err(Fault::TooDeep) => format!("it is nested deeper than the limit of {} levels", json::MAX_DEPTH),
        Err(_) => "it is cut off".to_owned(),
    };
    Err(Error::new(format!("stdin must be one JSON object, but {problem}")))
}
