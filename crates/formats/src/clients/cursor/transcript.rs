//! Cursor's agent transcripts: one message a line, with no ids, no results and no time but a prompt's. Some versions
//! leave out the calls too.
//!
//! Cursor often writes the file anew, and keeps only the last mark of a turn's end. So the events must come out the
//! same with and without the earlier marks.

use demur_core::ToolInput;
use serde::{Deserialize, Serialize};

use super::logs::{owner, working_folder};
use super::markup::{MARKUP, sent_at, spoken};
use super::stream;
use crate::input;
use crate::json::{Members, Nested, Raw};
use crate::log::{Conversation, Fault, Record, Transcript, hash};
use crate::markup::opening_element;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reader {
    messages: u64,
    /// A hash of the log's path, and of the latest message and its place. Events' ids are made from it.
    latest: u64,
    shows_calls: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Line<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    status: Raw<'a>,
    /// Only a stream has it.
    session_id: Raw<'a>,
    role: Raw<'a>,
    message: Nested<'a, Message<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message<'a> {
    #[serde(borrow)]
    model: Raw<'a>,
    content: Nested<'a, Block<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Block<'a> {
    #[serde(borrow)]
    r#type: Raw<'a>,
    text: Raw<'a>,
    name: Raw<'a>,
    input: Raw<'a>,
}

impl Transcript for Reader {
    fn recognises(&self, record: &Members) -> bool {
        let is_message = matches!(record.get("role").tag(), "user" | "assistant") && !record.get("type").exists();
        // A chat whose first turn failed has only the mark of its end.
        let is_mark = record.get("type").tag() == "turn_ended" && record.get("status").exists();
        is_message && record.get("message").get("content").exists() || is_mark || stream::recognises(record)
    }

    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let line: &Line = &record.parse()?;
        if line.session_id.exists() && !line.role.exists() {
            self.count(line.session_id.tag(), log);
            stream::read(&record.parse()?, self.id(), log);
            return Ok(());
        }
        self.locate(log);
        match line.role.tag() {
            "user" | "assistant" if !line.message.is_object() => {
                return Err(Fault::Meaning("the record has no `message` object".into()));
            }
            "user" => self.user(&line.message, log),
            "assistant" => self.assistant(&line.message, log),
            _ if line.r#type.tag() != "turn_ended" => {}
            _ if matches!(line.status.tag(), "error" | "aborted") => log.not_finished(),
            _ => log.stop(self.id()),
        }
        Ok(())
    }

    /// Not every version marks them, so a pause after a reply ends the turn, unless a hidden call may be the cause.
    fn marks_turn_ends(&self) -> bool {
        !self.shows_calls
    }
}

impl Reader {
    fn locate(&self, log: &mut Conversation) {
        if self.messages == 0 {
            let path = log.path.clone();
            let (session, agent) = owner(&path);
            log.set_session(session);
            log.head.agent = agent.map(Into::into);
        }
        log.set_agent(None);
        log.calls_hidden = !self.shows_calls;
    }

    fn user(&mut self, message: &Message, log: &mut Conversation) {
        log.stop(self.id());
        let text = message.content.prose(|block| block.text);
        // Cursor's own notes are not counted, because it leaves some of them out when it writes the file anew.
        let is_note = opening_element(text.trim_start()).is_some() && !text.contains("<user_query>");
        let Some(words) = MARKUP.typed(&text).filter(|_| !is_note) else { return };
        self.count(&text, log);
        if let Some(agent) = &log.head.agent {
            return log.start(format!("{}/{agent}", task_name(&words)), None);
        }
        log.at = sent_at(&text);
        log.prompt(self.id(), &words);
        log.at = None;
    }

    fn assistant(&mut self, message: &Message, log: &mut Conversation) {
        let text = message.content.prose(|block| block.text);
        self.count(&text, log);
        let calls: Vec<_> = message.content.items().iter().filter(|block| block.r#type.tag() == "tool_use").collect();
        self.shows_calls |= !calls.is_empty();
        (log.head.shows_calls, log.calls_hidden) = (self.shows_calls, !self.shows_calls);
        log.set_model(message.model);
        log.reply(self.id(), spoken(&text));
        for (number, block) in calls.into_iter().enumerate() {
            let (name, arguments) = unwrapped(block);
            let input = input::read(arguments);
            find_folder(&input, log);
            let target = input.paths().next().or(input.command()).unwrap_or_default();
            let id = format!("{:x}-{number}", hash(&[&self.latest.to_le_bytes(), name.as_bytes(), target.as_bytes()]));
            log.call(Some(id.clone()), &name, input);
            log.result(Some(&id), &mut |call| call.task = handed_over(&name, arguments));
        }
    }

    fn count(&mut self, text: &str, log: &Conversation) {
        self.messages = self.messages.saturating_add(1);
        self.latest = hash(&[log.path.as_bytes(), &self.messages.to_le_bytes(), text.trim().as_bytes()]);
    }

    /// The latest message's id.
    fn id(&self) -> String {
        format!("{:x}", self.latest)
    }
}

/// A call's name and arguments. The tools of MCP servers, and some of Cursor's own, are called through another.
fn unwrapped<'a>(call: &Block<'a>) -> (String, Raw<'a>) {
    let name = call.name.tool();
    let is_wrapper = matches!(&*name, "CallMcpTool" | "CallDynamicTool");
    let outer = if is_wrapper { call.input.members() } else { Members::default() };
    let Some(tool) = outer.get("toolName").name() else { return (name, call.input) };
    let server = outer.get("server").or(outer.get("namespace")).name().filter(|server| server != "cursor");
    (server.map_or(tool.clone(), |server| format!("mcp__{server}__{tool}")), outer.get("arguments"))
}

fn find_folder(input: &ToolInput, log: &mut Conversation) {
    if log.head.cwd.is_none()
        && let Some(folder) = input.paths().find_map(|file| working_folder(&log.path, file))
    {
        log.set_cwd(folder);
    }
}

/// The name of the task that a call hands to a subagent, if it is such a call.
pub(super) fn handed_over(tool: &str, arguments: Raw) -> Option<String> {
    let delegates = ["Task", "Subagent"].iter().any(|name| name.eq_ignore_ascii_case(tool));
    delegates.then(|| task_name(&arguments.get("prompt").prose()))
}

/// Only the words of its task tie a subagent's log to the call that started it.
fn task_name(words: &str) -> String {
    format!("task-{}", hash(&[words.trim().as_bytes()]) % 1_000_000)
}
