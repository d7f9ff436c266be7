//! What a tool call means: its kind, the files it touches, and whether it checked or ran anything.

use crate::call::{Call, Edited, MAX_FILES, remember};
use crate::input::DELEGATE_KEYS;
use crate::run::names::Purpose;
use crate::run::{self, Planned, background, hooks};
use crate::shell::line::{command_line, dialect};
use crate::tools::{Tool, mcp};
use crate::words::is_any_of;
use crate::{Kind, RunKind, RunResult, Runs, Settings, ToolCall, matches, patch, path, shell, tools};

/// The clients' own subagents that only search and read.
const READING_AGENTS: &[&str] =
    &["explore", "explorer", "plan", "search_subagent", "explore_subagent", "codebase_investigator"];

/// Says what a call did. Relative paths are resolved against `cwd`.
pub fn classify(call: &ToolCall, cwd: Option<&str>, settings: Settings) -> Call {
    let mut meaning = by_tool(call, cwd, settings);
    meaning.merges &= call.ok != Some(false);
    if meaning.runs.is_empty() && meaning.read.iter().chain(&meaning.named).any(|file| background::is_log(file)) {
        meaning.news = Some(background::news(call));
    }
    if meaning.news.is_some() || meaning.runs.values().any(|result| *result == RunResult::Unfinished) {
        meaning.task = background::task(call);
    }
    for file in &mut meaning.edited {
        file.ignored = path::is_ignored(&file.path, cwd, settings.ignore);
    }
    meaning
}

fn by_tool(call: &ToolCall, cwd: Option<&str>, settings: Settings) -> Call {
    let Some(tool) = tools::identify(&call.name, settings) else { return unknown(call, settings) };
    let paths = || call.input.paths().map(|file| path::resolve(file, cwd));
    match tool {
        Tool::Shell | Tool::PowerShell if settings.classic => Call::of(Kind::Verify),
        Tool::Shell | Tool::PowerShell => shell_call(call, tool, cwd, settings),
        Tool::Editor if call.input.command() != Some("view") => edit(call, tool, cwd),
        Tool::Edit | Tool::Create => edit(call, tool, cwd),
        Tool::Read | Tool::Editor => {
            // For a search, `include` is only a filter.
            let included = call.input.texts("include").iter().map(|file| path::resolve(file, cwd));
            Call { read: paths().chain(included).take(MAX_FILES).collect(), ..Call::of(Kind::Read) }
        }
        Tool::Grep => {
            let targets = paths().filter(|file| path::looks_like_file(path::file_name(file))).take(MAX_FILES);
            Call { named: named(targets.collect(), call, cwd), ..Call::of(Kind::Search) }
        }
        Tool::Find => Call::of(Kind::Search),
        Tool::Diagnostics => Call { runs: unseen(&[RunKind::Types, RunKind::Lint], call), ..Call::of(Kind::Search) },
        Tool::Delegate => {
            let name = delegate(call);
            let only_reads = is_any_of(&name, READING_AGENTS) || is_any_of(&call.name, READING_AGENTS);
            let work = if only_reads { Call::of(Kind::Search) } else { handed_off(Kind::Search, call) };
            Call { delegate: Some(name), ..work }
        }
        Tool::Report => handed_off(Kind::Neutral, call),
        Tool::Await => Call { news: Some(background::news(call)), ..Call::of(Kind::Neutral) },
        Tool::Skill => Call { delegate: Some(delegate(call)), ..Call::of(Kind::Neutral) },
        Tool::Plan => Call { plans: call.ok != Some(false), ..Call::of(Kind::Neutral) },
        Tool::Verify(kind) => verify(kind.map_or_else(Purpose::anything, |kind| Purpose::of(&[kind])), call),
        Tool::Bookkeeping => Call::of(Kind::Neutral),
    }
}

/// An unknown tool is neutral. One that may be an MCP server's is a run or a check if its name or its command says so.
fn unknown(call: &ToolCall, settings: Settings) -> Call {
    let is_served = mcp::is_plainly_served(&call.name);
    if !is_served && !mcp::may_be_served(&call.name) {
        return Call::default();
    }
    let name = mcp::own_name(&call.name).unwrap_or(&call.name);
    let looks_up = mcp::is_lookup(name);
    let has_line = is_served && call.is_shell() && call.input.text("script").is_none();
    let planned = match call.input.command().filter(|_| has_line) {
        Some(line) => shell::summarise(line, dialect(None, line), None, None, settings).planned,
        None => Purpose::of_mcp(&call.name, name, looks_up).into(),
    };
    let runs = of_tool(planned, call);
    let kind = if runs.is_empty() || !is_served || settings.classic {
        Kind::Neutral
    } else if looks_up && !runs.contains_key(&RunKind::Other) {
        Kind::Search
    } else {
        Kind::Verify
    };
    Call {
        known: kind != Kind::Neutral,
        checks: looks_up || kind != Kind::Neutral,
        fetches_review: mcp::fetches_review(name),
        merges: mcp::merges(name),
        runs,
        ..Call::of(kind)
    }
}

/// The name of the subagent, the skill or the slash command.
fn delegate(call: &ToolCall) -> String {
    let named = DELEGATE_KEYS.iter().find_map(|key| call.input.text(key));
    let slash_command = || call.input.command()?.split_whitespace().next();
    named.or_else(slash_command).unwrap_or("").trim_start_matches('/').into()
}

fn verify(purpose: Purpose, call: &ToolCall) -> Call {
    Call { runs: of_tool(purpose.into(), call), ..Call::of(Kind::Verify) }
}

/// A tool can succeed in running tests that fail, so its output has a say.
fn of_tool(planned: Planned, call: &ToolCall) -> Runs {
    if planned.purpose.named.is_empty() {
        return Runs::new();
    }
    run::results(&Planned { hides_failure: call.output.is_some(), ..planned }, call)
}

fn handed_off(kind: Kind, call: &ToolCall) -> Call {
    Call {
        runs: unseen(&[RunKind::Test, RunKind::Build, RunKind::Types, RunKind::Lint, RunKind::Ci], call),
        unseen: true,
        ..Call::of(kind)
    }
}

/// Runs that the call may have made, with results that the log does not hold.
fn unseen(kinds: &[RunKind], call: &ToolCall) -> Runs {
    kinds.iter().filter(|_| call.ok != Some(false)).map(|kind| (*kind, RunResult::Unknown)).collect()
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
    let removes = is_any_of(&call.name, &["delete", "delete_file", "deleteFile"]);
    edit.edits_code = !removes && edit.edited.iter().any(|file| path::is_code(&file.path));
    let is_scratch = |file: &Edited| path::is_scratch(&file.path) && !path::in_project(&file.path, cwd);
    edit.edits_last = edit.edited.is_empty() || !edit.edited.iter().all(is_scratch);
    edit
}

fn shell_call(call: &ToolCall, tool: Tool, cwd: Option<&str>, settings: Settings) -> Call {
    // With no command to go by, it counts as an unknown program.
    let Some(line) = command_line(&call.input) else { return verify(Purpose::anything(), call) };
    let workdir =
        ["workdir", "working_directory", "cwd", "dir_path", "directory"].iter().find_map(|key| call.input.text(key));
    let directory = workdir.or(cwd.map(|_| ".")).map(|directory| path::resolve(directory, cwd));
    let summary = shell::summarise(&line, dialect(Some(tool), &line), directory, cwd, settings);
    let mut shell = summary.call;
    if let Some(directory) = summary.searched {
        shell.named = named(shell.named, call, directory.as_deref());
    }
    if let [only] = &mut shell.edited[..] {
        only.new |= call.created;
    }
    if !summary.planned.purpose.named.is_empty() {
        shell.runs = run::results(&summary.planned, call);
    }
    let hooked = if shell.commits { hooks::runs(call) } else { Runs::new() };
    if shell.kind == Kind::Verify || hooked.keys().any(|kind| RunKind::CHECKS.contains(kind)) {
        shell.edits_last = summary.edits_code_last;
    }
    for (kind, result) in hooked {
        shell.runs.entry(kind).or_insert(result);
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
