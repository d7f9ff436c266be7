//! Codex's rollouts: `sessions/<year>/<month>/<day>/rollout-<time>-<thread>.jsonl`, one for each thread.
//!
//! Most things are written twice: as a `response_item`, which the model saw, and as an `event_msg`, which the
//! person saw. Only the second tells a typed prompt from injected context, or gives an exit code in code mode.

use demur_core::{Body, Event, ToolCall, ToolInput, json};
use serde::{Deserialize, Serialize};

use super::markup::{MARKUP, succeeded};
use super::results::{PATCH, SHELL, command_result, only_adds, patch_input};
use super::script;
use super::stream::{self, Stream};
use crate::input;
use crate::json::{Members, Nested, Raw};
use crate::log::{Conversation, Fault, Record, Transcript, hash};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reader {
    /// A fork or a subagent opens with a copy of its parent's history. Its own begins at this ordinal, or else
    /// with the first turn whose id is no older than `forked_at`.
    own_ordinal: Option<i64>,
    forked_at: Option<i64>,
    /// The log names the thread that it was forked from, so a second `session_meta` is a copy.
    derived: bool,
    /// The log has an `event_msg` for each typed prompt.
    announces_prompts: bool,
    /// The log has an item for each command and patch that ran.
    has_items: bool,
    /// The hash of the last reply, until its second record has passed.
    echo: Option<u64>,
    stream: Stream,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Line<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    timestamp: Raw<'a>,
    ordinal: Raw<'a>,
    metadata: Raw<'a>,
    payload: Nested<'a, Payload<'a>>,
}

/// The fields of every type of record.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Payload<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    id: Raw<'a>,
    turn_id: Raw<'a>,
    cwd: Raw<'a>,
    model: Raw<'a>,
    session_id: Raw<'a>,
    source: Raw<'a>,
    parent_thread_id: Raw<'a>,
    forked_from_id: Raw<'a>,
    agent_role: Raw<'a>,
    subagent_history_start_ordinal: Raw<'a>,
    role: Raw<'a>,
    message: Raw<'a>,
    content: Raw<'a>,
    call_id: Raw<'a>,
    namespace: Raw<'a>,
    name: Raw<'a>,
    input: Raw<'a>,
    arguments: Raw<'a>,
    action: Raw<'a>,
    output: Raw<'a>,
    aggregated_output: Raw<'a>,
    exit_code: Raw<'a>,
    status: Raw<'a>,
    item: Nested<'a, Item<'a>>,
}

/// Something that the person saw completed.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Item<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    id: Raw<'a>,
    content: Raw<'a>,
    source: Raw<'a>,
    command: Raw<'a>,
    changes: Raw<'a>,
    aggregated_output: Raw<'a>,
    exit_code: Raw<'a>,
    status: Raw<'a>,
}

/// How early versions wrap a command's output.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Wrapped<'a> {
    #[serde(borrow)]
    output: Raw<'a>,
    metadata: Raw<'a>,
}

impl Transcript for Reader {
    fn recognises(&self, record: &Members) -> bool {
        matches!(record.get("type").tag(), "session_meta" | "response_item" | "event_msg" | "turn_context")
            && record.get("payload").is_object()
            || stream::recognises(record)
    }

    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let line: &Line = &record.parse()?;
        let (kind, payload) = (line.r#type.tag(), &*line.payload);
        if stream::has_type(kind) {
            return self.stream.read(record, log);
        }
        log.set_time(line.timestamp);
        if kind == "session_meta" && !self.derived {
            self.open(payload, log);
        }
        if self.is_inherited(line) {
            return Ok(());
        }
        log.set_agent(None);
        match kind {
            "turn_context" => {
                log.set_cwd(&payload.cwd.prose());
                log.set_model(payload.model);
            }
            "event_msg" => self.event(payload, log),
            "response_item" if !line.metadata.get("compaction_output").is_true() => self.item(payload, log),
            _ => {}
        }
        Ok(())
    }

    fn leave_history(&mut self) {
        (self.own_ordinal, self.forked_at, self.echo) = (None, None, None);
    }
}

impl Reader {
    fn open(&mut self, meta: &Payload, log: &mut Conversation) {
        let (thread, spawn) = (meta.id, meta.source.get("subagent").get("thread_spawn"));
        let parent = meta.parent_thread_id.or(spawn.get("parent_thread_id"));
        let is_subagent = parent.exists() || meta.source.get("subagent").exists();
        let root = Some(meta.session_id).filter(|root| root.exists() && root.tag() != thread.tag());
        log.set_session(&if is_subagent { root.unwrap_or(parent).or(thread) } else { thread }.prose());
        log.set_cwd(&meta.cwd.prose());
        log.head.agent = thread.name().filter(|_| is_subagent);
        log.head.agent_type = meta.agent_role.or(spawn.get("agent_role")).name();
        let derived = parent.exists() || meta.forked_from_id.exists();
        let own_ordinal = meta.subagent_history_start_ordinal.integer();
        let forked_at = minted_at(thread).filter(|_| derived && own_ordinal.is_none());
        *self = Self { own_ordinal, forked_at, derived, ..Self::default() };
    }

    fn is_inherited(&mut self, line: &Line) -> bool {
        self.own_ordinal.take_if(|own| line.ordinal.integer().is_none_or(|ordinal| ordinal >= *own));
        self.forked_at.take_if(|forked_at| {
            let turn = line.payload.turn_id;
            turn.exists() && minted_at(turn).is_none_or(|at| at >= *forked_at)
        });
        self.own_ordinal.is_some() || self.forked_at.is_some()
    }

    fn event(&mut self, event: &Payload, log: &mut Conversation) {
        match event.r#type.tag() {
            "user_message" => self.prompt(Raw::ABSENT, event.message, log),
            "agent_message" => self.reply(Raw::ABSENT, event.message, log),
            "exec_command_end" => {
                log.result(event.call_id.name().as_deref(), &mut |call| {
                    command_result(call, event.aggregated_output, event.exit_code, event.status)
                });
            }
            "task_complete" | "turn_complete" => log.stop(event.turn_id),
            "turn_aborted" => log.interrupt(),
            "item_completed" => {
                let item = &*event.item;
                match item.r#type.tag() {
                    "UserMessage" => self.prompt(item.id, item.content, log),
                    "AgentMessage" => self.reply(item.id, item.content, log),
                    "CommandExecution" => self.command(item, log),
                    "FileChange" => self.patch(item, log),
                    _ => {}
                }
                self.has_items = true;
            }
            _ => {}
        }
    }

    fn item(&mut self, item: &Payload, log: &mut Conversation) {
        let id = item.call_id.name();
        match (item.r#type.tag(), item.role.tag()) {
            ("message", "assistant") => return self.reply(item.id, item.content, log),
            ("message", "user") if !self.announces_prompts => {
                if let Some(words) = MARKUP.typed(&item.content.prose()) {
                    log.hold_prompt(item.id, &words);
                }
            }
            ("custom_tool_call", _) if item.name.tag() == "exec" => {
                let (script, wrapper) = (item.input.prose(), id.unwrap_or_default());
                for (number, (tool, input)) in script::calls(&script).into_iter().enumerate() {
                    log.call(Some(format!("{wrapper}#{number}")), tool, input);
                }
            }
            ("function_call" | "custom_tool_call", _) => {
                let (namespace, tool) = (item.namespace.prose(), item.name.prose());
                let tool = if namespace.starts_with("mcp__") {
                    [namespace.trim_end_matches('_'), &tool].join("__").into()
                } else {
                    tool
                };
                log.call(id, &tool, input::read(item.arguments.or(item.input)));
            }
            ("local_shell_call", _) => log.call(id, "shell", input::read(item.action)),
            ("web_search_call", _) => {
                log.call(None, "web_search", input::read(item.action));
                log.result(None, &mut |_| {});
            }
            ("function_call_output" | "custom_tool_call_output", _) => {
                self.output(&id.unwrap_or_default(), item.output, log);
            }
            _ => return,
        }
        self.echo = None;
    }

    fn prompt(&mut self, id: Raw, content: Raw, log: &mut Conversation) {
        (self.announces_prompts, self.echo) = (true, None);
        log.drop_prompt();
        if let Some(words) = MARKUP.typed(&content.prose()) {
            log.prompt(id, &words);
        }
    }

    fn reply(&mut self, id: Raw, content: Raw, log: &mut Conversation) {
        let text = content.prose();
        let hash = hash(&[text.trim().as_bytes()]);
        if self.echo.take() != Some(hash) {
            self.echo = Some(hash);
            log.reply(id, &text);
        }
    }

    fn command(&mut self, item: &Item, log: &mut Conversation) {
        if matches!(item.source.tag(), "user_shell" | "unified_exec_interaction") {
            return;
        }
        let words: Vec<_> = item.command.items().into_iter().map(Raw::prose).collect();
        let command = match &words[..] {
            [_, .., flag, script] if matches!(&**flag, "-lc" | "-c" | "-Command" | "/c") => script.to_string(),
            words => words.join(" "),
        };
        ran(item, SHELL, ToolInput::of("cmd", command), log, &mut |call| {
            command_result(call, item.aggregated_output, item.exit_code, item.status)
        });
    }

    fn patch(&mut self, item: &Item, log: &mut Conversation) {
        let changes = item.changes.members().0.into_iter().map(|(path, change)| (path, change.get("type")));
        ran(item, PATCH, patch_input(changes), log, &mut |call| {
            call.ok = Some(item.status.tag() == "completed");
            call.created = only_adds(call);
        });
    }

    fn output(&mut self, id: &str, output: Raw, log: &mut Conversation) {
        if log.has_call(id) {
            let text = output.prose();
            // A slow command's item comes when it exits.
            let running = text.lines().take(4).any(|line| line.starts_with("Process running with session ID"));
            if !(running && self.has_items) {
                log.result(Some(id), &mut |call| direct_result(call, &text));
            }
            return;
        }
        let failed = output.first().get("text").or(output).tag().starts_with("Script failed");
        let mut blamed = false;
        while let Some(call) = log.take_call(&|call| wrapper_of(call) == Some(id)) {
            // A script stops at the call that fails. A command or patch that leaves no item and no failure never ran.
            let itemised = self.has_items && matches!(tool_of(&call), SHELL | PATCH);
            if !blamed && (failed || !itemised) {
                log.complete(call, &mut |call| call.ok = failed.then_some(false));
                blamed = failed;
            }
        }
    }
}

/// Gives a call that has an item of its own, in place of the one that a script was expected to make.
fn ran(item: &Item, tool: &str, input: ToolInput, log: &mut Conversation, fill: &mut dyn FnMut(&mut ToolCall)) {
    let id = item.id.name();
    if !id.as_deref().is_some_and(|id| log.has_call(id)) {
        log.take_call(&|call| wrapper_of(call).is_some() && tool_of(call) == tool);
        log.call(id.clone(), tool, input);
    }
    log.result(id.as_deref(), fill);
}

fn direct_result(call: &mut ToolCall, text: &str) {
    if text.starts_with("{\"output\"")
        && let Ok(wrapped) = serde_json::from_str::<Wrapped>(&json::mend(text))
    {
        MARKUP.take_result(call, wrapped.output);
        call.ok = wrapped.metadata.get("exit_code").integer().map(|code| code == 0);
    } else if call.name == PATCH {
        call.ok = Some(succeeded(text).unwrap_or(text.starts_with("Success")));
    } else {
        MARKUP.take_text(call, text);
    }
    call.created |= only_adds(call);
}

/// The id of the script that is expected to make this call.
fn wrapper_of(call: &Event) -> Option<&str> {
    Some(call.id.as_deref()?.rsplit_once('#')?.0)
}

fn tool_of(call: &Event) -> &str {
    if let Body::Tool(call) = &call.body { &call.name } else { "" }
}

/// The time inside a version 7 UUID.
fn minted_at(id: Raw) -> Option<i64> {
    let id = id.text().filter(|id| id.get(13..15) == Some("-7"))?;
    i64::from_str_radix(&[id.get(..8)?, id.get(9..13)?].concat(), 16).ok()
}
