//! What a hook reports, in terms that all clients share.

use demur_core::{Event, Result, ToolCall};

use super::digest::Digest;
use super::fields::Fields;
use crate::input;
use crate::json::Raw;
use crate::markup::Markup;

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

impl Moment {
    pub const START: Self = Self::Start { remembers: false };

    pub fn prompt(payload: &Fields, markup: &Markup) -> Result<Self> {
        let text = payload.required("prompt")?;
        // A subagent's prompt is the task that its parent wrote.
        let typed = markup.typed(&text).filter(|_| payload.name("agent_id").is_none());
        Ok(Self::Prompt(typed.map(Into::into)))
    }

    pub fn stop(payload: &Fields) -> Self {
        Self::Stop(payload.text("last_assistant_message"))
    }

    /// A subagent's start or stop, which must never pass for the main agent's.
    pub fn of_subagent(self, payload: &Fields) -> Self {
        if payload.name("agent_id").is_some() { self } else { Self::Ignored }
    }
}

impl Call {
    /// The call's name, id and input, with nothing known of its result.
    pub fn read(payload: &Fields) -> Result<Self> {
        Self::with_arguments(payload, payload.get("tool_input"))
    }

    /// The arguments may be JSON inside a string.
    pub fn with_arguments(payload: &Fields, arguments: Raw) -> Result<Self> {
        let digest = || Digest::of(&arguments.text().unwrap_or(arguments.json().into()));
        let id = payload.name("tool_use_id");
        Ok(Self {
            arguments: if id.is_some() { Digest::default() } else { digest() },
            id,
            tool: ToolCall {
                name: payload.required("tool_name")?,
                input: input::read(arguments),
                ..ToolCall::default()
            },
        })
    }

    /// For a client whose success means, of a shell call, only that the command started.
    pub fn with_tool_result(self, succeeded: Option<bool>, text: Raw, markup: &Markup) -> Self {
        let ok = self.tool.ok_if(succeeded);
        self.with_result(ok, text, markup)
    }

    /// Adds what the result's text shows. An exit code in it overrules `ok`, unless the client reported a failure.
    pub fn with_result(mut self, ok: Option<bool>, text: Raw, markup: &Markup) -> Self {
        self.tool.ok = ok;
        markup.take_result(&mut self.tool, text);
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
