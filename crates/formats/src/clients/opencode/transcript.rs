//! What `opencode export` prints: one document, with the session's `info` and its `messages`.
//!
//! In OpenCode 1 a message is its `info` and its `parts`. In OpenCode 2 it is one object, with a `text` or a `content`.

use demur_core::{Body, Event};
use serde::{Deserialize, Serialize};

use super::parts::{Part, State, call_id, typed};
use crate::input;
use crate::json::{Members, Nested, Raw};
use crate::log::{Conversation, Fault, Record, Transcript, hash};

/// The whole of the message that stands before a command which the person ran with `!`.
const RAN_BY_PERSON: &str = "The following tool was executed by the user";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reader {
    /// The hash of the last prompt.
    prompt: Option<u64>,
    /// That prompt is about to be written again, after a compaction.
    replays: bool,
    /// The next message is in the agent's name, but holds the person's own command.
    ran_by_person: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Document<'a> {
    #[serde(borrow)]
    info: Raw<'a>,
    messages: Raw<'a>,
}

/// What a message says of itself.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Info<'a> {
    #[serde(borrow)]
    id: Raw<'a>,
    role: Raw<'a>,
    r#type: Raw<'a>,
    time: Raw<'a>,
    #[serde(rename = "modelID")]
    model_id: Raw<'a>,
    model: Raw<'a>,
    summary: Raw<'a>,
    finish: Raw<'a>,
    error: Raw<'a>,
    text: Raw<'a>,
}

impl Transcript for Reader {
    fn recognises(&self, record: &Members) -> bool {
        let info = record.get("info").members();
        record.get("messages").is_list() && ["projectID", "directory", "time"].iter().any(|key| info.get(key).exists())
    }

    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let document: Document = record.parse()?;
        let (session, messages) = (document.info.members(), document.messages.items());
        let folder = session.get("directory").or(session.get("location").get("directory"));
        if folder.tag().starts_with("[redacted:") {
            return Err(Fault::Meaning("it was exported with --sanitize, which leaves nothing to judge".into()));
        }
        // People may replace every id with one value before they share an export. Such ids are not used.
        let first = messages.first().copied().unwrap_or_default();
        let has_ids = first.get("info").or(first).get("id").json() != session.get("id").json();
        let id = if has_ids { session.get("id") } else { session.get("slug").or(session.get("title")) };
        let parent = session.get("parentID");
        log.set_place(parent.or(id), folder);
        log.set_time(session.get("time").get("created"));
        log.head.agent = id.name().filter(|_| parent.exists());
        log.head.agent_type = session.get("agent").name().filter(|_| parent.exists());
        log.set_agent(None);

        *self = Self::default();
        for message in messages {
            let members = message.members();
            let info = members.get("info").or(message).read::<Info>();
            let id = if has_ids { info.id } else { Raw::ABSENT };
            let parts = members.get("parts").or(members.get("content")).items();
            record.locate(message, log);
            log.set_time(info.time.get("created"));
            match info.role.or(info.r#type).tag() {
                "user" => self.user(id, &info, &parts, log),
                "assistant" if std::mem::take(&mut self.ran_by_person) || info.summary.is_true() => {}
                "assistant" => assistant(id, &info, &parts, record, log),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Reader {
    fn user(&mut self, id: Raw, info: &Info, parts: &[Raw], log: &mut Conversation) {
        let parts: Vec<Nested<Part>> = parts.iter().map(|part| part.read()).collect();
        self.ran_by_person = parts.iter().any(|part| part.synthetic.is_true() && part.text.tag() == RAN_BY_PERSON);
        let replays = std::mem::replace(&mut self.replays, parts.iter().any(|part| part.overflow.is_true()));
        let texts = parts.iter().filter(|part| part.is_said()).map(|part| part.text);
        let Some(words) = typed(texts.chain([info.text])) else { return };
        let this = Some(hash(&[words.as_bytes()]));
        if std::mem::replace(&mut self.prompt, this) != this || !replays {
            log.prompt(id, &words);
        }
    }
}

fn assistant(id: Raw, info: &Info, parts: &[Raw], record: &mut Record, log: &mut Conversation) {
    log.set_model(info.model_id.or(info.model.get("id")));
    let is_being_written = !info.time.get("completed").or(info.finish).or(info.error).exists();
    for (place, &raw) in parts.iter().enumerate() {
        let part = raw.read::<Part>();
        if part.is_said() {
            record.locate(raw, log);
            let id = if id.exists() { part.id } else { Raw::ABSENT };
            if is_being_written && place + 1 == parts.len() {
                log.hold_reply(id, &part.text.prose());
            } else {
                log.reply(id, &part.text.prose());
            }
        } else if part.r#type.tag() == "tool" {
            record.locate(raw, log);
            // Calls run side by side, so their ends may be out of order.
            log.at = log.at.max(part.state.time.get("end").or(part.time.get("completed")).time());
            let (id, inner) = (call_id(id, part.call_id.or(part.id)), part.state.script_calls());
            for (place, call) in inner.iter().enumerate() {
                tool_call(id.as_ref().map(|id| format!("{id}/{place}")), call.get("tool"), &call.read(), log);
            }
            if part.name.tag() != "execute" {
                tool_call(id, part.tool.or(part.name), &part.state, log);
            }
        }
    }
    if info.error.get("name").tag() == "MessageAbortedError" || info.error.get("type").tag() == "aborted" {
        log.interrupt();
    } else if info.error.exists() || info.finish.tag() == "tool-calls" {
        log.not_finished();
    } else if info.finish.tag() == "stop" {
        log.stop_after_reply();
    }
}

fn tool_call(id: Option<String>, name: Raw, state: &Nested<State>, log: &mut Conversation) {
    let (name, input) = (name.tool(), input::read(state.input));
    log.call(id.clone(), &name, input.clone());
    // With no ids, an earlier call that never ended must not be taken for this one.
    let is_this = |event: &Event| event.id == id && matches!(&event.body, Body::Tool(call) if call.input == input);
    if state.has_ended()
        && let Some(event) = log.take_call(&is_this)
    {
        log.complete(event, &mut |call| state.add_to(call));
    }
}
