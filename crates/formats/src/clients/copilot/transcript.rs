//! Copilot's logs: `session-state/<session>/events.jsonl`, which hold the subagents too.
//! The agent in VS Code writes the same records.

use serde::{Deserialize, Serialize};

use crate::json::Value;
use crate::log::{Conversation, name};
use crate::{input, prompt, result};

pub(crate) fn recognises(record: Value) -> bool {
    let kind = record.get("type").tag();
    let families: [&[u8]; 4] = [b"session.", b"user.", b"assistant.", b"tool.execution_"];
    families.iter().any(|family| kind.starts_with(family)) && record.get("data").is_object()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Transcript {
    /// The main agent's last message asked for no tool. Copilot's "turn" is one model call, and only such a one ends ours.
    concluded: bool,
}

impl Transcript {
    pub fn read(&mut self, record: Value, log: &mut Conversation) {
        let (kind, data, id) = (record.get("type").tag(), record.get("data"), record.get("id"));
        // Early versions know a subagent only by the call that started it.
        let caller = if kind.starts_with(b"subagent.") { "toolCallId" } else { "parentToolCallId" };
        let agent = name(record.get("agentId").or(data.get(caller)));
        let is_main = agent.is_none();
        log.set_agent(agent);
        log.set_time(record.get("timestamp"));
        match kind {
            b"session.start" | b"session.resume" => {
                log.set_session(&data.get("sessionId").prose());
                log.set_cwd(&data.get("context").get("cwd").prose());
            }
            b"session.context_changed" if is_main => log.set_cwd(&data.get("cwd").prose()),
            b"user.message" if matches!(data.get("source").tag(), b"" | b"user") => {
                if let Some(words) = prompt::typed(&data.get("content").prose()) {
                    log.prompt(id, &words);
                }
            }
            b"assistant.message" => {
                log.reply(data.get("messageId").or(id), &data.get("content").prose());
                let concluded = !data.get("toolRequests").first().exists();
                if !concluded {
                    log.not_finished();
                }
                self.concluded = if is_main { concluded } else { self.concluded };
            }
            b"assistant.turn_end" if is_main && std::mem::take(&mut self.concluded) => log.stop(id),
            b"tool.execution_start" => {
                let tool = data.get("toolName").text().unwrap_or("unknown".into());
                log.call(name(data.get("toolCallId")), &tool, input::read(data.get("arguments")));
            }
            b"tool.execution_complete" => complete(data, log),
            b"subagent.started" if !is_main => log.start(id, name(data.get("agentName"))),
            b"subagent.completed" | b"subagent.failed" if !is_main => log.stop(id),
            b"abort" => log.interrupt(),
            _ => {}
        }
    }
}

fn complete(data: Value, log: &mut Conversation) {
    log.result(name(data.get("toolCallId")).as_deref(), &mut |call| {
        // For a shell call, `success` says only that the command was started.
        call.ok = data.get("success").flag().filter(|success| !success || !result::is_shell(call));
        result::absorb_value(call, data.get("result").get("content"));
        call.ok = data.get("shellExecution").get("exitCode").integer().map(|code| code == 0).or(call.ok);
        let edits = data.get("fileEdits");
        call.created |= edits.first().exists() && edits.items().all(|edit| edit.get("kind").tag() == b"create");
    });
}
