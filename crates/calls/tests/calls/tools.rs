use demur_calls::{Kind, Settings, ToolCall, classify};
use serde_json::json;

use crate::{CWD, bash, configured, edited, meaning, runs, tool};

#[test]
fn every_clients_names_are_known_in_any_letter_case() {
    for (kind, names) in [
        (Kind::Read, "Read read_file view read_many_files copilot_readFile NotebookRead"),
        (
            Kind::Search,
            "Grep Glob LS WebSearch WebFetch Agent Task grep_search list_directory runSubagent search_files spawn_agent",
        ),
        (
            Kind::Modify,
            "Edit MultiEdit Write NotebookEdit apply_patch replace create replace_in_file StrReplace Delete",
        ),
        (Kind::Verify, "Bash Shell run_shell_command run_in_terminal execute_command functions.exec_command runTests"),
        (Kind::Neutral, "TodoWrite update_plan Skill ExitPlanMode read_bash"),
    ] {
        for name in names.split(' ') {
            let bare = name.trim_start_matches("copilot_");
            for name in [name.to_string(), bare.to_uppercase(), bare.to_lowercase()] {
                let call = meaning(&tool(json!({"name": name, "input": {"command": "cargo test"}})));
                assert_eq!((call.kind, call.known), (kind, true), "{name}");
            }
        }
    }
}

#[test]
fn an_unknown_tool_is_neutral_and_an_mcp_call_is_a_run_only_if_it_runs_something() {
    for (name, kind, known, checks, ran) in [
        ("frobnicate", Kind::Neutral, false, false, ""),
        ("mcp__tracker__create", Kind::Neutral, false, false, ""),
        ("mcp__tracker__create_test_plan", Kind::Neutral, false, false, ""),
        ("mcp__docs__get-library-docs", Kind::Neutral, false, true, ""),
        ("MCP:search", Kind::Neutral, false, true, ""),
        ("mcp__github__delete_file", Kind::Neutral, false, false, ""),
        ("mcp__filesystem__edit_file", Kind::Modify, true, false, ""),
        ("mcp__runner__run_tests", Kind::Verify, true, true, "test=unknown"),
        ("mcp__playwright__browser_click", Kind::Verify, true, true, "other=unknown"),
        ("mcp__ide__getDiagnostics", Kind::Search, true, true, "types=unknown lint=unknown"),
        ("mcp__serena__write_memory", Kind::Neutral, false, false, ""),
        ("mcp_slack_slack_post_message", Kind::Neutral, false, false, ""),
        ("mcp__gdrive__create_file", Kind::Neutral, false, false, ""),
        ("mcp__crm__create_file", Kind::Neutral, false, false, ""),
        ("github-mcp-server-create_or_update_file", Kind::Neutral, false, false, ""),
        ("mcp__digitalocean__write_file", Kind::Modify, true, false, ""),
        ("github-mcp-server-search_code", Kind::Neutral, false, true, ""),
        ("context7_query-docs", Kind::Neutral, false, true, ""),
        ("deploy_site", Kind::Neutral, false, false, ""),
        ("read_lints", Kind::Search, true, true, "types=unknown lint=unknown"),
        ("Agent", Kind::Search, true, true, "test=unknown build=unknown types=unknown lint=unknown ci=unknown"),
    ] {
        let given = tool(json!({"name": name}));
        let call = meaning(&given);
        assert_eq!((call.kind, call.known, call.checks, &*runs(&given)), (kind, known, checks, ran), "{name}");
    }
}

#[test]
fn an_mcp_tool_is_the_same_under_every_clients_naming() {
    for (server, own, kind) in [
        ("filesystem", "edit_file", Kind::Modify),
        ("filesystem", "read_text_file", Kind::Read),
        ("serena", "replace_symbol_body", Kind::Modify),
        ("serena", "replace_content", Kind::Modify),
        ("serena", "replace_in_files", Kind::Modify),
        ("serena", "replace_lines", Kind::Modify),
        ("serena", "delete_lines", Kind::Modify),
        ("serena", "insert_at_line", Kind::Modify),
        ("serena", "search_for_pattern", Kind::Search),
        ("serena", "list_dir", Kind::Search),
        ("serena", "execute_shell_command", Kind::Verify),
        ("desktop-commander", "edit_block", Kind::Modify),
        ("desktop-commander", "start_search", Kind::Search),
        ("desktop-commander", "start_process", Kind::Verify),
        ("playwright", "browser_navigate", Kind::Verify),
    ] {
        let names = [("mcp__", "__"), ("mcp_", "_"), ("", "-"), ("", "_")];
        let names = names.map(|(start, joint)| format!("{start}{server}{joint}{own}"));
        for name in names.into_iter().chain([format!("MCP:{own}")]) {
            let input = if own.contains("_command") || own.contains("_process") { "command" } else { "relative_path" };
            let call = tool(json!({"name": name, "input": {input: "pytest"}}));
            assert_eq!((meaning(&call).kind, meaning(&call).known), (kind, true), "{name}");
            assert_eq!(runs(&call) == "test=unknown", input == "command", "{name}");
            let classic = classify(&call, CWD, Settings { classic: true, ..Settings::default() });
            assert_eq!(classic.kind, Kind::Neutral, "{name}");
        }
    }
}

#[test]
fn the_editors_own_tools_are_known() {
    for (kind, names) in [
        (Kind::Search, "Fetch FetchMcpResource Subagent explore_subagent get_search_view_results Workflow"),
        (Kind::Search, "get_internal_docs copilot_findTextInFiles vscode_fetchWebPage_internal SemanticSearch"),
        (Kind::Verify, "ComputerUse send_to_terminal open_browser_page click_element read_page run_playwright_code"),
        (Kind::Modify, "copilot_replaceString copilot_multiReplaceString copilot_insertEdit vscode_editFile_internal"),
        (Kind::Neutral, "WriteShellStdin RecordScreen switch_agent run_vscode_command vscode_reviewPlan Artifact"),
        (Kind::Neutral, "vscode_get_confirmation_with_options activate_python_tools complete_task tracker_get_task"),
    ] {
        for name in names.split(' ') {
            let call = meaning(&tool(json!({"name": name, "input": {"command": "cargo test"}})));
            assert_eq!((call.kind, call.known), (kind, true), "{name}");
        }
    }
    assert!(runs(&tool(json!({"name": "Monitor", "input": {"command": "cargo test"}}))).contains("test=unknown"));
}

#[test]
fn include_names_files_for_a_read_but_not_for_a_search() {
    let call = |name| meaning(&tool(json!({"name": name, "input": {"include": ["a.rs"]}})));
    assert_eq!(call("read_many_files").read, ["/home/dev/shop/a.rs"]);
    assert_eq!(call("grep_search").named, [""; 0]);
}

#[test]
fn the_config_names_tools_and_overrides_the_table() {
    let tools = &configured(r#"{"my_grep":"search","my_terminal":"shell","Write":"neutral"}"#);
    let settings = Settings { tools, ..Settings::default() };
    for (name, kind) in [
        ("MY_GREP", Kind::Search),
        ("mcp__x__my_grep", Kind::Search),
        ("my_terminal", Kind::Read),
        ("Write", Kind::Neutral),
    ] {
        let call = classify(&tool(json!({"name": name, "input": {"command": "cat a.rs"}})), CWD, settings);
        assert_eq!((call.kind, call.known), (kind, true), "{name}");
    }
}

#[test]
fn a_patch_names_its_files() {
    let patch = "*** Begin Patch\r\n*** Update File: a.rs\r\n+*** Add File: no.rs\r\n*** Add File: b.rs\r\n*** Delete File: c.rs\r\n*** End Patch";
    for input in [json!({"command": patch}), json!({"input": patch}), json!({"patch": patch}), json!(patch)] {
        let call = meaning(&tool(json!({"name": "apply_patch", "input": input})));
        assert_eq!(edited(&call), ["a.rs", "b.rs", "c.rs"]);
        assert_eq!(call.edited.iter().map(|file| file.new).collect::<Vec<_>>(), [false, true, false]);
    }
}

#[test]
fn an_editor_tool_goes_by_its_command() {
    let call =
        |command| meaning(&tool(json!({"name": "str_replace_editor", "input": {"command": command, "path": "a.rs"}})));
    assert_eq!(call("view").read, ["/home/dev/shop/a.rs"]);
    assert!(call("create").edited[0].new && !call("str_replace").edited[0].new);
}

#[test]
fn grep_names_files_but_glob_and_subagents_do_not() {
    let named = |name| meaning(&tool(json!({"name": name, "paths": ["a.rs"]}))).named.len();
    assert_eq!(["Grep", "Glob", "Agent"].map(named), [1, 0, 0]);
}

#[test]
fn a_delegate_is_named_and_a_refused_plan_is_none() {
    for (name, input, delegate) in [
        ("Task", json!({"subagent_type": "pre-mortem"}), Some("pre-mortem")),
        ("spawn_agent", json!({}), Some("")),
        ("Skill", json!({"skill": "critical-reviewer"}), Some("critical-reviewer")),
        ("SlashCommand", json!({"command": "/review 12"}), Some("review")),
        ("Read", json!({"skill": "x"}), None),
    ] {
        assert_eq!(meaning(&tool(json!({"name": name, "input": input}))).delegate.as_deref(), delegate, "{name}");
    }
    let plans = |name, ok| meaning(&ToolCall { ok, ..tool(json!({"name": name})) }).plans;
    assert!(plans("ExitPlanMode", Some(true)) && plans("create_plan", None));
    assert!(!plans("ExitPlanMode", Some(false)) && !plans("update_plan", None));
}

#[test]
fn only_a_merge_into_the_main_line_merges() {
    for (command, merges) in [
        ("gh pr merge 7 --squash", true),
        ("glab mr merge", true),
        ("git checkout main && git pull && git merge --no-ff cart -m 'Merge cart'", true),
        ("git switch master; git merge cart", true),
        ("git push origin cart:main", true),
        ("git merge main", false),
        ("git merge cart", false),
        ("git checkout main && git merge origin/main", false),
        ("git checkout main && git checkout -b cart main && git merge tax", false),
        ("git checkout main && git merge --abort", false),
        ("git push origin main", false),
        ("gh pr view 7 --json mergeable", false),
    ] {
        assert_eq!(meaning(&bash(command)).merges, merges, "{command}");
    }
    assert!(meaning(&tool(json!({"name": "mcp__github__merge_pull_request"}))).merges);
    assert!(!meaning(&ToolCall { ok: Some(false), ..bash("gh pr merge 7") }).merges);
}

#[test]
fn ignore_reads_like_a_gitignore() {
    let ignore = &["*.snap", "fixtures", "/gen/", "src/**/*.pb.go", "./docs/*.py"].map(String::from);
    let ignored = |path: &&str| {
        let call = tool(json!({"name": "Edit", "input": {"file_path": path}}));
        classify(&call, CWD, Settings { ignore, ..Settings::default() }).edited[0].ignored
    };
    let covered = ["a.snap", "t/u/a.snap", "t/fixtures/x/a.rs", "/home/dev/shop/gen/a.rs", "src/a.pb.go", "docs/a.py"];
    assert_eq!(covered.iter().find(|path| !ignored(path)), None);
    assert_eq!(
        ["a.snap.rs", "fixtures.rs", "src/gen/a.rs", "lib/a.pb.go", "docs/x/a.py"].into_iter().find(ignored),
        None
    );
}
