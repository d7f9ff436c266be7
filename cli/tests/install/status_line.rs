//! `demur install claude --statusline`, and the command that it writes, run in a shell.

use std::fs;

use serde_json::json;

use crate::machine::{CLAUDE, Machine, assert_says};

const PROGRAM: &str = "it's my $tools/demur";
const INPUT: &str = "{\"session_id\":\"s1\",\"note\":\"é %s \\\\n $(id) `id`\"}\n";

/// A machine whose demur can be deleted, and whose PATH has a few of the system's tools.
fn machine() -> Machine {
    let mut machine = Machine::new();
    machine.move_program(PROGRAM);
    for tool in ["cat", "cut", "echo", "tr", "wc"] {
        std::os::unix::fs::symlink(which::which(tool).unwrap(), machine.path("bin").join(tool)).unwrap();
    }
    machine
}

/// Puts a script in the program's place, to see just what the command gives it.
fn echo_instead(machine: &Machine) {
    machine.write_script(PROGRAM, "printf '%s: ' \"$*\"; cat");
}

fn shown(machine: &Machine) -> (i32, String) {
    machine.fire(machine.json(CLAUDE)["statusLine"]["command"].as_str().unwrap(), INPUT)
}

#[test]
fn with_no_line_there_demur_has_it_alone() {
    let machine = machine();
    machine.demur("install claude");
    assert_eq!(machine.json(CLAUDE).get("statusLine"), None);
    machine.demur("install claude --statusline");
    assert_eq!(machine.json(CLAUDE)["statusLine"]["refreshInterval"], 2);
    echo_instead(&machine);
    assert_eq!(shown(&machine), (0, format!("statusline: {INPUT}")));
    fs::remove_file(&machine.program).unwrap();
    assert_eq!(shown(&machine), (0, String::new()));
}

#[test]
fn the_persons_command_keeps_its_input_and_its_row_even_without_demur() {
    for (own, row) in [
        ("cat", INPUT.to_owned()),
        ("wc -c | tr -d ' '", format!("{}\n", INPUT.len())),
        ("printf 'no line break' # it's mine", "no line break\n".into()),
        ("json=mine; case a in a) echo one; echo two;; esac; exit 3", "one\ntwo\n".into()),
        ("cat <<END\nheld\nEND", "held\n".into()),
        ("exec echo ~ | cut -c 1;", "/\n".into()),
        ("", String::new()),
    ] {
        let machine = machine();
        machine.write(CLAUDE, json!({"statusLine": {"type": "command", "command": own}}).to_string());
        machine.demur("install claude --statusline");
        echo_instead(&machine);
        assert_eq!(shown(&machine), (0, format!("{row}statusline: {INPUT}")), "{own}");
        fs::remove_file(&machine.program).unwrap();
        assert_eq!(shown(&machine), (0, row), "{own}");
    }
}

#[test]
fn twice_is_once_and_uninstall_gives_back_the_bytes() {
    for text in [
        None,
        Some("{ }"),
        Some("{\r\n\t\"model\": \"opus\"\r\n}\r\n"),
        Some(r#"{"statusLine":{"command":"~\/l\u00e9.sh \"a\"","type":"command"},"hooks":{}}"#),
        Some("{\n  \"statusLine\": {\n    \"type\": \"command\",\n    \"command\": \"date\" // mine\n  }\n}"),
        Some(r#"{"statusLine": {"type": "command", "refreshInterval": 5, "command": "date", "padding": 2}}"#),
    ] {
        let mut machine = Machine::new();
        text.inspect(|text| machine.write(CLAUDE, text));
        machine.demur("install claude --statusline");
        let once = machine.read(CLAUDE);
        assert_eq!(once.matches(" statusline").count(), 1);
        for again in ["install claude --statusline", "install claude"] {
            assert_says(&machine.demur(again), "already installed");
        }
        // A plain install follows the program to its new place.
        let first = machine.program.to_string_lossy().into_owned();
        machine.move_program("opt/demur");
        machine.demur("install claude");
        assert_eq!(machine.read(CLAUDE), once.replace(&first, machine.program.to_str().unwrap()));
        machine.demur("uninstall claude");
        assert_eq!(fs::read_to_string(machine.path(CLAUDE)).ok().as_deref(), text);
    }
}

#[test]
fn the_persons_later_changes_stay() {
    let machine = Machine::new();
    machine.write(CLAUDE, r#"{"statusLine": {"type": "command", "command": "echo old"}}"#);
    machine.demur("install claude --statusline");
    machine.edit_json(CLAUDE, |settings| {
        settings.as_object_mut().unwrap().remove("hooks");
        settings["statusLine"]["refreshInterval"] = json!(1);
    });
    machine.write(CLAUDE, machine.read(CLAUDE).replace("echo old", "echo new").replace('|', "\\u007c"));
    machine.demur("uninstall --yes");
    let line = json!({"type": "command", "command": "echo new", "refreshInterval": 1});
    assert_eq!(machine.json(CLAUDE), json!({"statusLine": line}));
}

#[test]
fn a_line_that_cannot_be_shared_is_left_alone() {
    let machine = Machine::new();
    machine.write(CLAUDE, r#"{"statusLine": "date"}"#);
    let before = machine.snapshot();
    for (arguments, cause) in [
        ("claude", "\"statusLine\" has no \"command\""),
        ("claude --project", "would hide each teammate's own"),
        ("codex", "--statusline is for claude"),
    ] {
        let (code, text) = machine.attempt(&format!("install {arguments} --statusline"));
        assert_says(&text, cause);
        assert_eq!((code, machine.snapshot()), (2, before.clone()));
    }

    let by_hand = json!({"type": "command", "command": "\"$HOME/bin/demur\" statusline | cut -c 1-40"});
    machine.write(CLAUDE, json!({"statusLine": by_hand}).to_string());
    assert_says(&machine.demur("install claude --statusline"), "already runs demur");
    assert_eq!(machine.json(CLAUDE)["statusLine"], by_hand);
}
