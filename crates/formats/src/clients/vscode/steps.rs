//! Turns a response's parts into replies and calls. The editor cuts one reply into many parts, and shows one edit as a
//! call, perhaps a second call inside it, and a change to each file.

use demur_core::{Body, Event, ToolCall, ToolInput};
use serde::{Deserialize, Serialize};

use super::part::{Kind, Part};
use crate::log::{Conversation, hash};

const MAX_KEPT: usize = 64;
/// The tools that may change more files than their part names.
const MANY_FILES: &[&str] = &["apply_patch", "multi_replace_string_in_file", "edit_files"];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Steps {
    /// The request's key.
    key: Option<u64>,
    /// The files whose edits have been reported since the agent last spoke.
    edited: Vec<u64>,
    /// The calls that started the subagents at work.
    subagents: Vec<String>,
    /// How many calls have been reported that the editor did not show.
    unshown: usize,
}

impl Steps {
    pub fn new(key: Option<u64>) -> Self {
        Self { key, ..Self::default() }
    }

    /// An event's id. Some models give the same ids to their calls in every turn, so those are not used.
    pub fn id(&self, step: impl std::fmt::Display) -> Option<String> {
        self.key.map(|key| format!("{key:x}/{step}"))
    }

    pub fn report(&mut self, parts: impl Iterator<Item = Part>, log: &mut Conversation) {
        let (mut words, mut calls, mut changer) = (Vec::new(), Vec::new(), None);
        for mut part in parts {
            match part.kind {
                Kind::Text => words.push(part),
                Kind::ChangeHeader => changer = part.event.0.agent,
                Kind::Question => {}
                _ => {
                    self.speak(std::mem::take(&mut words), &mut calls, log);
                    if part.kind == Kind::Change {
                        part.event.0.agent = changer.take();
                    }
                    self.gather(part, &mut calls);
                }
            }
        }
        self.speak(words, &mut calls, log);
        calls.into_iter().for_each(|call| self.call(call, log));
    }

    /// Ends the subagents, and with them the calls that started them.
    pub fn leave_subagents(&mut self, log: &mut Conversation) {
        for subagent in std::mem::take(&mut self.subagents) {
            log.set_agent(Some(subagent.clone()));
            log.stop(self.id(&subagent));
            log.set_agent(None);
            log.result(Some(&subagent), &mut |_| {});
        }
    }

    /// Reports a reply, after the calls before it.
    fn speak(&mut self, words: Vec<Part>, calls: &mut Vec<Part>, log: &mut Conversation) {
        let text: String = words.iter().filter_map(Part::text).collect();
        let (Some(first), text) = (words.first(), without_loose_fences(&text)) else { return };
        if text.is_empty() {
            return;
        }
        calls.drain(..).for_each(|call| self.call(call, log));
        self.edited.clear();
        self.leave_subagents(log);
        log.begin(first.line);
        log.reply(self.id(first.index), text);
    }

    /// Adds a part to the calls that were made since the agent last spoke, unless it only tells more of one of them.
    fn gather(&self, mut part: Part, calls: &mut Vec<Part>) {
        let Some(call) = part.tool() else { return };
        let file = call.input.paths().next().map(String::from);
        let names =
            |other: &ToolCall| other.input.paths().any(|it| Some(file_key(it)) == file.as_deref().map(file_key));
        let is_owner =
            |other: &Part, fits: &dyn Fn(&ToolCall) -> bool| other.is_edit() && other.tool().is_some_and(fits);
        let recent = calls.len().saturating_sub(MAX_KEPT)..calls.len();
        let first = |fits: &dyn Fn(&ToolCall) -> bool| recent.clone().find(|&at| is_owner(&calls[at], fits));
        let last = |fits: &dyn Fn(&ToolCall) -> bool| recent.clone().rfind(|&at| is_owner(&calls[at], fits));
        match part.kind {
            Kind::InnerCall => {
                let is_outer =
                    |it: &Part| it.kind != Kind::InnerCall && it.tool().is_some_and(|it| it.name == call.name);
                if calls[recent.clone()].iter().any(is_outer) {
                    return;
                }
            }
            Kind::Change => {
                let owner = first(&|it| names(it) && it.ok.is_none())
                    .or_else(|| first(&|it| it.input.paths().next().is_none() && it.input.command().is_none()))
                    .or_else(|| last(&names))
                    .or_else(|| last(&|it| MANY_FILES.contains(&&*it.name) || it.input.command().is_some()));
                if let Some(owner) = owner.and_then(|at| calls[at].tool_mut()) {
                    // A patch's text names its files already.
                    if !names(owner) && owner.input.command().is_none() {
                        let files = owner.input.paths().map(String::from).chain(file).collect();
                        owner.input = ToolInput::of_list("filePaths", files);
                    }
                    owner.ok = Some(true);
                    return;
                }
                if file.is_none_or(|file| self.edited.contains(&file_key(&file))) {
                    return;
                }
                part.tool_mut().into_iter().for_each(|change| change.ok = Some(true));
            }
            _ => {}
        }
        calls.push(part);
    }

    fn call(&mut self, part: Part, log: &mut Conversation) {
        let is_edit = part.is_edit();
        let Event { body: Body::Tool(call), id: editors_id, at, agent, .. } = part.event.0 else { return };
        if is_edit {
            self.edited.extend(call.input.paths().map(file_key));
            self.edited.drain(..self.edited.len().saturating_sub(MAX_KEPT));
        }
        let agent = agent.and_then(|agent| if agent.is_empty() { self.subagents.last().cloned() } else { Some(agent) });
        let starts_subagent = agent.is_none() && call.delegates();
        if agent.is_none() && !starts_subagent {
            self.leave_subagents(log);
        }
        self.unshown += usize::from(part.kind == Kind::UnshownCall);
        let id =
            if part.kind == Kind::UnshownCall { self.id(format!("+{}", self.unshown)) } else { self.id(part.index) };
        let id = editors_id.filter(|_| starts_subagent).or(id);
        log.begin(part.line);
        log.at = log.at.max(at);
        log.set_agent(agent.clone());
        log.call(id.clone(), &call.name, call.input.clone());
        let subagent = if starts_subagent { id.clone() } else { agent };
        if let Some(subagent) = subagent.filter(|it| !self.subagents.contains(it) && self.subagents.len() < MAX_KEPT) {
            if starts_subagent {
                log.set_agent(Some(subagent.clone()));
                log.start(self.id(part.index), call.input.text("agentName").map(String::from));
            }
            self.subagents.push(subagent);
        }
        if !starts_subagent || id.is_none() {
            log.result(id.as_deref(), &mut |waiting| waiting.clone_from(&call));
        }
        log.set_agent(None);
    }
}

/// The same for every way of writing a file's path.
fn file_key(path: &str) -> u64 {
    hash(&[path.replace('\\', "/").to_lowercase().as_bytes()])
}

/// Copilot draws a fence around each change, so the text between two changes may close one and open another.
fn without_loose_fences(text: &str) -> &str {
    let mut text = text.trim();
    let fences = |text: &str| text.lines().filter(|line| line.trim_start().starts_with("```")).count();
    let is_bare = |line: &str| line.trim().bytes().all(|byte| byte == b'`');
    while let Some(first) = text.lines().next().filter(|line| line.starts_with("```") && is_bare(line)) {
        text = text[first.len()..].trim_start();
    }
    match text.rsplit_once('\n').unwrap_or(("", text)) {
        (before, last) if last.starts_with("```") && fences(text) % 2 == 1 => before.trim_end(),
        _ => text,
    }
}
