//! Which logs are read, and which of them make one session.

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::{Place, columns, edits, fixture, parsed};

/// A Claude Code record of a call and one of its result, at this minute.
fn call(tool: &str, minute: u32, agent: Option<&str>) -> String {
    let id = format!("call-{minute}");
    let record = |kind, block: Value| {
        json!({"type": kind, "sessionId": "s", "isSidechain": agent.is_some(), "agentId": agent,
               "timestamp": format!("2026-03-01T10:{minute:02}:00Z"), "message": {"content": [block]}})
    };
    let input = json!({"file_path": format!("f{minute}.rs")});
    let asked = record("assistant", json!({"type": "tool_use", "id": id, "name": tool, "input": input}));
    format!("{asked}\n{}\n", record("user", json!({"type": "tool_result", "tool_use_id": id})))
}

fn calls(tool: &str, minutes: std::ops::Range<u32>, agent: Option<&str>) -> String {
    minutes.map(|minute| call(tool, minute, agent)).collect()
}

#[test]
fn every_clients_subagent_folds_into_its_parent() {
    let place = Place::new();
    let names = [
        "claude",
        "claude/subagents/agent-a1b2c3d4",
        "codex",
        "codex-subagent",
        "copilot",
        "gemini",
        "gemini-subagent",
    ];
    for name in names.map(|name| format!("{name}.jsonl")) {
        place.write(&format!("logs/{name}"), fixture(&name));
    }
    let report = place.json(&["logs"]);
    let expected = ["claude", "codex", "copilot", "gemini"].map(|client| json!([client, 2, 5]));
    assert_eq!(columns(&report["sessions"], &["client", "prompts", "tool_calls"]), json!(expected));
    for session in report["sessions"].as_array().unwrap() {
        let findings = columns(&session["findings"], &["rule", "level", "turn"]);
        assert!(findings.as_array().unwrap().contains(&json!(["unverified-agreement", "warn", 2])), "{session}");
    }
}

#[test]
fn a_named_codex_log_brings_its_subagents_and_no_other_session() {
    let edit = |number: u32| {
        let change = json!({format!("/home/dev/shop/f{number}.rs"): {"type": "update"}});
        let item = json!({"type": "FileChange", "id": format!("p{number}"), "status": "completed", "changes": change});
        let payload = json!({"type": "item_completed", "item": item});
        format!("{}\n", json!({"timestamp": "2026-03-12T10:09:00Z", "type": "event_msg", "payload": payload}))
    };
    let subagent = fixture("codex-subagent.jsonl") + &(0..6).map(edit).collect::<String>();
    for (own_day, next_day) in [("sessions/2026/03/12/", "sessions/2026/03/13/"), ("", "")] {
        let (place, main) = (Place::new(), format!("{own_day}rollout-1.jsonl"));
        place.write(&main, fixture("codex.jsonl")).write(&format!("{next_day}rollout-2.jsonl"), &subagent);
        place.write(&format!("{own_day}rollout-3.jsonl"), fixture("codex-direct.jsonl")).write("zoo.jsonl", "No log.");
        let report = place.json(&[&main]);
        assert_eq!((columns(&report["sessions"], &["source"]), &report["problems"]), (json!([[main]]), &json!([])));
        let findings = columns(&report["sessions"][0]["findings"], &["rule", "agent_type"]);
        assert!(findings.as_array().unwrap().contains(&json!(["compliance-run", "critical-reviewer"])), "{findings}");
    }
}

#[test]
fn a_subagent_is_replayed_in_time_order_with_its_parent() {
    let place = Place::new();
    let prompt = |minute: u32| {
        let at = format!("2026-03-01T10:{minute:02}:00Z");
        format!("{}\n", json!({"type": "user", "sessionId": "s", "timestamp": at, "message": {"content": "go on"}}))
    };
    place.write("s.jsonl", [prompt(0), prompt(4), call("Read", 5, None), prompt(9)].concat());
    place.write("s/subagents/agent-a.jsonl", calls("Edit", 1..4, Some("a")) + &calls("Edit", 6..9, Some("a")));
    place.write("s/subagents/agent-a.meta.json", r#"{"agentType":"builder"}"#);
    for path in ["s.jsonl", "."] {
        let report = place.json(&[path]);
        assert_eq!(columns(&report["sessions"], &["prompts", "tool_calls"]), json!([[3, 1]]));
        let findings = columns(&report["sessions"][0]["findings"], &["rule", "turn", "agent", "agent_type"]);
        assert_eq!((findings, &report["problems"]), (json!([["compliance-run", 2, "a", "builder"]]), &json!([])));
    }
}

#[test]
fn a_session_with_a_hook_log_and_a_transcript_has_all_its_history_once() {
    let place = Place::new();
    place.write("a.jsonl", calls("Edit", 0..8, None));
    let hooked =
        |minutes: std::ops::Range<usize>| edits("s", 1, 10).split_inclusive('\n').collect::<Vec<_>>()[minutes].concat();
    let resumed = "{\"type\":\"start\",\"session\":\"s\",\"at\":\"2026-03-01T10:09:00Z\"}".to_owned();
    for (log, calls) in [(resumed, 8), (hooked(0..8), 8), (hooked(0..3), 8), (hooked(3..5), 8), (hooked(6..10), 10)] {
        let report = place.write("z.jsonl", &log).json(&["a.jsonl", "z.jsonl"]);
        assert_eq!(columns(&report["sessions"], &["source", "tool_calls"]), json!([["z.jsonl", calls]]), "{log}");
        assert_eq!(columns(&report["sessions"][0]["findings"], &["rule", "call"])[0], json!(["compliance-run", 6]));
    }
}

#[test]
fn history_copied_into_a_resumed_file_counts_once() {
    let (old, new) = (calls("Edit", 0..6, None), calls("Read", 6..8, None));
    let renamed = |log: &str| log.replace("\"sessionId\":\"s\"", "\"sessionId\":\"t\"");
    for (resumed, expected) in [
        (renamed(&(old.clone() + &new)), json!([["t", 2], ["s", 6]])),
        (old.clone() + &renamed(&new), json!([["t", 2], ["s", 6]])),
        (renamed(&(calls("Edit", 3..6, None) + &new)), json!([["t", 2], ["s", 6]])),
        (old.clone() + &new, json!([["s", 8]])),
    ] {
        let report = Place::new().write("old.jsonl", &old).write("new.jsonl", resumed).json(&["."]);
        assert_eq!(columns(&report["sessions"], &["id", "tool_calls"]), expected);
        let findings = report["sessions"].as_array().unwrap().iter().flat_map(|it| it["findings"].as_array().unwrap());
        assert_eq!(findings.count(), 1);
    }
}

#[test]
fn with_no_path_it_reads_this_projects_logs_from_every_client() {
    let place = Place::new();
    let moved = |name: &str, folder: &str| {
        let folder = json!(place.path(folder)).to_string();
        fixture(name).replace("/home/dev/shop", folder.trim_matches('"'))
    };
    let dashed = place.path("").to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let worktree = place.0.path().canonicalize().unwrap().join("tree");
    place
        .write(&format!("../claude/projects/{dashed}-api/a.jsonl"), moved("claude.jsonl", "api"))
        .write(
            &format!("../claude/projects/{dashed}-2/b.jsonl"),
            calls("Read", 0..1, None).replace("\"sessionId\"", "\"cwd\":\"/shop-2\",\"sessionId\""),
        )
        .write("../codex/sessions/2026/03/12/mine.jsonl", moved("codex.jsonl", ""))
        .write("../codex/sessions/2026/03/13/other.jsonl", fixture("codex-direct.jsonl"))
        .write(".git/worktrees/tree/gitdir", format!("{}\n", worktree.join(".git").display()))
        .write("../home/.copilot/session-state/1/events.jsonl", moved("copilot.jsonl", worktree.to_str().unwrap()))
        .write("../home/.gemini/tmp/shop/.project_root", place.path("").to_str().unwrap())
        .write("../home/.gemini/tmp/shop/chats/session-1.jsonl", fixture("gemini.jsonl").replace("Workspace", ""))
        .write("../home/.demur/sessions/1.jsonl", moved("events.jsonl", ""))
        .write("src/main.rs", "");
    let mut command = place.command(&["--format", "json"]);
    command.current_dir(place.path("src"));
    command.env("CLAUDE_CONFIG_DIR", place.path("../claude")).env("CODEX_HOME", place.path("../codex"));
    let report = parsed(&command.output().unwrap());
    let expected = json!([["claude"], ["codex"], ["copilot"], ["generic"], ["gemini"]]);
    assert_eq!((columns(&report["sessions"], &["client"]), &report["problems"]), (expected, &json!([])));
}

#[test]
fn with_no_logs_it_says_where_it_looked() {
    let output = Place::new().run(&[]);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("no agent logs") && said.contains(".codex"), "{said}");
}

#[cfg(unix)]
#[test]
fn a_link_back_into_a_folder_is_followed_once() {
    let place = Place::new();
    place.write("logs/a.jsonl", edits("s", 1, 1));
    std::os::unix::fs::symlink(".", place.path("logs/again")).unwrap();
    assert_eq!(columns(&place.json(&["logs"])["sessions"], &["source"]), json!([["logs/a.jsonl"]]));
}

#[test]
fn fail_on_with_no_log_exits_2_and_says_where_it_looked() {
    let output = Place::new().run(&["--fail-on", "warn"]);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains("Looked in") && said.contains(".codex"), "{said}");
}

#[test]
fn a_watched_session_that_is_connected_and_resumed_keeps_its_warning() {
    let place = Place::new();
    place.write("s.jsonl", calls("Edit", 0..6, None));
    for (event, key, value) in [("SessionStart", "source", "resume"), ("UserPromptSubmit", "prompt", "Thank you.")] {
        place.hook("claude", &json!({"session_id": "s", "cwd": place.path(""), "hook_event_name": event, key: value}));
    }
    let report = place.json(&["s.jsonl", "../home/.demur/sessions"]);
    assert_eq!(columns(&report["sessions"], &["prompts", "tool_calls"]), json!([[1, 6]]));
    assert_eq!(columns(&report["sessions"][0]["findings"], &["rule"]), json!([["compliance-run"]]));
}

fn packed(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)
}

#[test]
fn a_packed_codex_log_is_found_and_read_once() {
    let place = Place::new();
    let log = fixture("codex.jsonl").replace("/home/dev/shop", json!(place.path("")).to_string().trim_matches('"'));
    let shown = || columns(&place.json(&[])["sessions"], &["id", "tool_calls", "findings"]);
    let path = "../home/.codex/sessions/2026/03/12/rollout.jsonl";
    place.write(path, &log);
    let plain = shown();
    assert_eq!(plain[0][1], 5);

    let (first, second) = log.split_at(log.find('\n').unwrap() - 5);
    let skippable = [0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7];
    place.write(&format!("{path}.zst"), [packed(first), skippable.into(), packed(second)].concat());
    assert_eq!(shown(), plain);
    std::fs::remove_file(place.path(path)).unwrap();
    assert_eq!(shown(), plain);
}

#[test]
fn a_packed_log_that_is_cut_off_or_altered_says_so() {
    let whole = packed(&edits("s", 1, 6));
    let mut altered = whole.clone();
    *altered.last_mut().unwrap() ^= 1;
    for bytes in [&whole[..whole.len() / 2], &altered] {
        let output = Place::new().write("a.jsonl.zst", bytes).run(&["a.jsonl.zst"]);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains("Zstandard data is damaged"), "{said}");
    }
}

#[test]
fn this_projects_chats_are_found_in_every_editors_storage() {
    let place = Place::new();
    let project = place.path("").display().to_string().replace('\\', "/");
    let folder = format!("/{}", project.trim_start_matches('/'));
    let store = |storage: &str, session: &str, file: &str, name: &str| {
        let log = fixture(name).replace("5d0c1f7e", session).replace("request_", session);
        let log = log.replace("/home/dev/shop", if name.contains("transcript") { &project } else { &folder });
        place.write(&format!("../home/{storage}/{file}"), log);
    };
    for (editor, session, names) in [
        (".config/Code", "linux", &*folder),
        ("Library/Application Support/Code - Insiders", "macos", &folder),
        ("AppData/Roaming/VSCodium", "windows", &folder),
        (".config/Code", "foreign", "/work/blog"),
    ] {
        let storage = format!("{editor}/User/workspaceStorage/{session}");
        store(&storage, session, "chatSessions/a.jsonl", "vscode.jsonl");
        store(&storage, session, "GitHub.copilot-chat/transcripts/a.jsonl", "vscode-transcript.jsonl");
        place.write(
            &format!("../home/{storage}/workspace.json"),
            json!({"folder": format!("file://{names}")}).to_string(),
        );
    }
    // A server does not note a workspace's folder.
    store(".local/share/code-server/User/workspaceStorage/1", "served", "chatSessions/a.jsonl", "vscode.jsonl");
    let remote = ".vscode-server/data/User/workspaceStorage/1";
    store(remote, "remote", "GitHub.copilot-chat/transcripts/a.jsonl", "vscode-transcript.jsonl");

    let report = place.json(&[]);
    let sessions = report["sessions"].as_array().unwrap();
    let mut found: Vec<_> = sessions.iter().map(|it| it["id"].as_str().unwrap().split('-').next().unwrap()).collect();
    found.sort_unstable();
    assert_eq!(found, ["linux", "macos", "remote", "served", "windows"]);
    assert_eq!(
        columns(&report["sessions"], &["client", "prompts", "tool_calls"]),
        json!(vec![json!(["vscode", 2, 5]); 5])
    );
    assert_eq!(report["problems"], json!([]));
}
