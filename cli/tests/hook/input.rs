//! Payloads as other programs and systems really write them, and payloads that are wrong.

use std::fs;

use serde_json::json;

use crate::claude;
use crate::rig::*;

#[test]
fn encodings_and_layout_change_nothing() {
    let clean =
        r#"{"session_id":"s1","hook_event_name":"UserPromptSubmit","prompt":"Does this look right? é","x":"?"}"#;
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}\r\n").encode_utf16().flat_map(unit).collect();
    let forms: [Vec<u8>; 8] = [
        format!("\u{feff}\u{feff}{clean}").into(),
        format!("\u{feff}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        format!("\r\n{}\r\n\r\n", clean.replace("\",\"", "\",\r\n  \"")).into(),
        clean.replace(r#""?""#, r#""\ud83d""#).into(),
        [&clean.as_bytes()[..clean.len() - 3], b"\xff\"}"].concat(),
        clean.replace("UserPromptSubmit", "userpromptsubmit").into(),
    ];
    let expected = Rig::new().run(&["hook", "claude"], clean.as_bytes()).stdout;
    assert!(expected.contains("critical-reviewer"));
    for form in forms {
        let rig = Rig::new();
        assert_eq!(rig.run(&["hook", "Claude"], &form).stdout, expected, "{}", String::from_utf8_lossy(&form));
        assert_eq!(rig.log()[0]["text"], "Does this look right? é");
    }
}

#[test]
fn a_bad_payload_is_named_and_changes_nothing() {
    let rig = Rig::new();
    rig.edit(1);
    let stored = || (fs::read(rig.log_path()).unwrap(), fs::read(rig.state_path()).unwrap());
    let before = stored();
    let deep = format!(r#"{{"session_id":"s1","x":{}"#, "[".repeat(100_000));
    for (client, payload, cause) in [
        ("claude", "", "stdin is empty"),
        ("claude", "hello", "one JSON object"),
        ("claude", "[1, 2]", "one JSON object"),
        ("claude", r#"{"session_id":"s1","hook_event_name":"Stop""#, "cut off"),
        ("claude", r#"{"session_id":"s1"}"#, "hook_event_name"),
        ("claude", r#"{"session_id":"s1","hook_event_name":"PostToolUse"}"#, "`tool_name` is missing"),
        (
            "codex",
            r#"{"session_id":"s1","hook_event_name":"UserPromptSubmit","prompt":7}"#,
            "`prompt` must be a string",
        ),
        ("claude", &deep, "cut off"),
        ("generic", r#"{"type":"dance","session":"s1"}"#, "`type`"),
        ("generic", r#"{"type":"prompt","session":"s1"}"#, "`text`"),
        ("generic", r#"{"session":"s1"}"#, "`type`"),
        ("generic", "{\"type\":\"stop\"}\n{\"type\":\"stop\"}\n", "one JSON object"),
    ] {
        let reply = rig.run(&["hook", client], payload.as_bytes());
        assert!(reply.stdout.is_empty() && reply.stderr.contains(cause), "{cause}: {}", reply.stderr);
    }
    assert!(stored() == before);
    assert_eq!(rig.faults(), ["payload"]);
}

#[test]
fn a_ten_megabyte_prompt_or_file_is_counted() {
    let rig = Rig::new();
    let long = "lorem ipsum } ".repeat(750_000);
    claude::prompt(&rig, &long);
    let write = json!({"tool_name": "Write", "tool_input": {"file_path": "a.rs", "content": long}});
    rig.hook("claude", &claude::payload(&rig, "PostToolUse", write));
    assert_eq!(rig.story(), "prompt Write");
    assert!(rig.log()[1].to_string().len() < 2000);
    assert!(fs::metadata(rig.state_path()).unwrap().len() < 16_000);
}

#[cfg(target_os = "linux")]
#[test]
fn a_payload_past_the_limit_is_refused_within_bounded_memory() {
    let rig = Rig::new();
    let payload = format!(r#"{{"type":"prompt","session":"s1","text":"{}"}}"#, "a".repeat(100 << 20));
    let reply = crate::faults::limited(&rig, "-d 90000", "generic", payload.as_bytes());
    assert!(reply.stderr.contains("64 MiB"), "{}", reply.stderr);
    assert_eq!(rig.edit(1)["status"]["calls"], 1);
}
