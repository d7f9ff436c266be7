//! What `demur doctor` says of each way that hooks can be out of action.

use std::fs;

use serde_json::{Value, json};

use crate::machine::{CLAUDE, Machine, assert_says, line};

const PROMPT: &str = r#"{"hook_event_name":"UserPromptSubmit","session_id":"s1","cwd":"/shop","prompt":"Go on."}"#;

fn checkup(machine: &Machine, client: &str) -> Value {
    let report: Value = serde_json::from_str(&machine.attempt("doctor --format json").1).unwrap();
    report["clients"].as_array().unwrap().iter().find(|entry| entry["client"] == client).unwrap().clone()
}

#[track_caller]
fn assert_broken(machine: &Machine, cause: &str) {
    let (code, text) = machine.attempt("doctor");
    assert_says(&text, cause);
    assert_eq!(code, 1);
}

#[test]
fn it_follows_a_client_from_found_to_firing() {
    let machine = Machine::new();
    machine.make_folder("home/.claude");
    let before = machine.snapshot();
    assert_says(&machine.demur("doctor"), "Run `demur install claude`.");
    assert_eq!(machine.snapshot(), before);

    machine.demur("install claude");
    assert_says(&machine.demur("doctor"), "installed, needs no trust, never fired");

    machine.fire(line(&machine.json(CLAUDE), "UserPromptSubmit"), PROMPT);
    assert_says(&machine.demur("doctor"), "installed, needs no trust, last fired");
    assert_eq!(checkup(&machine, "claude")["problems"], json!([]));
    assert_eq!(checkup(&machine, "codex")["last_fired"], Value::Null);
}

#[test]
fn it_names_a_deleted_program() {
    let mut machine = Machine::new();
    machine.move_program("opt/demur");
    machine.demur("install claude");
    fs::remove_file(&machine.program).unwrap();
    machine.program = env!("CARGO_BIN_EXE_demur").into();
    assert_broken(&machine, "/opt/demur, which is missing");
}

#[test]
fn it_names_broken_settings_config_and_home() {
    let mut machine = Machine::new();
    machine.write("shop/.demur.json", r#"{"presett": "classic"}"#);
    assert_broken(&machine, "presett");
    machine.write(CLAUDE, "{");
    assert_broken(&machine, "~/.claude/settings.json: not valid JSON");
    machine.env.push(("DEMUR_HOME", machine.path(CLAUDE).join("below-a-file")));
    assert_broken(&machine, "The hook cannot write to");
}

#[test]
fn it_names_missing_parts_and_switches() {
    let mut machine = Machine::new();
    machine.demur("install claude codex");
    machine.edit_json(CLAUDE, |settings| settings["hooks"]["Stop"] = json!([]));
    fs::remove_file(machine.path("home/.claude/agents/pre-mortem.md")).unwrap();
    machine.write("shop/.claude/settings.local.json", r#"{"disableAllHooks": true}"#);
    machine.write("home/.codex/hooks.json", format!("// mine\n{}", machine.read("home/.codex/hooks.json")));
    machine.demur("mute --for 3h");
    machine.env.push(("DEMUR", "off".into()));
    let text = machine.demur("doctor");
    assert_says(&text, "Missing: the Stop hook, the pre-mortem subagent.");
    assert_says(&text, "\"disableAllHooks\" in");
    assert_says(&text, "because it is not plain JSON");
    assert_says(&text, "Advice is muted in every session for");
    assert_says(&text, "DEMUR=off is set");
}

#[test]
fn a_claude_that_would_drop_the_whole_file_gets_no_hooks() {
    let machine = Machine::new();
    let with_version = |version: &str| {
        machine.write_script("bin/claude", &format!("[ \"$*\" = --version ] && echo '{version} (Claude Code)'"));
    };
    with_version("2.1.100");
    let (code, text) = machine.attempt("install claude");
    assert_says(&text, "Claude Code 2.1.100 ignores a whole settings file");
    assert_eq!((code, machine.path(CLAUDE).exists()), (2, false));
    for version in ["2.1.101", "2.10.0", "unknown"] {
        with_version(version);
        machine.demur("install claude");
        machine.demur("doctor");
    }
    with_version("1.9.200");
    assert_broken(&machine, "Run `claude update`.");
    machine.demur("uninstall claude");
}

#[test]
fn it_names_an_entry_that_voids_cursors_file() {
    for (hooks, cause) in [
        (json!({"afterFileEdit": [{"command": "fmt"}]}), None),
        (json!({"PostToolUse": []}), Some("\"PostToolUse\" is not an event")),
        (json!({"stop": [{"command": "curl http://localhost/done"}]}), Some("the // in a command")),
    ] {
        let machine = Machine::new();
        machine.write("home/.cursor/hooks.json", json!({"version": 1, "hooks": hooks}).to_string());
        for text in [machine.demur("install cursor"), machine.demur("doctor")] {
            assert_eq!(text.contains("Cursor may skip every hook"), cause.is_some(), "{text}");
            assert_says(&text, cause.unwrap_or_default());
        }
    }
}

#[test]
fn it_knows_every_value_that_turns_the_hook_down() {
    for (value, mode) in [("0", "off"), ("False", "off"), ("no", "off"), ("watch ", "watch")] {
        let mut machine = Machine::new();
        machine.env.push(("DEMUR", value.into()));
        assert_says(&machine.demur("doctor"), &format!("DEMUR={mode} is set"));
    }
}

#[test]
fn a_path_cannot_steer_the_terminal_or_reorder_its_line() {
    let mut machine = Machine::new();
    machine.env.push(("DEMUR_HOME", machine.path("home/a\u{1b}[2J\u{202e}b")));
    assert_says(&machine.demur("doctor"), "~/a\u{fffd}[2J\u{fffd}b");
}

#[test]
fn it_tells_of_a_hooks_fault() {
    let machine = Machine::new();
    machine.demur("install claude");
    machine.fire(line(&machine.json(CLAUDE), "Stop"), "{not json}");
    assert_says(&machine.demur("doctor"), "a payload could not be read");
}

#[test]
fn it_reads_folder_trust_as_the_clients_do() {
    let machine = Machine::new();
    machine.demur("install gemini");
    machine.demur("install copilot --project");
    let trusts = || ["gemini", "copilot"].map(|client| checkup(&machine, client)["trust"].clone());
    assert_eq!(trusts(), ["untrusted", "untrusted"]);

    let [root, shop] = ["", "shop"].map(|path| machine.path(path).to_string_lossy().into_owned());
    machine.write("home/.gemini/trustedFolders.json", json!({&root: "TRUST_FOLDER"}).to_string());
    machine.write("home/.copilot/config.json", json!({"trustedFolders": [shop]}).to_string());
    assert_eq!(trusts(), ["trusted", "trusted"]);

    machine.edit_json("home/.gemini/trustedFolders.json", |rules| rules[&shop] = json!("DO_NOT_TRUST"));
    assert_eq!(trusts(), ["untrusted", "trusted"]);
}
