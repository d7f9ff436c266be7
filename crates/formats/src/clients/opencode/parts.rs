//! The parts of OpenCode's messages, which the plugin and an export give in the same shape.

use demur_core::ToolCall;
use serde::Deserialize;

use crate::json::{Nested, Raw};
use crate::markup::Markup;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Part<'a> {
    #[serde(borrow)]
    pub r#type: Raw<'a>,
    pub id: Raw<'a>,
    pub text: Raw<'a>,
    /// OpenCode wrote it, such as the text of a file that the person named.
    pub synthetic: Raw<'a>,
    /// It is shown to the person and kept from the model.
    pub ignored: Raw<'a>,
    /// Of a compaction: a request was too long, and its prompt will be sent again.
    pub overflow: Raw<'a>,
    pub time: Raw<'a>,
    #[serde(rename = "callID")]
    pub call_id: Raw<'a>,
    pub tool: Raw<'a>,
    /// The tool, in OpenCode 2.
    pub name: Raw<'a>,
    pub state: Nested<'a, State<'a>>,
}

/// How far a call has got.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct State<'a> {
    #[serde(borrow)]
    status: Raw<'a>,
    pub input: Raw<'a>,
    output: Raw<'a>,
    error: Raw<'a>,
    metadata: Raw<'a>,
    pub time: Raw<'a>,
    /// The output of an MCP tool, and of every tool in OpenCode 2.
    content: Raw<'a>,
    /// The metadata, in early builds of OpenCode 2.
    structured: Raw<'a>,
}

impl Part<'_> {
    /// Whether it is text that the message's author wrote.
    pub fn is_said(&self) -> bool {
        self.r#type.tag() == "text" && !self.synthetic.is_true() && !self.ignored.is_true()
    }
}

/// The words that a person typed in a message, if there are any.
pub(super) fn typed<'a>(texts: impl Iterator<Item = Raw<'a>>) -> Option<String> {
    let words: Vec<String> = texts.filter_map(|text| Some(Markup::NONE.typed(&text.text()?)?.into())).collect();
    (!words.is_empty()).then(|| words.join("\n"))
}

/// Some providers number their calls afresh in each message, so a call's own id is not enough.
pub(super) fn call_id(message: Raw, call: Raw) -> Option<String> {
    Some(format!("{}/{}", message.name()?, call.name()?))
}

impl<'a> State<'a> {
    pub fn has_ended(&self) -> bool {
        matches!(self.status.tag(), "completed" | "error")
    }

    /// The calls that a script made, if this is OpenCode 2's `execute`. Each has a `tool` beside the fields of a state.
    pub fn script_calls(&self) -> Vec<Raw<'a>> {
        self.metadata.get("toolCalls").items()
    }

    /// Gives the call its result.
    pub fn add_to(&self, call: &mut ToolCall) {
        Markup::NONE.take_result(call, self.output.or(self.content).or(self.error));
        let metadata = self.metadata.or(self.structured).members();
        call.created |= metadata.get("exists").flag() == Some(false);
        let exit = metadata.get("exit");
        call.ok = match (self.status.tag(), exit.json()) {
            ("error", _) => Some(false),
            (_, "") => call.ok_if(Some(true)),
            // It is null for a command that was stopped.
            _ => Some(exit.integer() == Some(0)),
        };
    }
}
