//! The clients, and which of them wrote a payload.

use demur_core::Result;

use super::fields::{Fields, same_name};
use super::{Form, Moment};
use crate::clients::{claude, codex, copilot, cursor, gemini, vscode};
use crate::{Client, Format};

/// All that sets one client's hooks apart.
pub(crate) struct Dialect {
    /// The hook events to register. None of them comes before a tool, so none can block one.
    pub events: &'static [&'static str],
    /// Those whose reply reaches the model without making it take another turn.
    pub to_agent: &'static [&'static str],
    /// Those whose `systemMessage` is shown to the person.
    pub to_person: &'static [&'static str],
    pub form: Form,
    /// The transcript that has the reply text which the payloads lack.
    pub transcript: Option<Format>,
    /// Reads a payload, given its event's name as `events` spells it.
    pub read: fn(&str, Fields) -> Result<Moment>,
}

impl Client {
    /// The hook events to register, as the client's settings spell them.
    pub fn events(self) -> &'static [&'static str] {
        self.dialect().map_or(&[], |dialect| dialect.events)
    }

    /// Whether the reviewers may be missing as subagents, so that route advice must carry their instructions.
    pub fn lacks_reviewers(self) -> bool {
        self == Self::Cursor
    }

    pub(crate) fn dialect(self) -> Option<&'static Dialect> {
        match self {
            Self::Claude => Some(&claude::hook::DIALECT),
            Self::Codex => Some(&codex::hook::DIALECT),
            Self::Gemini => Some(&gemini::hook::DIALECT),
            Self::Copilot => Some(&copilot::hook::DIALECT),
            Self::Vscode => Some(&vscode::hook::DIALECT),
            Self::Cursor => Some(&cursor::hook::DIALECT),
            Self::Generic => None,
        }
    }

    /// Who wrote a payload. Copilot, VS Code and Cursor run each other's and Claude's hooks, so the client named
    /// on the command line only settles what the payload leaves open.
    pub(crate) fn detect(named: Self, payload: Fields) -> Self {
        let event = payload.text("hook_event_name");
        let is_event = |names: &[&str]| event.iter().any(|event| names.iter().any(|name| same_name(name, event)));
        let transcript = payload.text("transcript_path");
        let stamped = payload.has("timestamp");

        if event.is_none() && (payload.has("type") || named == Self::Generic && !payload.has("session_id")) {
            Self::Generic
        } else if payload.has_any(&["cursor_version", "conversation_id"]) {
            Self::Cursor
        } else if is_event(&["BeforeAgent", "AfterAgent", "BeforeTool", "AfterTool", "PreCompress"]) {
            Self::Gemini
        } else if payload.has_any(&["tool_result", "tool_args", "initial_prompt", "parent_agent_id"])
            || stamped && payload.has("stop_reason")
            || event.is_none() && payload.spells("sessionId")
        {
            Self::Copilot
        } else if payload.has("prompt_id") || is_event(&["MessageDisplay", "PostToolBatch"]) {
            Self::Claude
        } else if payload.has("turn_id") || transcript.as_ref().is_some_and(|path| is_rollout(path)) {
            Self::Codex
        } else if payload.spells("hookEventName") {
            Self::Vscode
        } else if named == Self::Gemini && is_event(&["SessionStart", "SessionEnd"]) || named == Self::Vscode {
            named
        } else if stamped && !payload.has("permission_mode") {
            let resumable = payload.text("source").is_some_and(|source| source != "new");
            match (transcript.is_some(), payload.has("tool_use_id")) {
                (true, _) if resumable => Self::Gemini,
                (false, false) => Self::Copilot,
                _ => Self::Vscode,
            }
        } else if named == Self::Codex || transcript.is_none() && matches!(named, Self::Copilot | Self::Cursor) {
            named
        } else {
            Self::Claude
        }
    }
}

fn is_rollout(path: &str) -> bool {
    path.rsplit(['/', '\\']).next().is_some_and(|name| name.starts_with("rollout-"))
}
