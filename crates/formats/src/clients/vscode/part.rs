//! One part of a response, reduced to what the agent said or did.

use demur_core::{Body, Event, ToolCall, ToolInput};
use heck::ToSnakeCase;
use serde::{Deserialize, Serialize};

use super::uri;
use crate::input;
use crate::json::{Members, Raw};
use crate::log::Waiting;
use crate::path::file_name;

/// The values of `isConfirmed.type` for a call that the person did not let run.
const DENIED: i64 = 0;
const SKIPPED: i64 = 5;
/// How many of the files that a search found are kept.
const MAX_FOUND: usize = 200;

/// The editor's ids for Copilot's tools, where the model and the hooks know them by other words.
const NAMES: &[(&str, &str)] = &[
    ("copilot_searchCodebase", "semantic_search"),
    ("copilot_findFiles", "file_search"),
    ("copilot_findTextInFiles", "grep_search"),
    ("copilot_findTestFiles", "test_search"),
    ("copilot_listDirectory", "list_dir"),
    ("copilot_insertEdit", "insert_edit_into_file"),
    ("copilot_replaceString", "replace_string_in_file"),
    ("copilot_multiReplaceString", "multi_replace_string_in_file"),
    ("copilot_editNotebook", "edit_notebook_file"),
    ("copilot_fetchWebPage", "fetch_webpage"),
    ("copilot_getVSCodeAPI", "get_vscode_api"),
    ("copilot_getSearchResults", "get_search_view_results"),
    ("copilot_runTests1", "run_tests"),
    ("copilot_runVsCodeTask", "run_task"),
    // The editor's own, which Copilot's tool of the same name calls in turn.
    ("vscode_editFile", "insert_edit_into_file"),
    ("vscode_editFile_internal", "insert_edit_into_file"),
    ("vscode_fetchWebPage_internal", "fetch_webpage"),
];

/// The tools whose changes the editor applies, and shows as parts of their own.
const EDITORS: &[&str] = &[
    "insert_edit_into_file",
    "replace_string_in_file",
    "multi_replace_string_in_file",
    "apply_patch",
    "create_file",
    "edit_file",
    "edit_files",
    "edit_notebook_file",
    "create_new_jupyter_notebook",
];

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    Text,
    Call,
    /// A call that only Copilot recorded.
    UnshownCall,
    /// A call that another call made.
    InnerCall,
    /// The editor changed a file.
    Change,
    /// It names the subagent whose change comes next.
    ChangeHeader,
    /// The turn goes on if the person presses a button.
    Question,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Part {
    pub kind: Kind,
    /// Its place in the response. A call that the editor did not show has the place of the part after it.
    pub index: usize,
    pub line: u64,
    /// A reply or a call. A call has the editor's id for it, and may have a time and a subagent.
    pub event: Waiting,
    /// The call has no result yet: it waits for the person, a command or a subagent.
    pub running: bool,
}

impl Part {
    pub fn read(raw: Raw, part: &Members, index: usize, line: u64) -> Option<Self> {
        let new = |kind, body| Self::new(kind, body, index, line);
        let text = |text: String| new(Kind::Text, Body::Reply { text, late: false });
        Some(match part.get("kind").tag() {
            "" => text(part.get("value").or(raw).string()?),
            "markdownContent" | "markdownVuln" => text(part.get("content").get("value").string()?),
            "inlineReference" => {
                let reference = part.get("inlineReference");
                let name = part.get("name").or(reference.get("name")).string();
                text(format!("`{}`", name.or_else(|| Some(file_name(&uri::file_of(reference)?).into()))?))
            }
            "toolInvocationSerialized" | "toolInvocation" => Self::call(part, index, line),
            "textEditGroup" | "notebookEditGroup" => new(Kind::Change, change(uri::path(part.get("uri")))),
            "workspaceEdit" => {
                let edit = part.get("edits").first();
                new(Kind::Change, change(uri::path(edit.get("newResource").or(edit.get("oldResource")))))
            }
            "codeblockUri" => {
                let mut header = new(Kind::ChangeHeader, Body::Start);
                header.event.0.agent = Some(part.get("subAgentInvocationId").name()?);
                header
            }
            "confirmation" => new(Kind::Question, Body::Stop),
            _ => return None,
        })
    }

    pub fn new(kind: Kind, body: Body, index: usize, line: u64) -> Self {
        Self { kind, index, line, event: Waiting(Event::new(body)), running: false }
    }

    fn call(part: &Members, index: usize, line: u64) -> Self {
        let (id, data) = (part.get("toolId").tool(), part.get("toolSpecificData").members());
        let (details, state) = (part.get("resultDetails"), data.get("terminalCommandState").members());
        let mut call = ToolCall { name: tool_name(&id), input: arguments(part, &data), ..ToolCall::default() };

        let confirmed = part.get("isConfirmed");
        let refused =
            confirmed.flag() == Some(false) || matches!(confirmed.get("type").integer(), Some(DENIED | SKIPPED));
        let failed = refused || details.get("isError").is_true();
        let code = state.get("exitCode").integer();
        call.ok = if failed { Some(false) } else { code.map(|code| code == 0) };
        let output = || details.get("output").items().iter().filter_map(|it| it.get("value").string()).collect();
        call.take_result(&data.get("terminalCommandOutput").get("text").string().unwrap_or_else(output));
        call.paths.extend(details.items().into_iter().filter_map(uri::file_of).take(MAX_FOUND));
        call.paths.dedup();

        let is_terminal = matches!(data.get("kind").tag(), "terminal" | "terminal2");
        let awaits_end = is_terminal && code.is_none() && !call.input.flag("isBackground") && !failed;
        let awaits_subagent = data.get("kind").tag() == "subagent" && !data.get("result").exists();
        let kind = if id.ends_with("_internal") { Kind::InnerCall } else { Kind::Call };
        let mut this = Self::new(kind, Body::Tool(call), index, line);
        let awaits_person = !confirmed.exists() && !part.get("pastTenseMessage").exists();
        this.running = awaits_end || awaits_subagent || awaits_person;
        let event = &mut this.event.0;
        (event.id, event.at) = (part.get("toolCallId").name(), state.get("timestamp").time());
        // Early versions say that a call was a subagent's, but not whose.
        event.agent = part.get("subAgentInvocationId").name().or(part.get("fromSubAgent").is_true().then(String::new));
        this
    }

    pub fn tool(&self) -> Option<&ToolCall> {
        if let Body::Tool(call) = &self.event.0.body { Some(call) } else { None }
    }

    pub fn tool_mut(&mut self) -> Option<&mut ToolCall> {
        if let Body::Tool(call) = &mut self.event.0.body { Some(call) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Body::Reply { text, .. } = &self.event.0.body { Some(text) } else { None }
    }

    pub fn is_call(&self) -> bool {
        matches!(self.kind, Kind::Call | Kind::UnshownCall | Kind::InnerCall)
    }

    pub fn is_edit(&self) -> bool {
        self.tool().is_some_and(|call| EDITORS.contains(&&*call.name))
    }

    /// About how many bytes it takes in a cursor.
    pub fn size(&self) -> usize {
        let call = |call: &ToolCall| {
            let paths = call.paths.iter().map(String::as_str).chain(call.input.paths());
            paths.chain(call.input.command()).map(str::len).sum()
        };
        256 + self.text().map_or(0, str::len) + self.tool().map_or(0, call)
    }
}

pub(super) fn tool_name(id: &str) -> String {
    match (NAMES.iter().find(|(known, _)| *known == id), id.strip_prefix("copilot_")) {
        (Some((_, name)), _) => (*name).into(),
        (None, Some(name)) => name.to_snake_case(),
        (None, None) => id.into(),
    }
}

fn change(path: Option<String>) -> Body {
    let input = ToolInput::of("filePath", path.unwrap_or_default());
    Body::Tool(ToolCall { name: "edit_file".into(), input, ..ToolCall::default() })
}

/// A part has no arguments as such. Its messages are in the person's language, but link to files and quote a query.
fn arguments(part: &Members, data: &Members) -> ToolInput {
    match data.get("kind").tag() {
        "terminal" | "terminal2" => {
            let line = data.get("commandLine").members();
            let command =
                line.get("userEdited").or(line.get("original")).or(data.get("command")).or(line.get("toolEdited"));
            let is_background = data.get("isBackground").is_true();
            let flag = if is_background { r#"{"isBackground":true}"# } else { "{}" };
            let mut input = input::read(Raw::of(flag));
            input.set("command", command.string().unwrap_or_default());
            return input;
        }
        "subagent" => {
            return data.get("agentName").name().map(|name| ToolInput::of("agentName", name)).unwrap_or_default();
        }
        _ => {}
    }
    let stated = input::read(data.get("rawInput").or(part.get("resultDetails").get("input")));
    if stated != ToolInput::default() {
        return stated;
    }
    let message = part.get("invocationMessage").or(part.get("pastTenseMessage"));
    let words = message.get("value").or(message).string().unwrap_or_default();
    let mut files: Vec<_> = message.get("uris").members().0.into_iter().filter_map(|(_, it)| uri::path(it)).collect();
    if files.is_empty() {
        let links = words.split("](").skip(1).filter_map(|rest| uri::from_text(rest.split(')').next()?));
        files = links.collect();
    }
    match (&files[..], words.split('`').nth(1)) {
        ([file], _) => ToolInput::of("filePath", file),
        ([], Some(query)) => ToolInput::of("query", query),
        ([], None) => ToolInput::default(),
        _ => ToolInput::of_list("filePaths", files),
    }
}
