//! Gemini CLI's chats: `tmp/<project>/chats/session-<time>-<id>.jsonl`, with subagents in `chats/<session>/`.
//!
//! A message is written again, whole and under the same id, each time one of its calls moves on. Early versions
//! wrote one JSON document with all the messages in it.

use serde::{Deserialize, Serialize};

use crate::json::Value;
use crate::log::{Conversation, hash, name};
use crate::{input, prompt, result};

/// The fixed id of the opening message, in which the client describes the workspace.
const CONTEXT_MESSAGE: &[u8] = b"d04923d38bb0f6017037e74183378ef4";
/// After a compaction the kept history is written again, under new ids, within this many milliseconds.
const REWRITE_MS: u64 = 1000;
const MAX_PROMPTS: usize = 16;

pub(crate) fn recognises(record: Value) -> bool {
    let is_message = matches!(record.get("type").tag(), b"user" | b"gemini") && !record.get("message").exists();
    record.get("projectHash").exists() || is_message && record.get("id").exists() && record.get("content").exists()
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Transcript {
    /// The hash of the last reply's id.
    replied: Option<u64>,
    compacted_at: Option<i64>,
    /// The hashes of the latest prompts, to know them when they are written again.
    prompts: Vec<u64>,
}

impl Transcript {
    pub fn read(&mut self, record: Value, path: &str, log: &mut Conversation) {
        if record.get("projectHash").exists() {
            open(record, path, log);
            record.get("messages").items().for_each(|message| self.message(message, log));
        } else if record.get("id").exists() {
            self.message(record, log);
        }
    }

    fn message(&mut self, message: Value, log: &mut Conversation) {
        log.set_agent(None);
        log.set_time(message.get("timestamp"));
        let rewritten = self.compacted_at.zip(log.at).is_some_and(|(then, now)| then.abs_diff(now) <= REWRITE_MS);
        let (id, content) = (message.get("id"), message.get("content"));
        match message.get("type").tag() {
            b"user" => self.user(message, rewritten, log),
            // What the model has just said is a string; history that is written again is a list of parts.
            b"gemini" if rewritten && content.is_array() => {}
            b"gemini" => {
                let this = Some(hash(&[id.tag()]));
                if self.replied != this && !content.prose().is_empty() {
                    self.replied = this;
                    log.reply(id, &content.prose());
                }
                message.get("toolCalls").items().for_each(|call| tool_call(call, log));
            }
            b"error" => log.not_finished(),
            b"info" if content.tag().starts_with(b"Request cancelled") => log.interrupt(),
            _ => {}
        }
    }

    fn user(&mut self, message: Value, rewritten: bool, log: &mut Conversation) {
        let (id, content) = (message.get("id"), message.get("content"));
        if content.items().any(|part| part.get("functionResponse").exists()) {
            return;
        }
        let text = message.get("displayContent").or(content).prose();
        if id.tag() == CONTEXT_MESSAGE || text.starts_with("<session_context>") {
            let listed = text.split_once("**Workspace Directories:**\n").and_then(|(_, list)| list.lines().next());
            log.set_cwd(listed.unwrap_or_default().trim_start_matches([' ', '-']));
        } else if text.contains("<state_snapshot>") && text.contains("</state_snapshot>") {
            self.compacted_at = log.at;
            log.start(id, None);
        } else if let Some(words) = prompt::typed(&text) {
            let hash = hash(&[words.as_bytes()]);
            if !(rewritten && self.prompts.contains(&hash)) {
                self.prompts.drain(..self.prompts.len().saturating_sub(MAX_PROMPTS - 1));
                self.prompts.push(hash);
                log.prompt(id, &words);
            }
        }
    }
}

fn open(header: Value, path: &str, log: &mut Conversation) {
    let is_subagent = header.get("kind").tag() == b"subagent";
    let parent = match path.rsplit(['/', '\\']).take(3).collect::<Vec<_>>()[..] {
        [_, parent, "chats"] if is_subagent => Some(parent),
        _ => None,
    };
    log.set_session(parent.unwrap_or(&header.get("sessionId").prose()));
    log.set_cwd(&header.get("directories").first().prose());
    log.set_time(header.get("startTime"));
    log.head.agent = name(header.get("sessionId")).filter(|_| is_subagent);
}

fn tool_call(record: Value, log: &mut Conversation) {
    let (id, status) = (name(record.get("id")), record.get("status").tag());
    log.set_time(record.get("timestamp"));
    log.call(id.clone(), &record.get("name").text().unwrap_or("unknown".into()), input::read(record.get("args")));
    if matches!(status, b"success" | b"error" | b"cancelled") {
        let response = record.get("result").first().get("functionResponse").get("response");
        log.result(id.as_deref(), &mut |call| {
            call.ok = Some(status == b"success");
            result::absorb_value(call, response.get("output"));
            call.created |= record.get("resultDisplay").get("isNewFile").is_true();
        });
    }
}
