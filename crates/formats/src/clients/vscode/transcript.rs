//! Copilot Chat's transcripts. The records are shaped like those of Copilot's command-line agent, but have no results,
//! no model and seldom a folder. The first prompt is often missing, and a subagent's records are not marked.

use serde::{Deserialize, Serialize};

use super::part::tool_name;
use super::{markup, uri};
use crate::clients::copilot::markup::MARKUP;
use crate::input;
use crate::json::{Members, Raw};
use crate::log::Conversation;

const MAX_SUBAGENTS: usize = 16;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct CopilotChat {
    /// The calls that started the subagents at work. What comes before they return is taken for the latest one's.
    subagents: Vec<String>,
    /// How many of them have not been given their task, which looks like a prompt.
    awaiting_task: usize,
    /// The main agent's last message asked for no tool. Copilot's "turn" is one call to the model.
    concluded: bool,
}

impl CopilotChat {
    pub fn read(&mut self, record: &Members, log: &mut Conversation) {
        let (id, data) = (record.get("id"), record.get("data").members());
        let call_id = data.get("toolCallId").name();
        log.set_time(record.get("timestamp"));
        log.set_agent(self.subagents.last().cloned());
        match record.get("type").tag() {
            "session.start" => {
                log.set_session(&data.get("sessionId").prose());
                log.set_cwd(&data.get("context").get("cwd").prose());
            }
            "user.message" => self.hear(id, &data.get("content").prose(), log),
            "assistant.message" => self.message(data.get("messageId").or(id), &data, log),
            "assistant.turn_end" if self.subagents.is_empty() && std::mem::take(&mut self.concluded) => log.stop(id),
            "tool.execution_start" => {
                call(call_id.clone(), data.get("toolName"), data.get("arguments"), log);
                self.enter(call_id, id, log);
            }
            "tool.execution_complete" => {
                call_id.iter().for_each(|call| self.leave(call, log));
                log.result(call_id.as_deref(), &mut |call| {
                    call.ok = call.ok_if(data.get("success").flag());
                    MARKUP.take_result(call, data.get("result").get("content"));
                });
            }
            _ => {}
        }
    }

    fn hear(&mut self, id: Raw, message: &str, log: &mut Conversation) {
        if let Some(call) = markup::terminal_notice(message) {
            log.finished_call(id.name(), &call);
        } else if self.awaiting_task > 0 {
            self.awaiting_task -= 1;
        } else if let Some(words) = MARKUP.typed(message) {
            // A subagent that is cancelled may never return.
            self.subagents.clone().iter().for_each(|subagent| self.leave(subagent, log));
            log.set_agent(None);
            log.prompt(id, &words);
        }
    }

    /// History that was written when the transcript began has each call only as a message's request.
    fn message(&mut self, id: Raw, data: &Members, log: &mut Conversation) {
        let speaker = self.subagents.last();
        while let Some(earlier) = log.take_call(&|call| call.agent.as_ref() == speaker) {
            log.complete(earlier, &mut |_| {});
        }
        log.reply(id, &data.get("content").prose());
        let requests = data.get("toolRequests").items();
        for request in requests.iter().map(|request| request.members()) {
            call(request.get("toolCallId").name(), request.get("name"), request.get("arguments"), log);
        }
        self.concluded = speaker.is_none() && requests.is_empty();
        // Some subagents are given no task here.
        self.awaiting_task = self.awaiting_task.min(self.subagents.len().saturating_sub(1));
    }

    /// Starts a subagent, if that is what the call does.
    fn enter(&mut self, call_id: Option<String>, id: Raw, log: &mut Conversation) {
        let name = log.pending().find(|event| event.id == call_id).and_then(|event| match &event.body {
            demur_core::Body::Tool(call) if call.delegates() => Some(call.input.text("agentName").map(String::from)),
            _ => None,
        });
        let Some((subagent, name)) = call_id.zip(name).filter(|_| self.subagents.len() < MAX_SUBAGENTS) else { return };
        log.set_agent(Some(subagent.clone()));
        log.start(id, name);
        self.subagents.push(subagent);
        self.awaiting_task += 1;
    }

    fn leave(&mut self, call: &str, log: &mut Conversation) {
        let Some(place) = self.subagents.iter().position(|subagent| subagent == call) else { return };
        log.set_agent(Some(self.subagents.remove(place)));
        log.stop(Raw::ABSENT);
        self.awaiting_task = self.awaiting_task.min(self.subagents.len());
    }
}

fn call(id: Option<String>, name: Raw, arguments: Raw, log: &mut Conversation) {
    let input = input::read(arguments);
    uri::note_file(&input, log);
    log.call(id, &tool_name(&name.tool()), input);
}
