//! Copilot's logs: `session-state/<session>/events.jsonl`, which hold the subagents too.
//! The agent in VS Code writes the same records.

use serde::{Deserialize, Serialize};

use super::markup::MARKUP;
use crate::input;
use crate::json::{Members, Nested, Raw};
use crate::log::{Conversation, Fault, Record, Transcript};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reader {
    /// The main agent's last message asked for no tool. Copilot's "turn" is one model call, and only such a one ends ours.
    concluded: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Line<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    id: Raw<'a>,
    agent_id: Raw<'a>,
    timestamp: Raw<'a>,
    data: Nested<'a, Data<'a>>,
}

/// The fields of every type of record.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Data<'a> {
    #[serde(borrow)]
    session_id: Raw<'a>,
    context: Raw<'a>,
    cwd: Raw<'a>,
    source: Raw<'a>,
    message_id: Raw<'a>,
    content: Raw<'a>,
    tool_requests: Raw<'a>,
    tool_call_id: Raw<'a>,
    parent_tool_call_id: Raw<'a>,
    tool_name: Raw<'a>,
    arguments: Raw<'a>,
    success: Raw<'a>,
    result: Nested<'a, Members<'a>>,
    shell_execution: Raw<'a>,
    file_edits: Nested<'a, Members<'a>>,
    agent_name: Raw<'a>,
    model: Raw<'a>,
    selected_model: Raw<'a>,
    new_model: Raw<'a>,
}

impl Transcript for Reader {
    fn recognises(&self, record: &Members) -> bool {
        let (kind, families) = (record.get("type").tag(), ["session.", "user.", "assistant.", "tool.execution_"]);
        families.iter().any(|family| kind.starts_with(family)) && record.get("data").is_object()
    }

    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let Line { r#type, id, agent_id, timestamp, data } = record.parse()?;
        let kind = r#type.tag();
        // Early versions know a subagent only by the call that started it.
        let caller = if kind.starts_with("subagent.") { data.tool_call_id } else { data.parent_tool_call_id };
        let agent = agent_id.or(caller).name();
        let is_main = agent.is_none();
        log.set_agent(agent);
        log.set_time(timestamp);
        // Other records name the models that do the client's own chores.
        let acts = matches!(kind, "assistant.message" | "tool.execution_start");
        log.set_model(if acts { data.model } else { data.new_model.or(data.selected_model) });
        match kind {
            "session.start" | "session.resume" => {
                log.set_session(&data.session_id.prose());
                log.set_cwd(&data.context.get("cwd").prose());
            }
            "session.context_changed" if is_main => log.set_cwd(&data.cwd.prose()),
            "user.message" if matches!(data.source.tag(), "" | "user") => {
                if let Some(words) = MARKUP.typed(&data.content.prose()) {
                    log.prompt(id, &words);
                }
            }
            "assistant.message" => {
                log.reply(data.message_id.or(id), &data.content.prose());
                let concluded = !data.tool_requests.first().exists();
                if !concluded {
                    log.not_finished();
                }
                self.concluded = if is_main { concluded } else { self.concluded };
            }
            "assistant.turn_end" if is_main && std::mem::take(&mut self.concluded) => log.stop(id),
            "tool.execution_start" => {
                log.call(data.tool_call_id.name(), &data.tool_name.tool(), input::read(data.arguments));
            }
            "tool.execution_complete" => complete(&data, log),
            "subagent.started" if !is_main => log.start(id, data.agent_name.name()),
            "subagent.completed" | "subagent.failed" if !is_main => log.stop(id),
            "abort" => log.interrupt(),
            _ => {}
        }
        Ok(())
    }
}

fn complete(data: &Data, log: &mut Conversation) {
    log.result(data.tool_call_id.name().as_deref(), &mut |call| {
        call.ok = call.ok_if(data.success.flag());
        MARKUP.take_result(call, data.result.get("content"));
        call.ok = data.shell_execution.get("exitCode").integer().map(|code| code == 0).or(call.ok);
        let edits = data.file_edits.items();
        call.created |= !edits.is_empty() && edits.iter().all(|edit| edit.get("kind").tag() == "create");
    });
}
