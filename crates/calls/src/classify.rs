//! What a tool call means: its kind, the files it touches, and whether it checked or ran anything.

use crate::call::{Call, Edited, MAX_FILES, remember};
use crate::shell::line::{command_line, dialect};
use crate::tools::Tool;
use crate::{Kind, Settings, ToolCall, matches, output, patch, path, shell, tools};

/// Says what a call did. Relative paths are resolved against `cwd`.
pub fn classify(call: &ToolCall, cwd: Option<&str>, settings: Settings) -> Call {
    let mut meaning = by_tool(call, cwd, settings);
    meaning.merges &= call.ok != Some(false);
    for file in &mut meaning.edited {
        file.ignored = path::is_ignored(&file.path, cwd, settings.ignore);
    }
    meaning
}

fn by_tool(call: &ToolCall, cwd: Option<&str>, settings: Settings) -> Call {
    let Some(tool) = tools::identify(&call.name, settings) else { return unknown(call) };
    let paths = || call.input.paths().map(|file| path::resolve(file, cwd));
    match tool {
        Tool::Shell | Tool::PowerShell if settings.classic => run(Kind::Verify, call),
        Tool::Shell | Tool::PowerShell => shell_call(call, tool, cwd, settings),
        Tool::Editor if call.input.command() != Some("view") => edit(call, tool, cwd),
        Tool::Edit | Tool::Create => edit(call, tool, cwd),
        Tool::Read | Tool::Editor => Call { read: paths().take(MAX_FILES).collect(), ..Call::of(Kind::Read) },
        Tool::Grep => {
            let targets = paths().filter(|file| path::looks_like_file(path::file_name(file))).take(MAX_FILES);
            Call { named: named(targets.collect(), call, cwd), ..Call::of(Kind::Search) }
        }
        Tool::Find => Call::of(Kind::Search),
        Tool::Delegate => Call { delegate: Some(delegate(call)), ..run(Kind::Search, call) },
        Tool::Skill => Call { delegate: Some(delegate(call)), ..Call::of(Kind::Neutral) },
        Tool::Plan => Call { plans: call.ok != Some(false), ..Call::of(Kind::Neutral) },
        Tool::Verify => run(Kind::Verify, call),
        Tool::Bookkeeping => Call::of(Kind::Neutral),
    }
}

/// An unknown tool is neutral. One from an MCP server is still a run, and a check if its name says it looks things up.
fn unknown(call: &ToolCall) -> Call {
    match tools::mcp_name(&call.name) {
        Some(name) => Call {
            known: false,
            checks: tools::is_lookup(name),
            fetches_review: tools::fetches_review(name),
            merges: tools::merges(name),
            ..run(Kind::Neutral, call)
        },
        None => Call::default(),
    }
}

/// The name of the subagent, the skill or the slash command.
fn delegate(call: &ToolCall) -> String {
    let named = ["subagent_type", "agent_type", "agent_name", "skill"].iter().find_map(|key| call.input.text(key));
    let slash_command = || call.input.command()?.split_whitespace().next();
    named.or_else(slash_command).unwrap_or("").trim_start_matches('/').into()
}

fn run(kind: Kind, call: &ToolCall) -> Call {
    Call { run: Some(passed(call)), ..Call::of(kind) }
}

fn passed(call: &ToolCall) -> bool {
    call.ok != Some(false) && call.output.as_deref().and_then(output::failure).is_none()
}

fn edit(call: &ToolCall, tool: Tool, cwd: Option<&str>) -> Call {
    let mut edit = Call::of(Kind::Modify);
    let creates = tool == Tool::Create || (tool == Tool::Editor && call.input.command() == Some("create"));
    for file in call.input.paths() {
        edit.add_edit(path::resolve(file, cwd), call.created || creates);
    }
    if edit.edited.is_empty() {
        for header in patch::files(&call.input) {
            edit.add_edit(path::resolve(header.path, cwd), header.new);
        }
    }
    let is_scratch = |file: &Edited| path::is_scratch(&file.path) && !path::in_project(&file.path, cwd);
    edit.edits_last = edit.edited.is_empty() || !edit.edited.iter().all(is_scratch);
    edit
}

fn shell_call(call: &ToolCall, tool: Tool, cwd: Option<&str>, settings: Settings) -> Call {
    // With no command to go by, it is as an unknown program.
    let Some(line) = command_line(&call.input) else { return run(Kind::Verify, call) };
    let workdir = ["workdir", "cwd", "dir_path", "directory"].iter().find_map(|key| call.input.text(key));
    let directory = workdir.or(cwd.map(|_| ".")).map(|directory| path::resolve(directory, cwd));
    let summary = shell::summarise(&line, dialect(Some(tool), &line), directory, cwd, settings);
    let mut shell = summary.call;
    if let Some(directory) = summary.searched {
        shell.named = named(shell.named, call, directory.as_deref());
    }
    if let [only] = &mut shell.edited[..] {
        only.new |= call.created;
    }
    let commit_checked = summary.commits && call.output.as_deref().and_then(output::commit_checks).is_some();
    if shell.kind == Kind::Verify || commit_checked {
        let hooks_passed = shell.kind != Kind::Verify && call.output.as_deref().and_then(output::commit_made).is_some();
        shell.run = Some(hooks_passed || passed(call));
        shell.edits_last = summary.edits_code_last;
    }
    shell
}

/// Adds the files in a search's results to those it was pointed at.
fn named(mut named: Vec<String>, call: &ToolCall, directory: Option<&str>) -> Vec<String> {
    // A host that gives `paths` took them from the whole output, of which `output` is only the end.
    let in_output = matches::files(call.output.as_deref().filter(|_| call.paths.is_empty()).unwrap_or(""));

    for file in call.paths.iter().chain(&in_output).take(MAX_FILES) {
        remember(&mut named, path::resolve(file, directory));
    }
    named
}
