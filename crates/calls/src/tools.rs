//! What each client's tools do.

use super::ascii::{Ascii, has_any_case};
use super::table::Table;
use crate::{Settings, ToolRole};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tool {
    Read,
    /// Searches inside files.
    Grep,
    /// Any other search: names, symbols, diagnostics, the web.
    Find,
    /// Hands work to a subagent.
    Delegate,
    Verify,
    Edit,
    /// An edit that only ever makes a new file.
    Create,
    /// Views or edits, as its `command` argument says.
    Editor,
    Shell,
    PowerShell,
    Bookkeeping,
}

static TOOLS: Table<Tool, 512> = Table::new(&[
    (
        Tool::Read,
        "read read_file read_files read_many_files read_text_file read_multiple_files read_media_file view view_file \
        view_image view_code_item open_file notebook_read read_notebook_cell_output get_notebook_summary read_file_v2",
    ),
    (
        Tool::Grep,
        "grep rg ripgrep grep_search grep_files search_file_content search_files find_text_in_files ripgrep_raw_search \
        search_for_pattern search_codebase codebase_search semantic_search list_code_usages find_referencing_symbols",
    ),
    (
        Tool::Find,
        "glob ls list list_dir list_directory list_files directory_tree file_search glob_file_search find_files \
        find_file find_by_name find_symbol get_symbols_overview search_workspace_symbols list_code_definition_names \
        read_project_structure test_search lsp get_errors get_diagnostics read_lints get_changed_files test_failure \
        web_search web_search_call web_search_preview google_web_search search_web web_fetch fetch_webpage \
        fetch_web_content read_url_content code_search github_repo github_text_search get_vscode_api \
        fetch_copilot_cli_documentation fetch_pull_request read_mcp_resource read_mcp_resource_tool \
    access_mcp_resource",
    ),
    (
        Tool::Delegate,
        "agent task spawn_agent invoke_agent delegate_to_agent run_subagent search_subagent execution_subagent \
        use_subagents codebase_investigator",
    ),
    (Tool::Verify, "run_tests run_task create_and_run_task run_notebook_cell browser_action"),
    (
        Tool::Edit,
        "edit multi_edit write apply_patch patch \
        notebook_edit edit_notebook edit_notebook_file replace write_file write_to_file \
        edit_file edit_files edit_file_v2 replace_in_file str_replace search_replace search_and_replace insert \
        insert_content apply_diff replace_string_in_file multi_replace_string_in_file insert_edit_into_file \
        replace_file_content multi_replace_file_content reapply delete delete_file move_file create_text_file \
        replace_symbol_body insert_after_symbol insert_before_symbol rename_symbol",
    ),
    (Tool::Create, "create create_file create_new_jupyter_notebook"),
    (Tool::Editor, "str_replace_editor str_replace_based_edit_tool text_editor"),
    (
        Tool::Shell,
        "bash sh shell local_shell local_shell_call shell_command exec_command unified_exec container.exec terminal \
        run_shell_command run_in_terminal run_terminal_cmd run_terminal_command run_terminal_command_v2 run_command \
        run_commands execute_command execute_bash execute_shell_command",
    ),
    (Tool::PowerShell, "powershell pwsh"),
    (
        Tool::Bookkeeping,
        "todo_write todo_read write_todos update_todo update_todo_list manage_todo_list update_plan create_plan \
        update_topic report_intent report_progress report_findings think task_create task_update task_list task_get \
        task_output task_stop task_complete agent_output_tool team_create team_delete send_message send_input \
        list_agents read_agent write_agent wait wait_agent close_agent resume_agent followup_task skill use_skill \
        activate_skill slash_command tool_search workflow monitor schedule_wakeup cron_create cron_delete cron_list \
        enter_worktree exit_worktree enter_plan_mode exit_plan_mode switch_mode plan_enter plan_exit \
        plan_mode_respond ask_user ask_user_question ask_question ask_questions ask_followup_question question \
        request_user_input request_permissions attempt_completion new_task structured_output push_notification",
    ),
    (
        Tool::Bookkeeping,
        "bash_output kill_bash kill_shell read_bash write_bash stop_bash list_bash read_powershell write_powershell \
        stop_powershell list_powershell write_stdin await await_terminal kill_terminal get_terminal_output \
        get_task_output terminal_last_command terminal_selection command_status list_background_processes \
        read_background_output save_memory store_memory update_memory memory sql session_store_sql fetch_rules \
        create_directory list_mcp_resources list_mcp_resources_tool list_mcp_resource_templates",
    ),
]);

/// Words in an MCP tool's name that say it looks something up.
const LOOKUPS: &str = "search find grep query read get list fetch lookup docs ask scrape inspect snapshot screenshot";

/// The tool that a name stands for, by the config or else by the table.
pub(crate) fn identify(name: &str, settings: Settings) -> Option<Tool> {
    let own_name = mcp_name(name);
    let built_in = match own_name {
        Some(_) if settings.classic => None,
        Some(own_name) => find_mcp(name, own_name),
        None => find(name),
    };
    let configured = |name: &str| settings.tools.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    let Some((_, role)) = configured(name).or_else(|| configured(own_name?)) else { return built_in };
    Some(match (role, built_in) {
        (ToolRole::Search, Some(tool @ (Tool::Find | Tool::Delegate)))
        | (ToolRole::Shell, Some(tool @ Tool::PowerShell)) => tool,
        (ToolRole::Read, _) => Tool::Read,
        (ToolRole::Search, _) => Tool::Grep,
        (ToolRole::Verify, _) => Tool::Verify,
        (ToolRole::Modify, _) => Tool::Edit,
        (ToolRole::Neutral, _) => Tool::Bookkeeping,
        (ToolRole::Shell, _) => Tool::Shell,
    })
}

/// The tool behind a client's name for it, less any namespace: `functions.shell`, `copilot_readFile`.
fn find(name: &str) -> Option<Tool> {
    if let Some(tool) = TOOLS.get(name) {
        return Some(*tool);
    }
    let bare = name.cut_last(".:/").map_or(name, |(_, bare)| bare);
    let prefixes = ["copilot_", "vscode_", "collaboration", "multi_agent_v1"];
    let bare = prefixes.iter().find_map(|prefix| bare.strip_prefix(prefix)).unwrap_or(bare);
    TOOLS.get(bare).copied()
}

/// An MCP tool's own name: the end of `mcp__server__name` or `MCP:name`, or all but the start of `mcp_server_name`.
pub(crate) fn mcp_name(name: &str) -> Option<&str> {
    if has_any_case("use_mcp_tool CallMcpTool", name) {
        return Some(name);
    }
    let (prefix, rest) = name.split_at_checked(4)?;
    has_any_case("mcp_ mcp:", prefix).then(|| rest.around("__").map_or(rest, |(_, own)| own))
}

/// The tool behind an MCP name, where that plainly works on files. A server's `create` or `list` could mean anything.
fn find_mcp(name: &str, own_name: &str) -> Option<Tool> {
    // Editors that speak the Agent Client Protocol serve the agent's usual tools under this name.
    let is_plain = name.starts_with("mcp__acp__")
        || (own_name.pieces("_").any_in("file files symbol symbols") && !name.holds("git"));
    is_plain.then(|| TOOLS.get(own_name).copied()).flatten()
}

/// Whether an MCP tool's name says that it looks something up.
pub(crate) fn is_lookup(own_name: &str) -> bool {
    own_name.pieces("_-").any_in(LOOKUPS)
}

/// Whether an MCP tool's name says that it fetches a pull request's review.
pub(crate) fn fetches_review(own_name: &str) -> bool {
    is_lookup(own_name) && ["comments", "review", "pull_request_read"].iter().any(|part| own_name.holds(part))
}
