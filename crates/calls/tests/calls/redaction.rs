use demur_calls::{RunKind, RunResult, Settings, ToolCall, classify, redact};
use serde_json::json;

use crate::{CWD, bash, configured, examples, meaning, redacted, tool, with_output};

/// Calls that carry the word `CONTENT` where a file's content would be.
fn calls_with_content() -> Vec<ToolCall> {
    let patch = "*** Begin Patch\n*** Update File: a.rs\n@@ CONTENT\n-CONTENT\n+CONTENT\n*** End Patch";
    let mut calls = [
        "cat > a.rs <<'E'\nCONTENT\nE\ncargo test",
        "cat <<E | tee a.rs\nCONTENT\nE",
        "cat > /tmp/a.rs <<E\nCONTENT",
        "echo CONTENT > a.rs",
        "{ printf 'CONTENT\\n'; echo \"CONTENT $(git log -1) CONTENT\"; } >> a.rs",
        "text='some CONTENT'; echo \"$text\" | tee a.rs",
        "sed -i -e s/old/CONTENT/ a.rs",
        "find . -name a.rs -exec perl -pi -e 's/a/CONTENT/' {} +",
        &format!("./upload --body '{}'", "CONTENT ".repeat(200)),
        "tee a.rs <<< 'CONTENT'",
        "bash -lc \"echo 'CONTENT' > a.rs\"",
        "bash <<'E'\necho CONTENT > a.rs\nE",
        "sed -i '3a\\\nCONTENT' a.rs",
        "git apply <<E\n--- a/a.rs\n+++ b/a.rs\n@@ -1 +1 @@\n+CONTENT\nE",
        "python3 - <<'E'\n# CONTENT\nopen('a.py', 'w').write('''CONTENT''')\nE",
        "node -e \"fs.writeFileSync('a.js', 'CONTENT')\"",
        "Set-Content -Path a.rs -Value 'some CONTENT'",
        "@'\nCONTENT\n'@ | Set-Content a.rs",
        "cd src; $text = @'\nit's CONTENT\n'@; Set-Content a.rs $text",
        &format!("apply_patch <<'E'\n{patch}\nE"),
    ]
    .map(bash)
    .to_vec();
    calls.extend([
        with_output("cat a.rs", "CONTENT"),
        with_output("./deploy.sh", "CONTENT"),
        with_output("npm test | tail", "CONTENT: 1 failed"),
        with_output("tail run.log", "CONTENT\n1 failed, 2 passed"),
        tool(json!({"name": "BashOutput", "input": {"bash_id": "b1"}, "output": "<exit_code>1</exit_code>CONTENT"})),
        with_output("rg -n x", "a.rs:1:CONTENT"),
        with_output("git diff && git commit -m x", "+CONTENT\n[main 1a2b3c4] x"),
        with_output("cat a.rs; cargo test | tail", "CONTENT\n1 failed"),
        tool(json!({"name": "apply_patch", "input": {"command": patch}})),
        tool(json!({"name": "shell", "input": {"command": ["apply_patch", patch]}})),
        tool(json!({"name": "shell", "input": {"cmd": ["sh", "-c", "echo CONTENT > a.rs"]}})),
        tool(json!({"name": "shell", "input": {"workdir": "sh", "command": ["sh", "-c", "echo CONTENT > a.rs"]}})),
        tool(json!({"name": "shell", "input": {"command": [], "cmd": "echo CONTENT > a.rs"}})),
        tool(json!({"name": "Write", "input": {"file_path": "a.rs", "content": "CONTENT"}, "output": "CONTENT"})),
        tool(json!({"name": "Grep", "output": "a.rs:1:CONTENT"})),
        tool(json!({"name": "Agent", "output": "CONTENT"})),
        tool(json!({"name": "my_terminal", "input": {"command": "echo CONTENT > a.rs"}})),
        tool(json!({"name": "mcp__browser__evaluate", "input": {"script": "CONTENT"}})),
    ]);
    calls
}

#[test]
fn contents_go_and_the_meaning_stays() {
    for call in calls_with_content() {
        let after = redacted(&call);
        assert!(!format!("{after:?}").contains("CONTENT"), "{after:?}");
        assert_eq!(meaning(&after), meaning(&call), "{after:?}");
    }
}

#[test]
fn a_result_is_kept_in_place_of_the_output() {
    let command = "echo '== tests' && pytest 2>/dev/null | tail -3";
    let run = Some([(RunKind::Test, RunResult::Passed)].into());
    assert_eq!(redacted(&with_output(command, "3 passed")), ToolCall { run, ..bash(command) });
}

#[test]
fn any_list_of_commands_means_the_same_afterwards() {
    let mut commands: Vec<String> = examples().into_iter().map(|(_, command, _)| command).collect();
    commands.extend(
        calls_with_content().iter().filter(|call| call.name == "Bash").map(|call| call.input.command().unwrap().into()),
    );
    commands.push("API_TOKEN=abc123 curl -H \"Authorization: Bearer abc\" https://dev:pw@example.com".into());
    // One line has one dialect, and an unclosed heredoc takes all that follows.
    commands.retain(|command| {
        !command.starts_with(['$', '(']) && !command.starts_with(char::is_uppercase) || command.contains('=')
    });
    let outputs = ["", "a.rs:1:x\nb.rs", "2 failed", "Running lint\n[main 1a2b3c4] x", "Error: x\n3 passed"];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..5_000 {
        let mut line = String::from("true");
        for _ in 0..random.usize(1..4) {
            let command = &commands[random.usize(..commands.len())];
            line += &match random.u8(..6) {
                0 => format!("\n(\n{command}\n)"),
                1 => format!("\nsh -c '{}'", command.replace('\'', r"'\''")),
                _ => format!("\n{command}"),
            };
        }
        let call = with_output(&line, outputs[random.usize(..outputs.len())]);
        let after = redacted(&call);
        assert_eq!(meaning(&after), meaning(&call), "{call:?}\n{after:?}");
    }
}

#[test]
fn a_configured_run_keeps_its_result() {
    let settings = Settings { commands: &configured(r#"{"git push":"verify"}"#), ..Settings::default() };
    let mut call = with_output("git push", "1 failed");
    redact(&mut call, settings);
    assert_eq!(classify(&call, CWD, settings).runs[&RunKind::Other], RunResult::Failed);
}

#[test]
fn keys_are_masked_in_every_text() {
    let secret = "token=hunter2";
    let call = json!({"name": "Bash", "input": {"command": format!("{secret} make"), "url": secret}, "output": secret, "paths": [secret]});
    let stored = serde_json::to_string(&redacted(&tool(call))).unwrap();
    assert!(stored.contains("token=[masked]") && !stored.contains("hunter2"), "{stored}");
}
