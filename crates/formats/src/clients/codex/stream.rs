//! What `codex exec --json` prints. It has no prompt, time, folder or model, and none of a subagent's calls.

use demur_core::ToolInput;
use serde::{Deserialize, Serialize};

use super::results::{PATCH, SHELL, command_result, only_adds, patch_input};
use crate::input;
use crate::json::{Members, Nested, Raw};
use crate::log::{Conversation, Fault, Record, hash};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Stream {
    /// A hash of the log's path and of each run in it so far, since every run numbers its items from zero.
    run: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Line<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    thread_id: Raw<'a>,
    item: Nested<'a, Item<'a>>,
}

/// The fields of every type of item.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Item<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    id: Raw<'a>,
    status: Raw<'a>,
    text: Raw<'a>,
    command: Raw<'a>,
    aggregated_output: Raw<'a>,
    exit_code: Raw<'a>,
    changes: Raw<'a>,
    server: Raw<'a>,
    tool: Raw<'a>,
    arguments: Raw<'a>,
    result: Raw<'a>,
    query: Raw<'a>,
}

pub(super) fn recognises(record: &Members) -> bool {
    match record.get("type").tag() {
        "thread.started" => record.get("thread_id").exists(),
        "item.started" | "item.completed" => record.get("item").is_object(),
        _ => false,
    }
}

/// Whether a record of this type is the stream's. A rollout's types have no dot.
pub(super) fn has_type(kind: &str) -> bool {
    kind.contains('.')
}

impl Stream {
    pub fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let line: &Line = &record.parse()?;
        match line.r#type.tag() {
            "thread.started" => {
                log.set_session(&line.thread_id.prose());
                self.run = hash(&[log.path.as_bytes(), &self.run.to_le_bytes()]);
            }
            "item.started" => drop(self.call(&line.item, log)),
            "item.completed" => self.complete(&line.item, log),
            "turn.completed" => log.stop(Raw::ABSENT),
            "turn.failed" => log.interrupt(),
            _ => {}
        }
        Ok(())
    }

    fn complete(&self, item: &Item, log: &mut Conversation) {
        if item.r#type.tag() == "agent_message" {
            return log.reply(self.id(item), &item.text.prose());
        }
        let Some(id) = self.call(item, log) else { return };
        log.result(Some(&id), &mut |call| match item.r#type.tag() {
            "command_execution" => command_result(call, item.aggregated_output, item.exit_code, item.status),
            _ => {
                call.ok = Some(item.status.tag() != "failed");
                call.take_result(&item.result.get("content").prose());
                call.created = only_adds(call);
            }
        });
    }

    /// Reports the item if it is a call, and gives its id.
    fn call(&self, item: &Item, log: &mut Conversation) -> Option<String> {
        let (tool, input) = match item.r#type.tag() {
            // The command is inside `bash -lc`, which the reader of command lines looks into.
            "command_execution" => (SHELL.into(), ToolInput::of("cmd", item.command.prose())),
            "file_change" => {
                let changes = item.changes.items().into_iter().map(|change| (change.get("path"), change.get("kind")));
                (PATCH.into(), patch_input(changes))
            }
            "mcp_tool_call" => {
                (format!("mcp__{}__{}", item.server.name()?, item.tool.name()?), input::read(item.arguments))
            }
            "collab_tool_call" if item.tool.tag() == "wait" => ("wait_agent".into(), ToolInput::default()),
            "collab_tool_call" => (item.tool.name()?, ToolInput::default()),
            "web_search" => ("web_search".into(), ToolInput::of("query", item.query.prose())),
            _ => return None,
        };
        if log.head.file.is_none() {
            log.head.file = item.changes.first().get("path").name();
        }
        let id = self.id(item);
        log.call(Some(id.clone()), &tool, input);
        Some(id)
    }

    fn id(&self, item: &Item) -> String {
        format!("{:x}", hash(&[&self.run.to_le_bytes(), item.id.tag().as_bytes()]))
    }
}
