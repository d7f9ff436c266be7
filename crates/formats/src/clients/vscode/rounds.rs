//! Copilot's own record of a request, which it adds at the end: each call to the model, with the tools' arguments and
//! results. It has no subagent's calls, and its ids are often not the editor's.

use demur_core::{Body, ToolCall, ToolInput};
use serde::{Deserialize, Serialize};

use super::part::{Kind, Part, tool_name};
use crate::input;
use crate::json::{Members, Raw, UNNAMED_TOOL};
use crate::path::file_name;

/// A result is a tree of the pieces of a prompt, which is seldom half as deep as this.
const MAX_DEPTH: usize = 24;
/// Pairing takes time that grows with the square of this.
const MAX_CALLS: usize = 2048;
const EXIT_WORDS: &str = "Command exited with code ";

/// Each round's text, and then its calls under Copilot's ids. A call with no result is `running`.
#[derive(Serialize, Deserialize)]
pub(super) struct Rounds(Vec<Part>);

impl Rounds {
    pub fn read(metadata: &Members, line: u64) -> Self {
        let (mut parts, results) = (Vec::new(), metadata.get("toolCallResults").members());
        for round in metadata.get("toolCallRounds").items().into_iter().map(Raw::members) {
            let text = Body::Reply { text: round.get("response").prose().into(), late: false };
            parts.push(Part::new(Kind::Text, text, 0, line));
            let calls = round.get("toolCalls").items().into_iter().map(Raw::members);
            parts.extend(calls.map(|call| read_call(&call, results.get(call.get("id").tag()), line)));
        }
        Self(parts)
    }

    /// Gives `parts` their arguments and results. Calls are paired by order only if `parts` are all that there were.
    pub fn add_to(self, parts: &mut Vec<Part>, are_all: bool) {
        if are_all && self.0.iter().any(Part::is_call) && !parts.iter().any(Part::is_call) {
            // The editor did not show the calls, so the rounds are the only record of their order.
            let shown = std::mem::replace(parts, self.0);
            let end = parts.iter().rposition(Part::is_call).map_or(0, |last| last + 1);
            parts.splice(end..end, shown.into_iter().filter(|part| part.kind == Kind::Change));
            for (index, part) in parts.iter_mut().enumerate() {
                (part.index, part.running, part.event.0.id) = (index, false, None);
            }
            return;
        }

        let recorded: Vec<_> = self.0.into_iter().filter(Part::is_call).take(MAX_CALLS).collect();
        let places = pair(&recorded, parts, are_all);
        let (mut unshown, mut next) = (Vec::new(), 0);
        for (call, place) in recorded.into_iter().zip(places) {
            if let Some(place) = place {
                merge(call, &mut parts[place]);
                next = next.max(place + 1);
            } else if are_all && !call.running && !call.is_edit() {
                // An edit is left out because it shows by its change.
                let index = parts.get(next).map_or(usize::MAX, |it| it.index);
                unshown.push((next, Part::new(Kind::UnshownCall, call.event.0.body, index, call.line)));
            }
        }
        unshown.into_iter().rev().for_each(|(place, part)| parts.insert(place, part));
    }
}

fn read_call(record: &Members, result: Raw, line: u64) -> Part {
    let name = tool_name(&record.get("name").tool());
    let call = ToolCall { name, input: input::read(record.get("arguments")), ..ToolCall::default() };
    let mut part = Part::new(Kind::Call, Body::Tool(call), 0, line);
    (part.event.0.id, part.running) = (record.get("id").name(), !result.exists());
    let is_edit = part.is_edit();
    if let Some(call) = part.tool_mut().filter(|call| is_edit || call.needs_whole_result()) {
        take_result(call, is_edit, result);
    }
    part
}

fn take_result(call: &mut ToolCall, is_edit: bool, result: Raw) {
    let mut text = String::new();
    result.get("content").items().iter().for_each(|piece| gather(piece.get("value"), MAX_DEPTH, &mut text));
    if text.is_empty() {
        return;
    }
    if is_edit {
        // If the editor shows a change for it, that overrules this.
        call.ok = (!text.contains("successfully") && !text.contains("Successfully")).then_some(false);
    } else {
        call.take_result(&text);
        let last_line = text.trim_end().lines().next_back().unwrap_or_default();
        call.ok = last_line.strip_prefix(EXIT_WORDS).and_then(|code| code.parse::<i64>().ok()).map(|code| code == 0);
    }
}

/// The place among `parts` of each recorded call.
fn pair(recorded: &[Part], parts: &[Part], are_all: bool) -> Vec<Option<usize>> {
    let mut places = vec![None; recorded.len()];
    for (place, part) in parts.iter().enumerate().filter(|(_, it)| it.kind == Kind::Call && it.event.0.agent.is_none())
    {
        let Some(call) = part.tool() else { continue };
        // Early versions do not say which tool a part shows.
        let has_name = |other: &ToolCall| call.name == UNNAMED_TOOL || letters(&other.name).eq(letters(&call.name));
        let is_free = |at: usize| places[at].is_none() && recorded[at].tool().is_some_and(has_name);
        let first = |fits: &dyn Fn(&Part) -> bool| (0..recorded.len()).find(|&at| is_free(at) && fits(&recorded[at]));
        let by_id = first(&|other| models_id(part).is_some_and(|id| models_id(other) == Some(id)));
        let alike = || first(&|other| subject(part).is_some_and(|own| subject(other) == Some(own)));
        if let Some(at) = by_id.or_else(|| alike().or_else(|| first(&|_| true)).filter(|_| are_all)) {
            places[at] = Some(place);
        }
    }
    places
}

/// Adds what Copilot recorded of a call to what the editor showed of it.
fn merge(recorded: Part, shown: &mut Part) {
    let (Body::Tool(recorded), Some(call)) = (recorded.event.0.body, shown.tool_mut()) else { return };
    if call.name == UNNAMED_TOOL {
        call.name = recorded.name;
    }
    // The person may have changed the command, and the editor has the one that ran.
    let ran = call.input.command().filter(|command| !command.is_empty()).map(String::from);
    if recorded.input != ToolInput::default() {
        call.input = recorded.input;
    }
    ran.into_iter().for_each(|command| call.input.set("command", command));
    if recorded.output.is_some() || recorded.run.is_some() {
        (call.output, call.run, call.task) = (recorded.output, recorded.run, recorded.task);
    }
    if call.paths.is_empty() {
        call.paths = recorded.paths;
    }
    call.ok = call.ok.or(recorded.ok);
}

fn gather(value: Raw, depth: usize, text: &mut String) {
    let node = value.members();
    if node.get("lineBreakBefore").is_true() && !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.push_str(&value.text().or_else(|| node.get("text").text()).unwrap_or_default());
    if let Some(depth) = depth.checked_sub(1) {
        let inside = node.get("children").items().into_iter().chain([node.get("node")]);
        inside.filter(|child| child.exists()).for_each(|child| gather(child, depth, text));
    }
}

/// Copilot makes the model's id for a call unique by adding to it.
fn models_id(call: &Part) -> Option<&str> {
    call.event.0.id.as_deref()?.split("__vscode-").next()
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    let name = name.strip_prefix("copilot_").unwrap_or(name);
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

fn subject(call: &Part) -> Option<&str> {
    let input = &call.tool()?.input;
    input.command().or(input.paths().next().map(file_name))
}
