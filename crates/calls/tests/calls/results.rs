use demur_calls::{ToolCall, patch_outline, subject};
use serde_json::json;

use crate::{CWD, bash, tool};

fn after(mut call: ToolCall, result: &str) -> ToolCall {
    call.take_result(result);
    call
}

#[test]
fn a_shell_is_known_by_its_name_or_else_by_its_command() {
    for (name, input, is_shell, is_read_whole) in [
        ("Bash", json!({"command": "ls"}), true, true),
        ("my_terminal", json!({"cmd": ["ls"]}), true, true),
        ("apply_patch", json!({"command": "*** Begin Patch"}), false, false),
        ("my_patcher", json!({"command": "*** Begin Patch"}), false, false),
        ("str_replace_editor", json!({"command": "view", "path": "a.rs"}), false, false),
        ("Grep", json!({"pattern": "a"}), false, true),
        ("Read", json!({"file_path": "a.rs"}), false, false),
    ] {
        let call = tool(json!({"name": name, "input": input}));
        assert_eq!((call.is_shell(), call.needs_whole_result()), (is_shell, is_read_whole), "{name}");
    }
}

#[test]
fn a_search_names_files_and_no_code() {
    let output = "Found 3 files\nsrc/a.rs:1:use b.c;\nsrc/a.rs:9:x\n12:    a.b\n--\nFile: b.py\n\
                  C:\\my app\\c.ts:4:y\ndocker/Dockerfile:2:RUN\n// see a/b.rs\n1.5\nload().then";
    for call in [tool(json!({"name": "Grep"})), bash("cd . && git grep -n x")] {
        assert_eq!(after(call, output).paths, ["src/a.rs", "b.py", "C:\\my app\\c.ts", "docker/Dockerfile"]);
    }
    assert_eq!(after(bash("ls | grep rs"), "a.rs").paths, [""; 0]);
}

#[test]
fn a_count_of_zero_names_no_file() {
    assert_eq!(after(bash("grep -c x src/*"), "src/a.rs:0\r\nsrc/b.rs:10\nsrc/c.rs:0").paths, ["src/b.rs"]);
}

#[test]
fn only_the_end_of_an_output_is_kept() {
    assert_eq!(after(bash("make"), &"€".repeat(1000)).output, Some("€".repeat(682)));
    assert_eq!(after(bash("make"), " \n").output, None);
}

#[test]
fn a_write_says_whether_its_file_is_new() {
    let created = |result| after(tool(json!({"name": "Write"})), result).created;
    assert_eq!(["File created successfully at: a.rs", "The file a.rs was updated"].map(created), [true, false]);
}

#[test]
fn an_outline_keeps_only_the_names() {
    let patch = "*** Update File: a.rs\n-old\n+*** Add File: no.rs\n*** Move to: b.rs\n";
    assert_eq!(patch_outline(patch), "*** Begin Patch\n*** Update File: a.rs\n*** Move to: b.rs\n*** End Patch\n");
    assert_eq!(patch_outline("--- /dev/null\n+++ b/a.rs\n+new"), "--- /dev/null\n+++ b/a.rs\n");
}

#[test]
fn a_subject_is_the_command_the_pattern_or_the_files() {
    let patch = "*** Begin Patch\n*** Add File: /home/dev/shop/a.rs\n+x\n*** Delete File: b.rs\n*** End Patch";
    for (name, input, expected) in [
        ("Bash", json!({"command": "cargo test\n  \u{1b}--all"}), "cargo test \u{fffd}--all"),
        ("shell", json!({"command": ["ls", "-l"]}), "ls -l"),
        ("Grep", json!({"path": "src", "pattern": "cart"}), "cart"),
        ("Edit", json!({"file_path": "/home/dev/shop/src/a.rs"}), "src/a.rs"),
        ("str_replace_editor", json!({"command": "view", "path": "/etc/hosts"}), "/etc/hosts"),
        ("apply_patch", json!(patch), "a.rs, b.rs"),
        ("Agent", json!({"subagent_type": "pre-mortem"}), "pre-mortem"),
        ("TodoWrite", json!({"todos": 1}), ""),
        ("runSubagent", json!({"agentName": "pre-mortem"}), "pre-mortem"),
    ] {
        assert_eq!(subject(&tool(json!({"name": name, "input": input})), CWD), expected);
    }
}
