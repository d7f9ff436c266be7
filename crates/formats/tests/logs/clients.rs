//! Every format tells the fixtures' one story, and each has quirks of its own.

use demur_core::{Body, Event};
use demur_formats::{Format, LogReader};
use serde_json::{Value, json};

use crate::{FIXTURES, events, fixture, lines, push, read, story};

/// What is left of the main agent's events without the client's own names.
fn gist(log: &str) -> Vec<String> {
    let gist = |event: Event| match event.body {
        Body::Tool(call) => format!("{} {} {:?} {:?}", call.ok == Some(false), call.created, call.paths, call.output),
        body => format!("{body:?}"),
    };
    events(read(log)).into_iter().filter(|event| event.agent.is_none()).map(gist).collect()
}

#[test]
fn every_format_gives_the_same_events() {
    let expected = gist(&fixture("events.jsonl"));
    assert_eq!(expected.len(), 13);
    for name in FIXTURES {
        assert_eq!(gist(&fixture(name)), expected, "{name}");
        assert_eq!(read(fixture(name)).problems, [], "{name}");
    }
}

#[test]
fn the_first_lines_say_whose_log_it_is() {
    let formats = [Format::Claude, Format::Codex, Format::Codex, Format::Gemini, Format::Copilot, Format::Demur];
    for (name, format) in FIXTURES.into_iter().zip(formats) {
        let (log, mut reader) = (fixture(name), LogReader::new(name));
        push(&mut reader, &log[..1024]);
        let head = reader.head();
        assert_eq!((head.format, head.cwd.as_deref(), &head.agent), (Some(format), Some("/home/dev/shop"), &None));
        assert!(events(read(&log)).iter().all(|event| Some(&event.session) == head.session.as_ref()), "{name}");
    }
}

#[test]
fn a_subagents_log_starts_stops_and_belongs_to_its_parent() {
    for (parent, name, tool) in [
        ("claude.jsonl", "claude/subagents/agent-a1b2c3d4.jsonl", "Read"),
        ("codex.jsonl", "codex-subagent.jsonl", "exec_command"),
        ("gemini.jsonl", "gemini-subagent.jsonl", "read_file"),
        ("copilot.jsonl", "copilot.jsonl", "view"),
    ] {
        let session = events(read(fixture(parent))).remove(0).session;
        let mut reader = LogReader::new(&format!("C:\\tmp\\chats\\{session}\\1.jsonl"));
        let mut batch = push(&mut reader, fixture(name));
        reader.finish(&mut batch).unwrap();
        batch.entries.retain(|entry| entry.event.agent.is_some());
        let agent_type = (parent != "gemini.jsonl").then_some("critical-reviewer");
        for event in batch.entries.iter().map(|entry| &entry.event) {
            assert_eq!((&event.session, event.agent_type.as_deref()), (&session, agent_type), "{name}");
        }
        let call = format!("> tool {tool} ok");
        assert_eq!(story(batch), ["> start", &call, "> reply The stored total is never refreshed.", "> stop"]);
    }
}

#[test]
fn a_follower_sees_the_last_turn_end() {
    for name in FIXTURES {
        let mut reader = LogReader::new(name);
        let mut batch = push(&mut reader, fixture(name));
        if name == "gemini.jsonl" {
            reader.settle(&mut batch);
        }
        assert_eq!(events(batch), events(read(fixture(name))), "{name}");
    }
}

#[test]
fn what_the_hook_recorded_is_passed_on() {
    let entry =
        read(r#"{"type":"stop","outcome":{"advice":"Look."},"advised":false,"delivered":"Look."}"#).entries.remove(0);
    assert_eq!(entry.outcome.unwrap().get(), r#"{"advice":"Look."}"#);
    assert_eq!((entry.advised, entry.delivered.as_deref()), (Some(false), Some("Look.")));
}

fn codex(kind: &str, payload: Value) -> Value {
    json!({"type": kind, "payload": payload})
}

fn codex_prompt(text: &str) -> Value {
    codex("event_msg", json!({"type": "item_completed", "item": {"type": "UserMessage", "content": [{"text": text}]}}))
}

fn codex_script(script: &str, output: &str) -> [Value; 2] {
    [
        codex("response_item", json!({"type": "custom_tool_call", "name": "exec", "call_id": "c", "input": script})),
        codex(
            "response_item",
            json!({"type": "custom_tool_call_output", "call_id": "c", "output": [{"text": output}]}),
        ),
    ]
}

#[test]
fn codex_gives_a_patch_that_failed_inside_a_script() {
    let script = r#"await tools.apply_patch("*** Begin Patch\n  *** Update File: a.rs\n-secret\n*** End Patch");
                    await tools.exec_command({cmd: "make"})"#;
    let log = lines(&[codex_prompt("go")]) + &lines(&codex_script(script, "Script failed\n"));
    assert_eq!(story(read(&log)), ["prompt go", "tool apply_patch failed"]);
    let Body::Tool(call) = events(read(&log)).remove(1).body else { panic!() };
    assert_eq!(call.input.command(), Some("*** Begin Patch\n*** Update File: a.rs\n*** End Patch\n"));
}

#[test]
fn codex_without_items_takes_a_scripts_word_for_its_calls() {
    let log = lines(&codex_script("await tools.exec_command({cmd: 'ls'}); tools.update_plan({})", "Script completed"));
    assert_eq!(story(read(log)), ["tool exec_command", "tool update_plan"]);
}

#[test]
fn codex_waits_for_a_slow_commands_exit_code() {
    let running = "Chunk ID: 1\nProcess running with session ID 4\nOutput:\n";
    let log = lines(&[
        codex_prompt("go"),
        codex(
            "response_item",
            json!({"type": "function_call", "name": "exec_command", "call_id": "c", "arguments": "{\"cmd\":\"make\"}"}),
        ),
        codex("response_item", json!({"type": "function_call_output", "call_id": "c", "output": running})),
        codex(
            "event_msg",
            json!({"type": "item_completed", "item": {"type": "CommandExecution", "id": "c", "exit_code": 2}}),
        ),
    ]);
    assert_eq!(story(read(log)), ["prompt go", "tool exec_command failed"]);
}

#[test]
fn codex_skips_the_history_that_a_fork_inherits() {
    let turn = |id: &str| codex("turn_context", json!({"turn_id": format!("{id}-7000-8000-000000000000")}));
    let fork = json!({"id": "019c0000-0500-7000-8000-000000000000", "forked_from_id": "parent"});
    let by_time = [
        codex("session_meta", fork),
        codex("session_meta", json!({"id": "parent"})),
        turn("019c0000-0100"),
        codex_prompt("old"),
        turn("019c0000-0900"),
        codex_prompt("new"),
    ];
    assert_eq!(story(read(lines(&by_time))), ["prompt new"]);
    assert!(events(read(lines(&by_time)))[0].session.starts_with("019c"));

    let meta = codex("session_meta", json!({"id": "fork", "subagent_history_start_ordinal": 2}));
    let mut by_ordinal = [meta, codex_prompt("old"), codex_prompt("new")];
    by_ordinal.iter_mut().zip(0..).for_each(|(record, ordinal)| record["ordinal"] = json!(ordinal));
    assert_eq!(story(read(lines(&by_ordinal))), ["prompt new"]);
}

fn gemini(id: u32, second: u32, kind: &str, content: Value) -> Value {
    json!({"id": id.to_string(), "timestamp": format!("2026-03-01T10:00:{second:02}Z"), "type": kind, "content": content})
}

#[test]
fn gemini_does_not_repeat_the_history_it_keeps_after_a_compaction() {
    let log = lines(&[
        gemini(1, 0, "user", json!([{"text": "<hook_context>rules</hook_context>\n\ngo"}])),
        gemini(2, 1, "gemini", json!("Done.")),
        gemini(3, 30, "user", json!([{"text": "<state_snapshot>all</state_snapshot>"}])),
        gemini(4, 30, "gemini", json!([{"text": "Understood."}])),
        gemini(5, 30, "user", json!([{"text": "go"}])),
        gemini(6, 30, "gemini", json!([{"text": "Done."}])),
        gemini(7, 30, "user", json!([{"text": "more"}])),
    ]);
    assert_eq!(story(read(log)), ["prompt go", "reply Done.", "start", "stop", "prompt more"]);
}

#[test]
fn geminis_single_document_reads_like_its_lines() {
    let log = fixture("gemini.jsonl");
    let mut records = log.lines().map(|line| line.parse::<Value>().unwrap());
    let mut document = records.next().unwrap();
    document["messages"] = records.filter(|record| record.get("id").is_some()).collect();
    assert_eq!(events(read(format!("{document:#}"))), events(read(log)));
}

#[test]
fn gemini_names_the_call_it_is_waiting_for() {
    let log = fixture("gemini.jsonl");
    let scheduled = log.find("invoke_agent").unwrap();
    let mut reader = LogReader::of(Format::Gemini);
    push(&mut reader, &log[..=scheduled + log[scheduled..].find('\n').unwrap()]);
    assert!(matches!(&reader.pending().next().unwrap().body, Body::Tool(call) if call.name == "invoke_agent"));
}
