//! Messages as OpenAI's Chat Completions and Responses APIs and Anthropic's Messages API take them.
//! A record is one message or item, or an object that holds a whole conversation.

use serde::{Deserialize, Serialize};

use super::calls;
use super::item::Item;
use super::markup::{MARKUP, is_result};
use crate::json::{Members, Raw};
use crate::log::{Conversation, Fault, Record, Transcript};
use crate::path::file_stem;

const ROLES: [&str; 6] = ["system", "developer", "user", "assistant", "tool", "function"];
/// Where an object keeps its conversation: the APIs' own names, then those of agent loops that save one.
const LISTS: [&str; 5] = ["messages", "input", "history", "trajectory", "conversation"];
/// Responses items that the vendor runs itself, so that no result follows them.
const HOSTED_CALLS: [&str; 5] =
    ["web_search_call", "file_search_call", "code_interpreter_call", "image_generation_call", "mcp_call"];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reader {
    /// How many conversations the file has had.
    conversations: usize,
}

impl Transcript for Reader {
    fn recognises(&self, record: &Members) -> bool {
        is_message(record) || list(record).items().into_iter().any(|item| is_message(&item.members()))
    }

    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let fields: Members = record.parse()?;
        let list = list(&fields);
        let is_whole = list.exists() && !fields.get("role").exists();
        if is_whole || self.conversations == 0 {
            self.begin(log);
        }
        if !is_whole {
            return read_item(&record.parse()?, log).map_err(Fault::Meaning);
        }
        log.set_model(fields.get("model"));
        // A message that cannot be read costs no other. The first is reported.
        let mut fault = None;
        for (index, message) in list.items().into_iter().enumerate().filter(|(_, message)| message.exists()) {
            record.locate(message, log);
            if let Err(cause) = read_item(&message.read(), log) {
                fault.get_or_insert(format!("message {}: {cause}", index + 1));
            }
        }
        fault.map_or(Ok(()), |cause| Err(Fault::Meaning(cause)))
    }
}

impl Reader {
    /// Messages name no session, so it is named after the file.
    fn begin(&mut self, log: &mut Conversation) {
        self.conversations += 1;
        let name = Some(file_stem(&log.path)).filter(|name| !name.is_empty()).unwrap_or(demur_core::UNNAMED_SESSION);
        let session = if self.conversations == 1 { name.into() } else { format!("{name}-{}", self.conversations) };
        calls::flush(log);
        log.set_session(&session);
        (log.calls_hidden, log.at) = (false, None);
        log.set_model_name(None);
    }
}

fn list<'a>(record: &Members<'a>) -> Raw<'a> {
    LISTS.iter().map(|key| record.get(key)).find(|list| list.is_list()).unwrap_or_default()
}

fn is_message(record: &Members) -> bool {
    let says = ["content", "tool_calls", "function_call"].iter().any(|key| record.get(key).exists());
    let is_call = record.get("type").tag().ends_with("_call") && record.get("call_id").exists();
    is_call || says && ROLES.contains(&&*record.get("role").tag().to_ascii_lowercase())
}

fn read_item(item: &Item, log: &mut Conversation) -> Result<(), String> {
    let time = item.timestamp.or(item.created_at);
    if time.exists() {
        log.set_time(time);
    }
    match (&*item.role.tag().to_ascii_lowercase(), item.r#type.tag()) {
        ("system" | "developer", _) => {}
        ("user", _) => return read_user(item, log),
        ("assistant", _) => return read_assistant(item, log),
        ("tool" | "function", _) => calls::end(item, log),
        ("", "" | "message") => return Err("`role` is missing".into()),
        ("", kind) if kind.ends_with("_call_output") => calls::end(item, log),
        ("", kind) if kind.ends_with("_call") => {
            calls::begin(item, log);
            if HOSTED_CALLS.contains(&kind) {
                calls::end(item, log);
            }
        }
        ("", "mcp_list_tools" | "tool_search_output" | "additional_tools") => {}
        ("", _) => return pass_over(item),
        _ => return Err(format!("`role` must be one of {}", ROLES.join(", "))),
    }
    Ok(())
}

fn read_user(message: &Item, log: &mut Conversation) -> Result<(), String> {
    let mut fault = Ok(());
    for block in blocks(message) {
        let block = block.read::<Item>();
        match block.r#type.tag() {
            "tool_result" => calls::end(&block, log),
            _ => fault = fault.and(pass_over(&block)),
        }
    }
    let text = message.content.get("text").or(message.content).prose();
    if is_result(&text) {
        log.calls_hidden = true;
    } else if let Some(words) = MARKUP.typed(&text) {
        calls::flush(log);
        log.prompt(Raw::ABSENT, &words);
    }
    fault
}

fn read_assistant(message: &Item, log: &mut Conversation) -> Result<(), String> {
    log.set_model(message.model);
    let (mut text, mut fault) = (message.content.string().unwrap_or_default(), Ok(()));
    for raw in blocks(message) {
        let block = raw.read::<Item>();
        match (block.r#type.tag(), block.text.or(raw).text()) {
            (kind, _) if kind.ends_with("tool_use") => {
                say(&mut text, log);
                calls::begin(&block, log);
            }
            (kind, _) if kind.ends_with("tool_result") => calls::end(&block, log),
            ("" | "text" | "output_text" | "input_text", Some(part)) => text = format!("{text}\n{part}"),
            _ => fault = fault.and(pass_over(&block)),
        }
    }
    say(&mut text, log);
    // A table's column holds the list as text.
    let text = message.tool_calls.text();
    let listed = text.as_ref().map_or(message.tool_calls, |text| serde_json::from_str(text).unwrap_or_default());
    for call in listed.items().into_iter().chain([message.function_call]).filter(|call| call.is_object()) {
        calls::begin(&call.read(), log);
    }
    fault
}

fn blocks<'a>(message: &Item<'a>) -> Vec<Raw<'a>> {
    if message.content.is_object() { vec![message.content] } else { message.content.items() }
}

/// Gives the text so far as one reply. Calls that still have no result were made before it.
fn say(text: &mut String, log: &mut Conversation) {
    let text = std::mem::take(text);
    if !text.trim().is_empty() {
        calls::flush(log);
        log.reply(Raw::ABSENT, text.trim());
    }
}

/// Thinking, images and the like are passed over. A call must not be, or the agent would seem not to have looked.
fn pass_over(part: &Item) -> Result<(), String> {
    let is_call = part.r#type.tag().contains("tool");
    if is_call {
        Err("it has a call or a result in a shape that is neither OpenAI's nor Anthropic's".into())
    } else {
        Ok(())
    }
}
