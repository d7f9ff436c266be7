//! The lines that install writes, run in a shell.

use std::fs;

use crate::machine::{CLAUDE, CLIENTS, Machine, PROJECT_FILES, USER_FILES, assert_says, line};

const START: &str = r#"{"hook_event_name":"SessionStart","session_id":"s1","source":"startup","cwd":"/shop"}"#;
const BRIEFED: &str = "[ASSUMPTION]";

#[track_caller]
fn assert_all_silent(machine: &Machine, files: [&str; 6]) {
    for settings in files.map(|file| machine.json(file)) {
        for event in settings["hooks"].as_object().unwrap().keys() {
            assert_eq!(machine.fire(line(&settings, event), START), (0, String::new()), "{event}");
        }
    }
}

#[test]
fn any_install_path_works_with_nothing_on_path() {
    for program in ["my tools/demur", r#"it's "$HOME" `id` \ & é;/demur"#, "renamed/dm"] {
        let mut machine = Machine::new();
        machine.move_program(program);
        machine.demur("install claude");
        assert_says(&machine.fire(line(&machine.json(CLAUDE), "SessionStart"), START).1, BRIEFED);
        machine.demur("uninstall claude");
        assert!(!machine.path(CLAUDE).exists());
    }
}

#[test]
fn a_deleted_program_is_silent() {
    let mut machine = Machine::new();
    machine.move_program("my tools/demur");
    machine.demur(&format!("install {CLIENTS}"));
    fs::remove_file(&machine.program).unwrap();
    assert_all_silent(&machine, USER_FILES);
}

#[test]
fn a_link_on_path_is_preferred_to_the_versioned_file_behind_it() {
    let mut machine = Machine::new();
    machine.move_program("cellar/1.0/demur");
    std::os::unix::fs::symlink(&machine.program, machine.path("bin/demur")).unwrap();
    machine.demur("install claude");
    assert_says(line(&machine.json(CLAUDE), "Stop"), "/bin/demur hook claude");
}

#[test]
fn a_program_from_npm_gives_the_hooks_a_copy_that_outlives_it() {
    let (mut machine, copy) = (Machine::new(), "home/.demur/bin/demur");
    machine.move_program("cache/node_modules/demur-linux-x64/demur");
    for arguments in ["claude --dry-run", "claude --project"] {
        machine.demur(&format!("install {arguments}"));
        assert!(!machine.path(copy).exists(), "{arguments}");
    }
    assert_says(&machine.demur("install claude codex"), "copy of this demur, in ~/.demur/bin/demur");
    assert!(!machine.demur("install claude").contains("copy"));
    // An upgrade changes no settings, and must still replace the copy.
    machine.write_script(copy, "echo older");
    machine.demur("install claude");

    fs::rename(machine.path("cache"), machine.path("gone")).unwrap();
    assert_says(&machine.fire(line(&machine.json(CLAUDE), "SessionStart"), START).1, BRIEFED);
    fs::rename(machine.path("gone"), machine.path("cache")).unwrap();
    for (client, stays) in [("claude", true), ("codex", false)] {
        machine.demur(&format!("uninstall {client}"));
        assert_eq!(machine.path(copy).exists(), stays);
    }
}

#[test]
fn a_payload_appended_as_cursor_does_it_reaches_demur() {
    let machine = Machine::new();
    machine.demur("install cursor");
    let payload = r#"{"hook_event_name":"sessionStart","conversation_id":"c1","cursor_version":"2.4.0"}"#;
    let appended = format!("{} <<'END'\n{payload}\nEND", line(&machine.json(USER_FILES[5]), "sessionStart"));
    assert_says(&machine.fire(&appended, "").1, BRIEFED);
}

#[test]
fn a_teams_files_hold_nothing_of_this_machine_and_need_no_demur() {
    let mut machine = Machine::new();
    machine.write("home/.demur/config.json", r#"{"reviewers": {"pre-mortem": "My private wording."}}"#);
    machine.make_folder("shop/src");
    machine.cwd = "shop/src";
    assert_says(&machine.demur(&format!("install {CLIENTS} --project")), "Put demur on your PATH");
    let private = [machine.path(""), machine.program.clone(), "My private wording".into()];
    for (path, bytes) in machine.snapshot().into_iter().filter(|(path, _)| path.starts_with(machine.path("shop"))) {
        let text = String::from_utf8(bytes.unwrap_or_default()).unwrap();
        assert!(!private.iter().any(|part| text.contains(part.to_str().unwrap())), "{}", path.display());
    }
    assert_all_silent(&machine, PROJECT_FILES);

    machine.move_program("bin/demur");
    for (file, session) in PROJECT_FILES[..3].iter().zip(["s1", "s2", "s3"]) {
        assert_says(&machine.fire(line(&machine.json(file), "SessionStart"), &START.replace("s1", session)).1, BRIEFED);
    }
}

#[test]
fn a_teams_files_have_a_line_for_windows() {
    let machine = Machine::new();
    machine.demur(&format!("install {CLIENTS} --project"));
    for (file, client) in PROJECT_FILES[1..5].iter().zip(["codex", "gemini", "copilot", "vscode"]) {
        assert_says(&machine.read(file), &format!("try {{ & demur hook {client}"));
    }
}

#[test]
fn an_uninstall_points_to_the_hooks_that_the_project_still_has() {
    let machine = Machine::new();
    assert_says(&machine.demur("install claude --project"), "Commit these files");
    assert_says(&machine.demur("uninstall"), "demur uninstall --project");
    assert_says(&machine.demur("uninstall claude"), "demur uninstall --project");
    machine.demur("uninstall --project --yes");
    assert!(!machine.demur("uninstall").contains("--project"));
}

#[test]
fn a_worktree_is_a_project_and_the_home_folder_is_not() {
    let mut machine = Machine::new();
    machine.write("shop/trees/next/.git", "gitdir: ../../.git/worktrees/next\n");
    machine.cwd = "shop/trees/next";
    machine.demur("install claude --project");
    assert!(machine.path("shop/trees/next/.claude/settings.json").exists());
    machine.cwd = "home";
    assert_says(&machine.attempt("install claude --project").1, "this is your home folder");
    assert!(!machine.path(CLAUDE).exists());
}

#[test]
fn a_projects_link_cannot_lead_install_outside_it() {
    let machine = Machine::new();
    std::os::unix::fs::symlink("../home", machine.path("shop/.claude")).unwrap();
    let before = machine.snapshot();
    assert_says(&machine.attempt("install claude --project").1, "a link leads it out of the project");
    assert_eq!(machine.snapshot(), before);
}

#[test]
fn a_warning_reaches_stderr_where_a_client_has_no_other_channel() {
    let machine = Machine::new();
    machine.write("home/.demur/config.json", r#"{"preset": "classic", "rules": {"compliance-run": {"warn": 1}}}"#);
    machine.demur("install copilot cursor");
    let copilot = r#"{"sessionId":"a","timestamp":1,"toolName":"edit","toolArgs":{"path":"a.rs"},"toolResult":{}}"#;
    let cursor = r#"{"hook_event_name":"postToolUse","conversation_id":"b","cursor_version":"2.4.0",
        "tool_name":"Write","tool_input":{"file_path":"a.rs"}}"#;
    for (file, payload) in [(USER_FILES[3], copilot), (USER_FILES[5], cursor)] {
        let only_stderr = format!("{} >/dev/null", line(&machine.json(file), "postToolUse"));
        assert_says(&machine.fire(&only_stderr, payload).1, "demur warn (compliance-run)");
    }
}
