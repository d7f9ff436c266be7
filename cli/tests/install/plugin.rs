//! A client that takes a plugin instead of hooks. tests/clients runs the plugin itself.

use std::fs;

use crate::machine::{Machine, assert_says};

const PLUGIN: &str = "home/.config/opencode/plugins/demur.js";

#[test]
fn it_is_offered_installed_once_and_removed_whole() {
    let mut machine = Machine::new();
    machine.write("home/.config/opencode/opencode.json", "{}");
    machine.move_program("old \"tools\"/demur");
    let before = machine.snapshot();
    assert_says(&machine.demur("doctor"), "Run `demur install opencode`.");
    machine.demur("install --yes");
    assert_says(&machine.read(PLUGIN), "/old \\\"tools\\\"/demur\";\n");
    assert_says(&machine.read("home/.config/opencode/agents/pre-mortem.md"), "mode: subagent");
    machine.write(PLUGIN, machine.read(PLUGIN).replace('\n', "\r\n"));
    assert_says(&machine.demur("install opencode"), "already installed");
    assert_says(&machine.demur("doctor"), "installed, needs no trust, never fired");
    machine.demur("uninstall --yes");
    assert!(machine.snapshot() == before);
}

#[test]
fn doctor_names_what_keeps_it_from_running() {
    let mut machine = Machine::new();
    machine.env.extend([("XDG_CONFIG_HOME", machine.path("config")), ("OPENCODE_PURE", "1".into())]);
    machine.move_program("opt/demur");
    machine.demur("install opencode");
    machine.write("config/opencode/plugins/demur.ts", "import { Detector } from \"demur-wasm\";");
    fs::remove_file(&machine.program).unwrap();
    machine.program = env!("CARGO_BIN_EXE_demur").into();
    let (code, text) = machine.attempt("doctor");
    for cause in ["/opt/demur, which is missing", "OPENCODE_PURE is set", "demur.ts also runs demur"] {
        assert_says(&text, cause);
    }
    assert_eq!(code, 1);
    assert_says(&machine.demur("install opencode"), "updated");
    machine.demur("doctor");
}

#[test]
fn a_file_that_the_person_wrote_or_edited_is_never_touched() {
    let machine = Machine::new();
    machine.write(PLUGIN, "const PROGRAM = \"demur\";\n");
    let before = machine.snapshot();
    assert_says(&machine.attempt("install opencode").1, "demur did not write this file");
    assert_says(&machine.demur("uninstall opencode"), "nothing to remove");
    assert!(machine.snapshot() == before);

    fs::remove_file(machine.path(PLUGIN)).unwrap();
    machine.demur("install opencode");
    let edited = machine.read(PLUGIN) + "// Mine.\n";
    machine.write(PLUGIN, &edited);
    for command in ["install opencode", "uninstall opencode"] {
        assert_says(&machine.demur(command), "demur.js has your edits");
        assert_eq!(machine.read(PLUGIN), edited);
    }
}

#[test]
fn a_teams_copy_names_no_path() {
    let machine = Machine::new();
    machine.demur("install opencode --project");
    assert_says(&machine.read("shop/.opencode/plugins/demur.js"), "const PROGRAM = \"demur\";");
}
