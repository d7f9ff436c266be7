//! Claude Code's transcripts. What `claude -p --output-format stream-json` prints has the same messages, and is read too.

use demur_core::ToolCall;
use serde::{Deserialize, Serialize};

use super::markup::{Details, MARKUP, command_ended, task_notice};
use crate::bounded::push_bounded;
use crate::input;
use crate::json::{Members, Nested, Raw};
use crate::log::{Conversation, Fault, Record, Transcript, hash};

/// Results are kept for this many calls that have not been written yet.
const MAX_EARLY: usize = 16;
/// What tools that scrub logs leave in place of an id that looked like a key.
const SCRUBBED: &str = "REDACTED";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reader {
    /// A message has been read, so it is known whether the log is a subagent's.
    owned: bool,
    /// When the first prompt was queued. A fork writes that, then the older messages that it copied.
    opened: Option<i64>,
    /// Results written before their call: the id's hash, doubled, plus one for a failure.
    early: Vec<u64>,
    /// The hash of the last words given with a refusal, which each of several parallel calls repeats.
    refusal: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Line<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    subtype: Raw<'a>,
    uuid: Raw<'a>,
    session_id: Raw<'a>,
    #[serde(rename = "session_id")]
    stream_session_id: Raw<'a>,
    cwd: Raw<'a>,
    timestamp: Raw<'a>,
    message: Nested<'a, Message<'a>>,
    tool_use_result: Nested<'a, Details<'a>>,
    #[serde(rename = "tool_use_result")]
    stream_result: Nested<'a, Details<'a>>,
    attachment: Nested<'a, Attachment<'a>>,
    data: Nested<'a, Progress<'a>>,
    is_sidechain: Raw<'a>,
    agent_id: Raw<'a>,
    attribution_agent: Raw<'a>,
    #[serde(rename = "subagent_type")]
    stream_agent_type: Raw<'a>,
    /// The call that started the speaker, in stream output.
    #[serde(rename = "parent_tool_use_id")]
    caller: Raw<'a>,
    /// The rest of a stream's notice that a task has ended.
    #[serde(rename = "task_id")]
    task: Raw<'a>,
    #[serde(rename = "tool_use_id")]
    task_caller: Raw<'a>,
    status: Raw<'a>,
    summary: Raw<'a>,
    /// A stream's run has failed, whatever its subtype says.
    #[serde(rename = "is_error")]
    is_error: Raw<'a>,
    forked_from: Raw<'a>,
    is_api_error_message: Raw<'a>,
    is_meta: Raw<'a>,
    is_compact_summary: Raw<'a>,
    repeats_compact_summary: Raw<'a>,
    is_visible_in_transcript_only: Raw<'a>,
    is_synthetic: Raw<'a>,
    origin: Raw<'a>,
    prompt_source: Raw<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message<'a> {
    #[serde(borrow)]
    model: Raw<'a>,
    stop_reason: Raw<'a>,
    content: Nested<'a, Block<'a>>,
}

/// A part of a message: text, a call or a result.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Block<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    text: Raw<'a>,
    id: Raw<'a>,
    name: Raw<'a>,
    input: Raw<'a>,
    tool_use_id: Raw<'a>,
    content: Raw<'a>,
    is_error: Raw<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Attachment<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    command_mode: Raw<'a>,
    prompt: Raw<'a>,
    is_meta: Raw<'a>,
    origin: Raw<'a>,
    prompt_source: Raw<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Progress<'a> {
    #[serde(borrow)]
    hook_event: Raw<'a>,
}

impl<'a> Message<'a> {
    fn text(&self) -> std::borrow::Cow<'_, str> {
        self.content.prose(|block| block.text)
    }

    fn blocks(&self, kind: &str) -> impl Iterator<Item = &Block<'a>> {
        self.content.items().iter().map(|block| &**block).filter(move |block| block.r#type.tag() == kind)
    }
}

impl Transcript for Reader {
    fn recognises(&self, record: &Members) -> bool {
        match record.get("type").tag() {
            "user" | "assistant" if record.get("message").get("content").exists() => true,
            "file-history-snapshot" => record.get("snapshot").exists(),
            "summary" => record.get("leafUuid").exists(),
            "system" if record.get("subtype").tag() == "init" => record.get("session_id").exists(),
            "" => false,
            _ => record.get("sessionId").exists() || record.get("parentUuid").exists(),
        }
    }

    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let line: &Line = &record.parse()?;
        let kind = line.r#type.tag();
        let ends_turn = match (kind, line.subtype.tag()) {
            ("user" | "assistant", _) | ("system", "local_command") => false,
            ("attachment", _) if line.attachment.r#type.tag() == "queued_command" => false,
            ("system", "task_notification") => {
                task_ended(line, log);
                return Ok(());
            }
            // The run failed or ran out of turns, so its last words were no conclusion.
            ("result", subtype) if subtype.starts_with("error") || line.is_error.is_true() => {
                log.set_agent(None);
                log.interrupt();
                return Ok(());
            }
            ("result", _) | ("system", "stop_hook_summary" | "turn_duration") => true,
            ("progress", _) if line.data.hook_event.tag() == "Stop" => true,
            // Stream output names its folder only here.
            ("system", "init") => {
                log.set_place(line.stream_session_id, line.cwd);
                return Ok(());
            }
            ("queue-operation", _) if !self.owned => {
                self.opened = self.opened.or(line.timestamp.time());
                return Ok(());
            }
            _ => return Ok(()),
        };
        self.locate(line, log);
        match kind {
            _ if ends_turn => log.stop(line.uuid),
            "system" => log.drop_prompt(),
            "attachment" => queued(line, log),
            _ if !line.message.is_object() => return Err(Fault::Meaning("the record has no `message` object".into())),
            "user" => self.user(line, log),
            _ => self.assistant(line, log),
        }
        Ok(())
    }

    fn leave_history(&mut self) {
        *self = Self { owned: self.owned, ..Self::default() };
    }
}

impl Reader {
    fn locate(&mut self, line: &Line, log: &mut Conversation) {
        log.set_place(line.session_id.or(line.stream_session_id), line.cwd);
        log.set_time(line.timestamp);
        let agent = if line.is_sidechain.is_true() {
            line.agent_id.name().or_else(|| Some("sidechain".into()))
        } else {
            line.caller.name()
        };
        if !std::mem::replace(&mut self.owned, true) {
            log.head.agent.clone_from(&agent);
        } else if agent.is_none() {
            log.head.agent = None;
        }
        if log.head.agent.is_some() && log.head.agent_type.is_none() {
            log.head.agent_type = line.attribution_agent.name();
        }
        log.set_agent(agent);
        if line.caller.exists() {
            log.start(Raw::ABSENT, line.stream_agent_type.name());
        }
        self.opened.take_if(|opened| log.at.is_none_or(|at| at >= *opened));
        log.copied = self.opened.is_some() || line.forked_from.exists();
    }

    fn assistant(&mut self, line: &Line, log: &mut Conversation) {
        let message = &line.message;
        // The client writes its own errors and apologies as the assistant's.
        if message.model.tag() == "<synthetic>" || line.is_api_error_message.is_true() {
            return log.not_finished();
        }
        self.refusal = None;
        log.set_model(message.model);
        let text = message.text();
        log.reply(line.uuid, &text);
        let mut concludes = !text.trim_start().is_empty();
        for block in message.blocks("tool_use") {
            concludes = false;
            let id = call_id(block.id);
            log.call(id.clone(), &block.name.tool(), input::read(block.input));
            if let Some(position) = self.early.iter().position(|&early| Some(early / 2) == id_hash(&id)) {
                let ok = self.early.remove(position).is_multiple_of(2);
                log.result(id.as_deref(), &mut |call| call.ok = Some(ok));
            }
        }
        // Each block of a message is a line with the message's stop reason, so thinking alone ends nothing.
        match message.stop_reason.tag() {
            "end_turn" if concludes => log.stop(line.uuid),
            "tool_use" => log.not_finished(),
            _ => {}
        }
    }

    fn user(&mut self, line: &Line, log: &mut Conversation) {
        let mut results = line.message.blocks("tool_result").peekable();
        if results.peek().is_some() {
            return results.for_each(|block| self.result(line, block, log));
        }
        let text = line.message.text();
        notice(line.uuid, task_notice(&text), log);
        if line.is_meta.is_true() {
            return;
        }
        log.drop_prompt();
        if text.starts_with("[Request interrupted") {
            log.interrupt();
        }
        let generated = [
            line.is_compact_summary,
            line.repeats_compact_summary,
            line.is_visible_in_transcript_only,
            line.is_synthetic,
        ];
        if generated.into_iter().any(Raw::is_true) || !from_person(line.origin, line.prompt_source) {
            return;
        }
        match MARKUP.typed(&text) {
            // Commands that the client runs by itself, such as /clear, put their name first.
            Some(command) if text.starts_with("<command-name>") => log.hold_prompt(line.uuid, &command),
            Some(words) => log.prompt(line.uuid, &words),
            None if text.is_empty() && line.message.blocks("image").next().is_some() => {
                log.prompt(line.uuid, "[image]")
            }
            None => {}
        }
    }

    fn result(&mut self, line: &Line, block: &Block, log: &mut Conversation) {
        let (id, failed) = (call_id(block.tool_use_id), block.is_error.is_true());
        if line.stream_session_id.exists() {
            stop_subagent(block.tool_use_id, log);
            log.set_agent(line.caller.name());
        }
        let matched = log.result(id.as_deref(), &mut |call| {
            MARKUP.take_result(call, block.content);
            call.ok = Some(!failed);
            line.tool_use_result.add_to(call);
            line.stream_result.add_to(call);
        });
        if !matched && let Some(hash) = id_hash(&id) {
            push_bounded(&mut self.early, hash * 2 + u64::from(failed), MAX_EARLY);
        }
        if failed && let Some(words) = refusal(&block.content.prose()) {
            let hash = Some(hash(&[words.as_bytes()]));
            if std::mem::replace(&mut self.refusal, hash) != hash {
                log.prompt(line.uuid, words);
            }
        }
    }
}

/// What the person typed while the agent was working.
fn queued(line: &Line, log: &mut Conversation) {
    let queued = &line.attachment;
    notice(line.uuid, task_notice(&queued.prompt.prose()), log);
    if matches!(queued.command_mode.tag(), "prompt" | "")
        && from_person(queued.origin, queued.prompt_source)
        && !queued.is_meta.is_true()
        && let Some(words) = MARKUP.typed(&queued.prompt.prose())
    {
        log.not_finished();
        log.prompt(line.uuid, &words);
    }
}

/// A stream's notice that a subagent or a background command has ended.
fn task_ended(line: &Line, log: &mut Conversation) {
    stop_subagent(line.task_caller, log);
    log.set_agent(None);
    notice(line.uuid, command_ended(&line.task.prose(), line.status.tag(), &line.summary.prose()), log);
}

/// Ends the subagent that a call in a stream started, if there is one at work.
fn stop_subagent(call: Raw, log: &mut Conversation) {
    if let Some(agent) = call.name() {
        log.set_agent(Some(agent));
        log.stop(Raw::ABSENT);
    }
}

/// Reports the end of a background command.
fn notice(id: Raw, call: Option<ToolCall>, log: &mut Conversation) {
    if let Some(call) = call {
        log.finished_call(id.name(), &call);
    }
}

fn from_person(origin: Raw, source: Raw) -> bool {
    matches!(origin.get("kind").tag(), "human" | "") && source.tag() != "system"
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
fn call_id(id: Raw) -> Option<String> {
    id.name().filter(|id| !id.contains(SCRUBBED))
}

fn id_hash(id: &Option<String>) -> Option<u64> {
    id.as_ref().map(|id| hash(&[id.as_bytes()]))
}
