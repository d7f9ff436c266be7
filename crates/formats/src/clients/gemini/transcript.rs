//! Gemini CLI's chats.
//!
//! A message is written again, whole and under the same id, each time one of its calls moves on. Early versions
//! wrote one JSON document with all the messages in it.

use serde::{Deserialize, Serialize};

use super::markup::MARKUP;
use crate::bounded::push_bounded;
use crate::input;
use crate::json::{Members, Nested, Raw};
use crate::log::{Conversation, Fault, Record, Transcript, hash};
use crate::path::SLASHES;

/// The fixed id of the opening message, in which the client describes the workspace.
const CONTEXT_MESSAGE: &str = "d04923d38bb0f6017037e74183378ef4";
/// After a compaction the kept history is written again, under new ids, within this many milliseconds.
const REWRITE_MS: u64 = 1000;
const MAX_PROMPTS: usize = 16;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reader {
    /// The hash of the last reply's id.
    replied: Option<u64>,
    compacted_at: Option<i64>,
    /// The hashes of the latest prompts, to know them when they are written again.
    prompts: Vec<u64>,
}

/// The log's header, which has `project_hash`, or a message.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Line<'a> {
    #[serde(borrow)]
    project_hash: Raw<'a>,
    session_id: Raw<'a>,
    kind: Raw<'a>,
    directories: Raw<'a>,
    start_time: Raw<'a>,
    messages: Raw<'a>,
    r#type: Raw<'a>,
    id: Raw<'a>,
    timestamp: Raw<'a>,
    content: Nested<'a, Part<'a>>,
    display_content: Raw<'a>,
    model: Raw<'a>,
    tool_calls: Nested<'a, Call<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Part<'a> {
    #[serde(borrow)]
    text: Raw<'a>,
    function_response: Nested<'a, Response<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Response<'a> {
    #[serde(borrow)]
    response: Nested<'a, Members<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Call<'a> {
    #[serde(borrow)]
    id: Raw<'a>,
    name: Raw<'a>,
    args: Raw<'a>,
    status: Raw<'a>,
    timestamp: Raw<'a>,
    result: Raw<'a>,
    result_display: Raw<'a>,
}

impl Transcript for Reader {
    fn recognises(&self, record: &Members) -> bool {
        let has = |key| record.get(key).exists();
        let is_message = matches!(record.get("type").tag(), "user" | "gemini") && !has("message");
        has("projectHash") || is_message && has("id") && has("content")
    }

    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let line: &Line = &record.parse()?;
        if line.project_hash.exists() {
            open(line, log);
            for message in line.messages.items() {
                record.locate(message, log);
                self.message(&message.read(), log);
            }
        } else if line.id.exists() {
            self.message(line, log);
        }
        Ok(())
    }

    fn marks_turn_ends(&self) -> bool {
        false
    }
}

impl Reader {
    fn message(&mut self, message: &Line, log: &mut Conversation) {
        log.set_agent(None);
        log.set_time(message.timestamp);
        let rewritten = self.compacted_at.zip(log.at).is_some_and(|(then, now)| then.abs_diff(now) <= REWRITE_MS);
        let text = message.content.prose(|part| part.text);
        match message.r#type.tag() {
            "user" if message.content.items().iter().any(|part| part.function_response.is_object()) => {}
            "user" if message.display_content.exists() => {
                self.user(message.id, &message.display_content.prose(), rewritten, log)
            }
            "user" => self.user(message.id, &text, rewritten, log),
            // What the model has just said is a string; history that is written again is a list of parts.
            "gemini" if rewritten && message.content.is_list() => {}
            "gemini" => {
                log.set_model(message.model);
                let this = Some(hash(&[message.id.tag().as_bytes()]));
                if self.replied != this && !text.is_empty() {
                    self.replied = this;
                    log.reply(message.id, &text);
                }
                message.tool_calls.items().iter().for_each(|call| tool_call(call, log));
            }
            "error" => log.not_finished(),
            "info" if text.starts_with("Request cancelled") => log.interrupt(),
            _ => {}
        }
    }

    fn user(&mut self, id: Raw, text: &str, rewritten: bool, log: &mut Conversation) {
        if id.tag() == CONTEXT_MESSAGE || text.starts_with("<session_context>") {
            let listed = text.split_once("**Workspace Directories:**\n").and_then(|(_, list)| list.lines().next());
            log.set_cwd(listed.unwrap_or_default().trim_start_matches([' ', '-']));
        } else if text.contains("<state_snapshot>") && text.contains("</state_snapshot>") {
            self.compacted_at = log.at;
            log.start(id, None);
        } else if let Some(words) = MARKUP.typed(text) {
            let hash = hash(&[words.as_bytes()]);
            if !(rewritten && self.prompts.contains(&hash)) {
                push_bounded(&mut self.prompts, hash, MAX_PROMPTS);
                log.prompt(id, &words);
            }
        }
    }
}

fn open(header: &Line, log: &mut Conversation) {
    let is_subagent = header.kind.tag() == "subagent";
    let session = match log.path.rsplit(SLASHES).take(3).collect::<Vec<_>>()[..] {
        [_, parent, "chats"] if is_subagent => parent.to_owned(),
        _ => header.session_id.prose().into_owned(),
    };
    log.set_session(&session);
    log.set_cwd(&header.directories.first().prose());
    log.set_time(header.start_time);
    log.head.agent = header.session_id.name().filter(|_| is_subagent);
}

fn tool_call(record: &Call, log: &mut Conversation) {
    let (id, status) = (record.id.name(), record.status.tag());
    log.set_time(record.timestamp);
    log.call(id.clone(), &record.name.tool(), input::read(record.args));
    if matches!(status, "success" | "error" | "cancelled") {
        let result = record.result.read::<Part>();
        let output = result.items().first().map(|part| part.function_response.response.get("output"));
        log.result(id.as_deref(), &mut |call| {
            call.ok = Some(status == "success");
            MARKUP.take_result(call, output.unwrap_or_default());
            call.created |= record.result_display.get("isNewFile").is_true();
        });
    }
}
