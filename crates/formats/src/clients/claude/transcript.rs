//! Claude Code's transcripts: `projects/<folder>/<session>.jsonl`, with subagents in `<session>/subagents/`.
//! What `claude -p --output-format stream-json` prints has the same messages, and is read too.

use serde::{Deserialize, Serialize};

use crate::json::Value;
use crate::log::{Conversation, hash, name};
use crate::{input, prompt, result};

/// Results are kept for this many calls that have not been written yet.
const MAX_EARLY: usize = 16;
/// What tools that scrub logs leave in place of an id that looked like a key.
const SCRUBBED: &str = "REDACTED";

pub(crate) fn recognises(record: Value) -> bool {
    match record.get("type").tag() {
        b"user" | b"assistant" if record.get("message").get("content").exists() => true,
        b"file-history-snapshot" => record.get("snapshot").exists(),
        b"summary" => record.get("leafUuid").exists(),
        b"" => false,
        _ => record.get("sessionId").exists() || record.get("parentUuid").exists(),
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Transcript {
    /// A message has been read, so it is known whether the log is a subagent's.
    owned: bool,
    /// When the first prompt was queued. A fork writes that, then the older messages that it copied.
    opened: Option<i64>,
    /// Results written before their call: the id's hash, doubled, plus one for a failure.
    early: Vec<u64>,
    /// The hash of the last words given with a refusal, which each of several parallel calls repeats.
    refusal: Option<u64>,
}

/// The fields that every message needs, found in one pass over the record's twenty or so.
#[derive(Default)]
struct Envelope<'a> {
    id: Value<'a>,
    session: Value<'a>,
    cwd: Value<'a>,
    time: Value<'a>,
    message: Value<'a>,
    details: Value<'a>,
    /// The call that started the speaker, in stream output.
    caller: Value<'a>,
    sidechain: bool,
    forked: bool,
    api_error: bool,
}

impl<'a> Envelope<'a> {
    fn of(record: Value<'a>) -> Self {
        let mut envelope = Self::default();
        for (key, value) in record.members() {
            match key.tag() {
                b"uuid" => envelope.id = value,
                b"sessionId" => envelope.session = value,
                b"session_id" => envelope.session = envelope.session.or(value),
                b"cwd" => envelope.cwd = value,
                b"timestamp" => envelope.time = value,
                b"message" => envelope.message = value,
                b"toolUseResult" => envelope.details = value,
                b"parent_tool_use_id" => envelope.caller = value,
                b"isSidechain" => envelope.sidechain = value.is_true(),
                b"forkedFrom" => envelope.forked = value.exists(),
                b"isApiErrorMessage" => envelope.api_error = value.is_true(),
                _ => {}
            }
        }
        envelope
    }
}

impl Transcript {
    pub fn read(&mut self, record: Value, log: &mut Conversation) -> Result<(), String> {
        let kind = record.get("type").tag();
        let ends_turn = match kind {
            b"user" | b"assistant" => false,
            b"attachment" if record.get("attachment").get("type").tag() == b"queued_command" => false,
            b"system" => match record.get("subtype").tag() {
                b"stop_hook_summary" | b"turn_duration" => true,
                b"local_command" => false,
                _ => return Ok(()),
            },
            b"progress" if record.get("data").get("hookEvent").tag() == b"Stop" => true,
            b"result" => true,
            b"queue-operation" if !self.owned => {
                self.opened = self.opened.or(record.get("timestamp").time());
                return Ok(());
            }
            _ => return Ok(()),
        };
        let envelope = Envelope::of(record);
        self.locate(record, &envelope, log);
        match kind {
            _ if ends_turn => log.stop(envelope.id),
            b"system" => log.drop_prompt(),
            b"attachment" => queued(record, log),
            _ if !envelope.message.is_object() => return Err("the record has no `message` object".into()),
            b"user" => self.user(record, &envelope, log),
            _ => self.assistant(&envelope, log),
        }
        Ok(())
    }

    pub fn leave_history(&mut self) {
        *self = Self { owned: self.owned, ..Self::default() };
    }

    fn locate(&mut self, record: Value, envelope: &Envelope, log: &mut Conversation) {
        log.set_place(envelope.session, envelope.cwd);
        log.set_time(envelope.time);
        let agent = if envelope.sidechain {
            name(record.get("agentId")).or_else(|| Some("sidechain".into()))
        } else {
            name(envelope.caller)
        };
        if !std::mem::replace(&mut self.owned, true) {
            log.head.agent.clone_from(&agent);
        } else if agent.is_none() {
            log.head.agent = None;
        }
        if log.head.agent.is_some() && log.head.agent_type.is_none() {
            log.head.agent_type = name(record.get("attributionAgent"));
        }
        log.set_agent(agent);
        self.opened.take_if(|opened| log.at.is_none_or(|at| at >= *opened));
        log.copied = self.opened.is_some() || envelope.forked;
    }

    fn assistant(&mut self, envelope: &Envelope, log: &mut Conversation) {
        let Envelope { id, message, .. } = *envelope;
        // The client writes its own errors and apologies as the assistant's.
        if message.get("model").tag() == b"<synthetic>" || envelope.api_error {
            return log.not_finished();
        }
        self.refusal = None;
        let content = message.get("content");
        let text = content.prose();
        log.reply(id, &text);
        let mut concludes = !text.trim_start().is_empty();
        for block in content.items().filter(|block| block.get("type").tag() == b"tool_use") {
            concludes = false;
            let id = call_id(block.get("id"));
            log.call(
                id.clone(),
                &block.get("name").text().unwrap_or("unknown".into()),
                input::read(block.get("input")),
            );
            if let Some(position) = self.early.iter().position(|&early| Some(early / 2) == id_hash(&id)) {
                let ok = self.early.remove(position).is_multiple_of(2);
                log.result(id.as_deref(), &mut |call| call.ok = Some(ok));
            }
        }
        // Each block of a message is a line with the message's stop reason, so thinking alone ends nothing.
        match message.get("stop_reason").tag() {
            b"end_turn" if concludes => log.stop(id),
            b"tool_use" => log.not_finished(),
            _ => {}
        }
    }

    fn user(&mut self, record: Value, envelope: &Envelope, log: &mut Conversation) {
        let content = envelope.message.get("content");
        let mut results = content.items().filter(|block| block.get("type").tag() == b"tool_result").peekable();
        if results.peek().is_some() {
            return results.for_each(|block| self.result(envelope, block, log));
        }
        if record.get("isMeta").is_true() {
            return;
        }
        log.drop_prompt();
        let text = content.prose();
        if text.starts_with("[Request interrupted") {
            log.interrupt();
        }
        let generated = ["isCompactSummary", "repeatsCompactSummary", "isVisibleInTranscriptOnly", "isSynthetic"];
        if generated.iter().any(|flag| record.get(flag).is_true()) || !from_person(record) {
            return;
        }
        let has_image = || content.items().any(|block| block.get("type").tag() == b"image");
        match prompt::typed(&text) {
            // Commands that the client runs by itself, such as /clear, put their name first.
            Some(command) if text.starts_with("<command-name>") => log.hold_prompt(envelope.id, &command),
            Some(words) => log.prompt(envelope.id, &words),
            None if text.is_empty() && has_image() => log.prompt(envelope.id, "[image]"),
            None => {}
        }
    }

    fn result(&mut self, envelope: &Envelope, block: Value, log: &mut Conversation) {
        let (id, content) = (call_id(block.get("tool_use_id")), block.get("content"));
        let failed = block.get("is_error").is_true();
        let matched = log.result(id.as_deref(), &mut |call| {
            result::absorb_value(call, content);
            call.ok = Some(!failed);
            super::absorb_details(call, envelope.details);
        });
        if !matched && let Some(hash) = id_hash(&id) {
            self.early.drain(..self.early.len().saturating_sub(MAX_EARLY - 1));
            self.early.push(hash * 2 + u64::from(failed));
        }
        if failed && let Some(words) = refusal(&content.prose()) {
            let hash = Some(hash(&[words.as_bytes()]));
            if std::mem::replace(&mut self.refusal, hash) != hash {
                log.prompt(envelope.id, words);
            }
        }
    }
}

/// What the person typed while the agent was working.
fn queued(record: Value, log: &mut Conversation) {
    let queued = record.get("attachment");
    if matches!(queued.get("commandMode").tag(), b"prompt" | b"")
        && from_person(queued)
        && !queued.get("isMeta").is_true()
        && let Some(words) = prompt::typed(&queued.get("prompt").prose())
    {
        log.not_finished();
        log.prompt(record.get("uuid"), &words);
    }
}

fn from_person(record: Value) -> bool {
    matches!(record.get("origin").get("kind").tag(), b"human" | b"") && record.get("promptSource").tag() != b"system"
}

/// What the person typed when they refused a call.
fn refusal(result: &str) -> Option<&str> {
    let refused = result.strip_prefix("The user doesn't want to").or(result.strip_prefix("Permission for this tool"))?;
    let (_, words) =
        refused.split_once("the user said:").or_else(|| refused.split_once("reason for the rejection:"))?;
    let words = words.split_once("\n\nNote: The user's next message").map_or(words, |(words, _)| words).trim();
    (!words.is_empty()).then_some(words)
}

/// Calls without a usable id are matched with their results in order.
fn call_id(id: Value) -> Option<String> {
    name(id).filter(|id| !id.contains(SCRUBBED))
}

fn id_hash(id: &Option<String>) -> Option<u64> {
    id.as_ref().map(|id| hash(&[id.as_bytes()]))
}
