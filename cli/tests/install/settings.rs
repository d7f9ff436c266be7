//! What happens to a person's settings file.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use crate::machine::{CLAUDE, CLIENTS, Machine, USER_FILES, assert_says, line};

const THEIRS: &str = r#"// Shared between my machines.
{
    "model": "large", // for now
    "hooks": {
        "Stop": [
            { "hooks": [{ "type": "command", "command": "notify-send done" }] }
        ] /* no more */
    }
}
"#;

#[test]
fn comments_order_and_other_hooks_stay() {
    let machine = Machine::new();
    machine.write(CLAUDE, THEIRS);
    machine.demur("install claude");
    let text = machine.read(CLAUDE);
    assert!(text.starts_with(THEIRS.split_once("\n        ] /*").unwrap().0), "{text}");
    assert_says(&text, "\n        ], /* no more */\n        \"SessionStart\": [\n            {\n");
}

#[test]
fn no_hook_can_hold_up_a_tool() {
    let machine = Machine::new();
    machine.demur(&format!("install {CLIENTS}"));
    for file in USER_FILES {
        let settings = machine.json(file);
        let events: Vec<_> = settings["hooks"].as_object().unwrap().keys().map(|event| event.to_lowercase()).collect();
        assert!(events.contains(&"sessionstart".to_owned()), "{file}");
        assert!(!events.iter().any(|event| ["pretooluse", "beforetool"].contains(&event.as_str())), "{file}");
    }
}

#[test]
fn settings_that_cannot_be_used_are_left_alone() {
    let deep = format!("{{\"a\": {}", "[".repeat(100_000));
    let cases: [(&[u8], &str); 11] = [
        (b"{\n  \"model\": \"large\"\n  \"theme\": 1\n}", "line 2"),
        (b"{\"model\": ", "not valid JSON"),
        (b"{'model': 1}", "not valid JSON"),
        (b"{} {}", "not valid JSON"),
        (deep.as_bytes(), "nesting"),
        (b"[]", "not a JSON object"),
        (b"{\"hooks\": []}", "\"hooks\" is not an object"),
        (b"{\"hooks\": {\"Stop\": {}}}", "\"Stop\" is not a list"),
        (b"{\"name\": \"caf\xe9\"}", "not UTF-8"),
        (b"\xff\xfe{\0}\0", "saved as UTF-16"),
        (b"\xfe\xff\0{\0}", "save it as UTF-8"),
    ];
    for (bytes, cause) in cases {
        let machine = Machine::new();
        machine.write(CLAUDE, bytes);
        let before = machine.snapshot();
        let (code, text) = machine.attempt("install claude");
        assert_eq!(code, 2, "{text}");
        assert_says(&text, "~/.claude/settings.json");
        assert_says(&text, cause);
        assert_eq!(machine.snapshot(), before);
    }
}

#[test]
fn one_broken_client_does_not_stop_another() {
    let machine = Machine::new();
    machine.write(CLAUDE, "{");
    assert_eq!(machine.attempt("install claude codex").0, 2);
    assert_says(line(&machine.json("home/.codex/hooks.json"), "Stop"), "hook codex");
}

#[test]
fn uninstall_reports_settings_that_broke_since() {
    let machine = Machine::new();
    machine.demur("install claude");
    machine.write(CLAUDE, machine.read(CLAUDE) + "}");
    let before = machine.snapshot();
    assert_eq!(machine.attempt("uninstall --yes").0, 2);
    assert_eq!(machine.snapshot(), before);
}

#[test]
fn a_link_and_a_mode_are_kept() {
    let machine = Machine::new();
    let real = machine.path("home/dotfiles/claude.json");
    machine.write("home/dotfiles/claude.json", THEIRS);
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    machine.make_folder("home/.claude");
    symlink("../dotfiles/claude.json", machine.path(CLAUDE)).unwrap();
    for (command, has_hooks) in [("install claude", true), ("uninstall claude", false)] {
        machine.demur(command);
        assert!(machine.path(CLAUDE).is_symlink());
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_to_string(&real).unwrap() != THEIRS, has_hooks);
    }
}

#[test]
fn a_read_only_file_and_a_dead_link_are_refused() {
    let machine = Machine::new();
    machine.write(CLAUDE, THEIRS);
    fs::set_permissions(machine.path(CLAUDE), Permissions::from_mode(0o444)).unwrap();
    machine.make_folder("home/.codex");
    symlink("../gone.json", machine.path("home/.codex/hooks.json")).unwrap();
    let before = machine.snapshot();
    let (code, text) = machine.attempt("install claude codex");
    assert_eq!(code, 2);
    assert_says(&text, "settings.json: read-only");
    assert_says(&text, "hooks.json: a link to a file that does not exist");
    assert_eq!(machine.snapshot(), before);
}

#[test]
fn after_the_users_edits_only_demurs_entries_go() {
    let machine = Machine::new();
    machine.write(CLAUDE, r#"{"hooks": {"SubagentStop": []}}"#);
    machine.demur("install claude");
    let theirs = json!({"type": "command", "command": "demur hook claude | tee ~/seen"});
    machine.edit_json(CLAUDE, |settings| {
        settings["theme"] = json!("dark");
        settings["hooks"]["Stop"][0]["hooks"].as_array_mut().unwrap().push(theirs.clone());
        settings["hooks"]["PostToolUse"].as_array_mut().unwrap().push(json!({"matcher": "Edit", "hooks": [theirs]}));
    });
    machine.demur("uninstall claude");
    let hooks = json!({"Stop": [{"hooks": [theirs]}], "PostToolUse": [{"matcher": "Edit", "hooks": [theirs]}], "SubagentStop": []});
    assert_eq!(machine.json(CLAUDE), json!({"theme": "dark", "hooks": hooks}));
}

#[test]
fn install_mends_repeated_and_outdated_entries_in_place() {
    let mut machine = Machine::new();
    machine.demur("install claude");
    let theirs = json!({"hooks": [{"type": "command", "command": "true"}]});
    machine.edit_json(CLAUDE, |settings| {
        let ours = settings["hooks"]["Stop"][0].clone();
        settings["hooks"]["Stop"] = json!([ours, theirs, ours]);
        settings["hooks"]["Retired"] = json!([ours]);
    });
    machine.move_program("opt/demur");
    machine.demur("install claude");
    let hooks = &machine.json(CLAUDE)["hooks"];
    assert_eq!(hooks["Stop"], json!([hooks["SessionStart"][0], theirs]));
    assert_eq!(hooks.get("Retired"), None);
    assert_says(&hooks["Stop"].to_string(), "/opt/demur hook claude");
}

#[test]
fn each_clients_own_home_variable_is_honoured() {
    let mut machine = Machine::new();
    for (key, folder) in
        [("CLAUDE_CONFIG_DIR", "a"), ("CODEX_HOME", "b"), ("GEMINI_CLI_HOME", "c"), ("COPILOT_HOME", "d")]
    {
        machine.env.push((key, machine.path(folder)));
    }
    let before = machine.snapshot();
    machine.demur("install claude codex gemini copilot");
    for file in
        ["a/settings.json", "b/hooks.json", "c/.gemini/settings.json", "d/hooks/demur.json", "a/agents/pre-mortem.md"]
    {
        assert_says(&machine.read(file), "demur");
    }
    assert_eq!(fs::read_dir(machine.path("home")).unwrap().count(), 0);
    machine.demur("uninstall --yes");
    assert_eq!(machine.snapshot(), before);
}

#[test]
fn a_hard_link_is_kept() {
    let machine = Machine::new();
    machine.write(CLAUDE, "{\"model\": \"opus\"}\n");
    fs::hard_link(machine.path(CLAUDE), machine.path("home/dotfile.json")).unwrap();
    machine.demur("install claude");
    assert_says(&machine.read("home/dotfile.json"), "hook claude");
    machine.demur("uninstall claude");
    assert_eq!([machine.read(CLAUDE), machine.read("home/dotfile.json")], ["{\"model\": \"opus\"}\n"; 2]);
}

#[test]
fn installs_at_once_all_finish() {
    let (machine, alone) = (Machine::new(), Machine::new());
    let install = format!("install {CLIENTS}");
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| machine.demur(&install));
        }
    });
    alone.demur(&install);
    assert_eq!(USER_FILES.map(|file| machine.read(file)), USER_FILES.map(|file| alone.read(file)));
}
