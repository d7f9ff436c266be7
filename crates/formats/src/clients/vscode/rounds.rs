//! Copilot's own record of a request, which it adds at the end: each call to the model, with the tools' arguments and
//! results. It has no subagent's calls, and its ids are often not the editor's.

use demur_core::{Body, ToolCall, ToolInput};

use super::part::{Kind, Part, tool_name};
use crate::client::file_name;
use crate::input;
use crate::json::{Members, Raw};

/// A result is a tree of the pieces of a prompt, which is seldom half as deep as this.
const MAX_DEPTH: usize = 24;
/// Pairing takes time that grows with the square of this.
const MAX_CALLS: usize = 2048;
const EXIT_WORDS: &str = "Command exited with code ";

struct Recorded<'a> {
    id: String,
    name: String,
    input: ToolInput,
    result: Raw<'a>,
}

/// Gives `parts` their arguments and results. Calls are paired by their order only if `parts` are all that there were.
pub(super) fn add_to(parts: &mut Vec<Part>, are_all: bool, metadata: &Members, line: u64) {
    let (rounds, results) = (metadata.get("toolCallRounds").items(), metadata.get("toolCallResults").members());
    let calls_of = |round: Raw| -> Vec<Recorded> {
        let recorded = |call: Members| Recorded {
            id: call.get("id").name().unwrap_or_default(),
            name: call.get("name").name().unwrap_or("unknown".into()),
            input: input::read(call.get("arguments")),
            result: results.get(call.get("id").tag()),
        };
        round.get("toolCalls").items().into_iter().map(|call| recorded(call.members())).collect()
    };
    let recorded: Vec<_> = rounds.iter().flat_map(|round| calls_of(*round)).take(MAX_CALLS).collect();
    if are_all && !recorded.is_empty() && !parts.iter().any(Part::is_call) {
        // The editor did not show the calls, so the rounds are the only record of their order.
        let changes: Vec<_> = parts.drain(..).filter(|part| part.kind == Kind::Change).collect();
        for round in &rounds {
            let text = Body::Reply { text: round.get("response").prose().into(), late: false };
            parts.push(Part::new(Kind::Text, text, 0, line));
            parts.extend(calls_of(*round).into_iter().map(|call| call.into_part(Kind::Call, 0, line)));
        }
        let end = parts.iter().rposition(Part::is_call).map_or(0, |last| last + 1);
        parts.splice(end..end, changes);
        return (0..).zip(parts.iter_mut()).for_each(|(index, part)| part.index = index);
    }

    let places = pair(&recorded, parts, are_all);
    let (mut unshown, mut next) = (Vec::new(), 0);
    for (call, place) in recorded.into_iter().zip(places) {
        if let Some(place) = place {
            call.add_to(&mut parts[place]);
            next = next.max(place + 1);
        } else if are_all && call.result.exists() {
            let part = call.into_part(Kind::UnshownCall, parts.get(next).map_or(usize::MAX, |it| it.index), line);
            // An edit shows by its change.
            unshown.extend((!part.is_edit()).then_some((next, part)));
        }
    }
    unshown.into_iter().rev().for_each(|(place, part)| parts.insert(place, part));
}

/// The place among `parts` of each recorded call.
fn pair(recorded: &[Recorded], parts: &[Part], are_all: bool) -> Vec<Option<usize>> {
    let mut places = vec![None; recorded.len()];
    for (place, part) in parts.iter().enumerate().filter(|(_, it)| it.kind == Kind::Call && it.event.0.agent.is_none())
    {
        let Some(call) = part.tool() else { continue };
        // Early versions do not say which tool a part shows.
        let has_name = |other: &Recorded| call.name == "unknown" || letters(&other.name).eq(letters(&call.name));
        let is_free = |at: usize| places[at].is_none() && has_name(&recorded[at]);
        let first =
            |fits: &dyn Fn(&Recorded) -> bool| (0..recorded.len()).find(|&at| is_free(at) && fits(&recorded[at]));
        let by_id = first(&|other| part.event.0.id.as_deref().is_some_and(|id| models_id(id) == models_id(&other.id)));
        let alike = || first(&|other| subject(&call.input).is_some_and(|own| subject(&other.input) == Some(own)));
        if let Some(at) = by_id.or_else(|| alike().or_else(|| first(&|_| true)).filter(|_| are_all)) {
            places[at] = Some(place);
        }
    }
    places
}

impl Recorded<'_> {
    fn into_part(self, kind: Kind, index: usize, line: u64) -> Part {
        let mut part =
            Part::new(kind, Body::Tool(ToolCall { name: tool_name(&self.name), ..ToolCall::default() }), index, line);
        self.add_to(&mut part);
        part
    }

    fn add_to(self, part: &mut Part) {
        part.tool_mut()
            .into_iter()
            .filter(|call| call.name == "unknown")
            .for_each(|call| call.name = tool_name(&self.name));
        let is_edit = part.is_edit();
        let Some(call) = part.tool_mut() else { return };
        // The person may have changed the command, and the editor has the one that ran.
        let ran = call.input.command().filter(|command| !command.is_empty()).map(String::from);
        if self.input != ToolInput::default() {
            call.input = self.input;
        }
        ran.into_iter().for_each(|command| call.input.set("command", command));
        if !is_edit && !call.needs_whole_result() {
            return;
        }
        let mut text = String::new();
        self.result.get("content").items().iter().for_each(|piece| gather(piece.get("value"), MAX_DEPTH, &mut text));
        if text.is_empty() {
            return;
        }
        if is_edit {
            // A change that the editor shows for it goes over this.
            call.ok = call.ok.or((!text.contains("successfully") && !text.contains("Successfully")).then_some(false));
            return;
        }
        let found = std::mem::take(&mut call.paths);
        call.run = None;
        call.take_result(&text);
        if !found.is_empty() {
            call.paths = found;
        }
        let last_line = text.trim_end().lines().next_back().unwrap_or_default();
        let code = last_line.strip_prefix(EXIT_WORDS).and_then(|code| code.parse::<i64>().ok());
        call.ok = call.ok.or(code.map(|code| code == 0));
    }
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
fn models_id(id: &str) -> &str {
    id.split("__vscode-").next().unwrap_or(id)
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    let name = name.strip_prefix("copilot_").unwrap_or(name);
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

fn subject(input: &ToolInput) -> Option<&str> {
    input.command().or(input.paths().next().map(file_name))
}
