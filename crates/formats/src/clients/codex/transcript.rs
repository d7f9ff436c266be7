//! Codex's rollouts: `sessions/<year>/<month>/<day>/rollout-<time>-<thread>.jsonl`, one for each thread.
//!
//! Most things are written twice: as a `response_item`, which the model saw, and as an `event_msg`, which the
//! person saw. Only the second tells a typed prompt from injected context, or gives an exit code in code mode.

use demur_core::{Body, Event, ToolCall, ToolInput};
use serde::{Deserialize, Serialize};

use super::{outline, script};
use crate::json::{Index, Value};
use crate::log::{Conversation, hash, name};
use crate::{input, prompt, result};

const SHELL: &str = "exec_command";
const PATCH: &str = "apply_patch";

pub(crate) fn recognises(record: Value) -> bool {
    matches!(record.get("type").tag(), b"session_meta" | b"response_item" | b"event_msg" | b"turn_context")
        && record.get("payload").is_object()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Transcript {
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
}

impl Transcript {
    pub fn read(&mut self, record: Value, log: &mut Conversation) {
        let (kind, payload) = (record.get("type").tag(), record.get("payload"));
        log.set_time(record.get("timestamp"));
        if kind == b"session_meta" && !self.derived {
            self.open(payload, log);
        }
        if self.is_inherited(record, payload) {
            return;
        }
        log.set_agent(None);
        match kind {
            b"turn_context" => log.set_cwd(&payload.get("cwd").prose()),
            b"event_msg" => self.event(payload, log),
            b"response_item" if !record.get("metadata").get("compaction_output").is_true() => self.item(payload, log),
            _ => {}
        }
    }

    pub fn leave_history(&mut self) {
        (self.own_ordinal, self.forked_at, self.echo) = (None, None, None);
    }

    fn open(&mut self, meta: Value, log: &mut Conversation) {
        let (thread, spawn) = (meta.get("id"), meta.get("source").get("subagent").get("thread_spawn"));
        let parent = meta.get("parent_thread_id").or(spawn.get("parent_thread_id"));
        let is_subagent = parent.exists() || meta.get("source").get("subagent").exists();
        let root = Some(meta.get("session_id")).filter(|root| root.exists() && root.tag() != thread.tag());
        log.set_session(&if is_subagent { root.unwrap_or(parent).or(thread) } else { thread }.prose());
        log.set_cwd(&meta.get("cwd").prose());
        log.head.agent = name(thread).filter(|_| is_subagent);
        log.head.agent_type = name(meta.get("agent_role").or(spawn.get("agent_role")));
        let derived = parent.exists() || meta.get("forked_from_id").exists();
        let own_ordinal = meta.get("subagent_history_start_ordinal").integer();
        let forked_at = minted_at(thread).filter(|_| derived && own_ordinal.is_none());
        *self = Self { own_ordinal, forked_at, derived, ..Self::default() };
    }

    fn is_inherited(&mut self, record: Value, payload: Value) -> bool {
        self.own_ordinal.take_if(|own| record.get("ordinal").integer().is_none_or(|ordinal| ordinal >= *own));
        self.forked_at.take_if(|forked_at| {
            let turn = payload.get("turn_id");
            turn.exists() && minted_at(turn).is_none_or(|at| at >= *forked_at)
        });
        self.own_ordinal.is_some() || self.forked_at.is_some()
    }

    fn event(&mut self, event: Value, log: &mut Conversation) {
        match event.get("type").tag() {
            b"user_message" => self.prompt(Value::ABSENT, event.get("message"), log),
            b"agent_message" => self.reply(Value::ABSENT, event.get("message"), log),
            b"exec_command_end" => {
                log.result(name(event.get("call_id")).as_deref(), &mut |call| command_result(call, event));
            }
            b"task_complete" | b"turn_complete" => log.stop(event.get("turn_id")),
            b"turn_aborted" => log.interrupt(),
            b"item_completed" => {
                let item = event.get("item");
                match item.get("type").tag() {
                    b"UserMessage" => self.prompt(item.get("id"), item.get("content"), log),
                    b"AgentMessage" => self.reply(item.get("id"), item.get("content"), log),
                    b"CommandExecution" => self.command(item, log),
                    b"FileChange" => self.patch(item, log),
                    _ => {}
                }
                self.has_items = true;
            }
            _ => {}
        }
    }

    fn item(&mut self, item: Value, log: &mut Conversation) {
        let id = name(item.get("call_id"));
        match (item.get("type").tag(), item.get("role").tag()) {
            (b"message", b"assistant") => return self.reply(item.get("id"), item.get("content"), log),
            (b"message", b"user") if !self.announces_prompts => {
                if let Some(words) = prompt::typed(&item.get("content").prose()) {
                    log.hold_prompt(item.get("id"), &words);
                }
            }
            (b"custom_tool_call", _) if item.get("name").tag() == b"exec" => {
                let (script, wrapper) = (item.get("input").prose(), id.unwrap_or_default());
                for (number, (tool, input)) in script::calls(&script).into_iter().enumerate() {
                    log.call(Some(format!("{wrapper}#{number}")), tool, input);
                }
            }
            (b"function_call" | b"custom_tool_call", _) => {
                let (namespace, tool) = (item.get("namespace").prose(), item.get("name").prose());
                let tool = if namespace.starts_with("mcp__") {
                    [namespace.trim_end_matches('_'), &tool].join("__").into()
                } else {
                    tool
                };
                log.call(id, &tool, input::read(item.get("arguments").or(item.get("input"))));
            }
            (b"local_shell_call", _) => log.call(id, "shell", input::read(item.get("action"))),
            (b"web_search_call", _) => {
                log.call(None, "web_search", input::read(item.get("action")));
                log.result(None, &mut |_| {});
            }
            (b"function_call_output" | b"custom_tool_call_output", _) => {
                self.output(&id.unwrap_or_default(), item.get("output"), log);
            }
            _ => return,
        }
        self.echo = None;
    }

    fn prompt(&mut self, id: Value, content: Value, log: &mut Conversation) {
        (self.announces_prompts, self.echo) = (true, None);
        log.drop_prompt();
        if let Some(words) = prompt::typed(&content.prose()) {
            log.prompt(id, &words);
        }
    }

    fn reply(&mut self, id: Value, content: Value, log: &mut Conversation) {
        let text = content.prose();
        let hash = hash(&[text.trim().as_bytes()]);
        if self.echo.take() != Some(hash) {
            self.echo = Some(hash);
            log.reply(id, &text);
        }
    }

    fn command(&mut self, item: Value, log: &mut Conversation) {
        if matches!(item.get("source").tag(), b"user_shell" | b"unified_exec_interaction") {
            return;
        }
        let words: Vec<_> = item.get("command").items().map(Value::prose).collect();
        let command = match &words[..] {
            [_, .., flag, script] if matches!(&**flag, "-lc" | "-c" | "-Command" | "/c") => script.to_string(),
            words => words.join(" "),
        };
        ran(item, SHELL, ToolInput::of("cmd", command), log, &mut |call| command_result(call, item));
    }

    fn patch(&mut self, item: Value, log: &mut Conversation) {
        let mut headers = String::new();
        for (path, change) in item.get("changes").members() {
            let verb = match change.get("type").tag() {
                b"add" => "Add",
                b"delete" => "Delete",
                _ => "Update",
            };
            headers.extend(["*** ", verb, " File: ", &path.prose(), "\n"]);
        }
        ran(item, PATCH, ToolInput::of("command", outline(&headers)), log, &mut |call| {
            call.ok = Some(item.get("status").tag() == b"completed");
            call.created = only_adds(call);
        });
    }

    fn output(&mut self, id: &str, output: Value, log: &mut Conversation) {
        if log.has_call(id) {
            let text = output.prose();
            // A slow command's item comes when it exits.
            let running = text.lines().take(4).any(|line| line.starts_with("Process running with session ID"));
            if !(running && self.has_items) {
                log.result(Some(id), &mut |call| direct_result(call, &text));
            }
            return;
        }
        let failed = output.first().get("text").or(output).tag().starts_with(b"Script failed");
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
fn ran(item: Value, tool: &str, input: ToolInput, log: &mut Conversation, fill: &mut dyn FnMut(&mut ToolCall)) {
    let id = name(item.get("id"));
    if !id.as_deref().is_some_and(|id| log.has_call(id)) {
        log.take_call(&|call| wrapper_of(call).is_some() && tool_of(call) == tool);
        log.call(id.clone(), tool, input);
    }
    log.result(id.as_deref(), fill);
}

fn command_result(call: &mut ToolCall, item: Value) {
    result::absorb_output(call, &item.get("aggregated_output").prose());
    call.ok = item.get("exit_code").integer().map(|code| code == 0);
    if matches!(item.get("status").tag(), b"failed" | b"declined") {
        call.ok = Some(false);
    }
}

fn direct_result(call: &mut ToolCall, text: &str) {
    // Early versions wrap the output and its exit code in JSON.
    if text.starts_with("{\"output\"")
        && let Ok(wrapped) = Index::default().scan(text.as_bytes())
    {
        result::absorb_value(call, wrapped.get("output"));
        call.ok = wrapped.get("metadata").get("exit_code").integer().map(|code| code == 0);
    } else if call.name == PATCH {
        call.ok = Some(result::exit_code(text).map_or(text.starts_with("Success"), |code| code == 0));
    } else {
        result::absorb(call, text);
    }
    call.created |= only_adds(call);
}

/// The call is a patch that applied, and every file in it is new.
fn only_adds(call: &ToolCall) -> bool {
    let patch = call.input.command().filter(|_| call.name == PATCH && call.ok == Some(true)).unwrap_or_default();
    let mut headers = patch.lines().filter(|line| !line.ends_with(" Patch")).peekable();
    headers.peek().is_some() && headers.all(|header| header.starts_with("*** Add File: "))
}

/// The id of the script that is expected to make this call.
fn wrapper_of(call: &Event) -> Option<&str> {
    Some(call.id.as_deref()?.rsplit_once('#')?.0)
}

fn tool_of(call: &Event) -> &str {
    if let Body::Tool(call) = &call.body { &call.name } else { "" }
}

/// The time inside a version 7 UUID.
fn minted_at(id: Value) -> Option<i64> {
    let id = id.text().filter(|id| id.get(13..15) == Some("-7"))?;
    i64::from_str_radix(&[id.get(..8)?, id.get(9..13)?].concat(), 16).ok()
}
