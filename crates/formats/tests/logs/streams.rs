//! What Claude Code, Codex and Cursor print when they run headless.

use demur_core::{Body, Event};

use crate::models::models;
use crate::{events, fixture, read, story};

#[test]
fn claudes_stream_has_its_folder_its_subagent_and_the_details_of_results() {
    let log = fixture("claude-stream.jsonl");
    assert_eq!(
        story(read(&log)),
        [
            "> start",
            "> tool Grep ok",
            "> stop",
            "tool Agent ok",
            "tool Write ok",
            "tool Bash",
            "tool TaskNotification",
            "reply All tests pass.",
            "stop",
        ]
    );
    let events = events(read(&log));
    assert!(events.iter().all(|event| event.cwd.as_deref() == Some("/home/dev/shop")));
    assert_eq!(events[1].agent_type.as_deref(), Some("Explore"));
    assert!(matches!(&events[4], Event { body: Body::Tool(call), .. } if call.created));
    assert_eq!(models(&log), ["claude-test-small", "claude-test-1"]);
}

#[test]
fn a_run_that_fails_has_no_conclusion() {
    for log in [
        fixture("claude-stream.jsonl").replace(r#""subtype":"success""#, r#""subtype":"error_max_turns""#),
        fixture("claude-stream.jsonl").replace(r#""success","is_error":false"#, r#""success","is_error":true"#),
        fixture("codex-stream.jsonl").replace("turn.completed", "turn.failed"),
    ] {
        assert_eq!(story(read(log)).last().unwrap(), "reply All tests pass.");
    }
}

#[test]
fn codexs_stream_is_read_whole_though_each_run_numbers_its_items_anew() {
    let run = [
        "reply I will round the total.",
        "tool exec_command ok",
        "tool apply_patch ok",
        "tool mcp__docs__search failed",
        "tool exec_command failed",
        "reply All tests pass.",
        "stop",
    ];
    assert_eq!(story(read(fixture("codex-stream.jsonl").repeat(2))), run.repeat(2));
}

#[test]
fn cursors_stream_is_not_taken_for_claudes_and_so_keeps_its_calls() {
    let log = fixture("cursor-stream.jsonl");
    assert_eq!(
        story(read(&log)),
        [
            "prompt Round the total.",
            "reply Rounding it now.",
            "tool edit ok",
            "tool MCP:search failed",
            "tool shell failed",
            "reply All tests pass.",
            "stop",
        ]
    );
    let is_placed = |event: &Event| event.client == "cursor" && event.session == "c7" && event.cwd.is_some();
    assert!(events(read(&log)).iter().all(|event| is_placed(event) && !event.calls_hidden));
    assert_eq!(models(&log), ["Composer Test"]);
}
