//! The traps in real Claude Code transcripts.

use demur_core::Body;
use demur_formats::LogReader;
use serde_json::{Value, json};

use crate::{events, lines, push, read, story};

fn user(content: impl Into<Value>) -> Value {
    json!({"type": "user", "sessionId": "s", "message": {"content": content.into()}})
}

fn assistant(block: Value, stop_reason: Option<&str>) -> Value {
    json!({"type": "assistant", "sessionId": "s", "message": {"content": [block], "stop_reason": stop_reason}})
}

fn say(text: &str, stop_reason: Option<&str>) -> Value {
    assistant(json!({"type": "text", "text": text}), stop_reason)
}

fn call(id: &str, name: &str) -> Value {
    assistant(json!({"type": "tool_use", "id": id, "name": name, "input": {}}), Some("tool_use"))
}

fn result(id: &str, text: &str, is_error: bool) -> Value {
    user(json!([{"type": "tool_result", "tool_use_id": id, "content": text, "is_error": is_error}]))
}

fn with(mut record: Value, key: &str, value: impl Into<Value>) -> Value {
    record[key] = value.into();
    record
}

fn live(records: &[Value]) -> Vec<String> {
    story(push(&mut LogReader::new(""), lines(records)))
}

#[test]
fn text_that_nobody_typed_is_no_prompt() {
    let records = [
        with(user("An expanded skill"), "isMeta", true),
        with(user("What happened so far"), "isCompactSummary", true),
        with(user("A teammate says hello"), "origin", json!({"kind": "peer"})),
        user("<task-notification>done</task-notification>"),
        user(json!([{"type": "tool_result", "tool_use_id": "x"}, {"type": "text", "text": "Tool loaded."}])),
        json!({"type": "attachment", "attachment": {"type": "queued_command", "commandMode": "task-notification", "prompt": "x"}}),
        user(json!([{"type": "text", "text": "<ide_selection>a</ide_selection>"}, {"type": "text", "text": "why?"}])),
    ];
    assert_eq!(live(&records), ["prompt why?"]);
}

#[test]
fn a_slash_command_is_a_prompt_only_if_it_sets_the_agent_to_work() {
    let records = [
        user("<command-name>/model</command-name><command-args>fast</command-args>"),
        user("<local-command-stdout>Set.</local-command-stdout>"),
        say("Still here.", Some("tool_use")),
        user(
            "<command-message>tidy</command-message><command-name>/tidy</command-name><command-args>src</command-args>",
        ),
        with(user("Tidy the folder named below."), "isMeta", true),
        user("<command-name>/ship</command-name>"),
        say("Shipping.", Some("tool_use")),
    ];
    assert_eq!(live(&records), ["reply Still here.", "prompt /tidy src", "prompt /ship", "reply Shipping."]);
}

#[test]
fn words_in_a_refusal_or_a_queued_command_are_prompts() {
    let refusal = "The user doesn't want to proceed. To tell you how to proceed, the user said:\nuse tabs";
    let queued = json!({"type": "attachment", "attachment": {"type": "queued_command", "prompt": "and hurry"}});
    let records =
        [call("a", "Edit"), call("b", "Edit"), result("a", refusal, true), result("b", refusal, true), queued];
    assert_eq!(live(&records), ["tool Edit failed", "tool Edit", "prompt use tabs", "prompt and hurry"]);
}

#[test]
fn a_call_comes_at_its_result_or_else_before_the_next_prompt_or_the_end() {
    let records = [call("a", "Read"), call("b", "Grep"), result("b", "", false), user("next"), call("c", "Bash")];
    assert_eq!(live(&records), ["tool Grep ok", "tool Read", "prompt next"]);
    assert_eq!(story(read(lines(&records))).last().unwrap(), "tool Bash");
    assert_eq!(live(&[call("a", "Read"), say("Done.", Some("end_turn"))]), ["reply Done.", "tool Read", "stop"]);
}

#[test]
fn a_result_may_come_before_its_call() {
    assert_eq!(live(&[result("a", "no", true), call("a", "Read")]), ["tool Read failed"]);
}

#[test]
fn a_repeated_record_counts_once_but_scrubbed_ids_are_no_repeats() {
    let twice = |id| [call(id, "Read"), result(id, "", false), call(id, "Read"), result(id, "", false)];
    assert_eq!(live(&twice("a")), ["tool Read ok"]);
    assert_eq!(live(&twice("REDACTED")), ["tool Read ok", "tool Read ok"]);
}

#[test]
fn a_turn_ends_once_and_at_once() {
    let thinking = assistant(json!({"type": "thinking", "thinking": "hm"}), Some("end_turn"));
    let marker = json!({"type": "system", "subtype": "turn_duration"});
    let ended = ["prompt go", "reply Done.", "stop"];
    assert_eq!(live(&[user("go"), thinking, say("Done.", Some("end_turn"))]), ended);
    assert_eq!(live(&[user("go"), say("Done.", Some("end_turn")), marker.clone()]), ended);
    assert_eq!(live(&[user("go"), say("Done.", None), marker]), ended);
    assert_eq!(story(read(lines(&[user("go"), say("Done.", None)]))), ended);
}

#[test]
fn an_interrupted_turn_and_the_clients_own_errors_give_no_stop() {
    let error = with(say("API Error: 500", Some("stop_sequence")), "isApiErrorMessage", true);
    let records = [say("So far", None), user("[Request interrupted by user]"), user("wait"), error];
    assert_eq!(story(read(lines(&records))), ["reply So far", "prompt wait"]);
}

#[test]
fn a_command_sent_to_the_background_has_no_result_yet() {
    let started = with(result("a", "Running.", false), "toolUseResult", json!({"backgroundTaskId": "b1"}));
    assert_eq!(live(&[call("a", "Bash"), started]), ["tool Bash"]);
}

#[test]
fn a_search_tools_files_are_kept_and_a_read_files_contents_are_not() {
    let log =
        lines(&[call("a", "Grep"), result("a", "a.rs:1:x", false), call("b", "Read"), result("b", "b.rs", false)]);
    let calls = events(read(log)).into_iter().map(|event| match event.body {
        Body::Tool(call) => (call.paths, call.output),
        other => panic!("{other:?}"),
    });
    assert_eq!(calls.collect::<Vec<_>>(), [(vec!["a.rs".into()], None), (vec![], None)]);
}

#[test]
fn old_subagents_inside_the_main_log_do_not_speak_for_it() {
    let side = |record| with(record, "isSidechain", true);
    let records =
        [call("t", "Task"), side(user("Look around")), side(say("Seen.", Some("end_turn"))), result("t", "", false)];
    assert_eq!(live(&records), ["> start", "> reply Seen.", "> stop", "tool Task ok"]);
}

#[test]
fn history_that_a_fork_copied_is_marked() {
    let at = |record, time: &str| with(record, "timestamp", format!("2026-03-01T{time}:00Z"));
    let copied = |records: &[Value]| read(lines(records)).entries.iter().map(|entry| entry.copied).collect::<Vec<_>>();
    let queued = at(json!({"type": "queue-operation", "sessionId": "s"}), "12:00");
    let later_clock_jump = at(user("three"), "08:00");
    assert_eq!(
        copied(&[queued, at(user("one"), "09:00"), at(user("two"), "12:00"), later_clock_jump]),
        [true, false, false]
    );
    assert_eq!(copied(&[with(user("one"), "forkedFrom", json!({"sessionId": "r"})), user("two")]), [true, false]);
}

#[test]
fn headless_stream_output_is_read_too() {
    let records = [
        json!({"type": "system", "subtype": "init", "session_id": "h"}),
        json!({"type": "assistant", "session_id": "h", "message": {"content": [{"type": "text", "text": "Hi."}]}}),
        json!({"type": "result", "session_id": "h"}),
    ];
    assert_eq!(live(&records), ["reply Hi.", "stop"]);
    assert_eq!(events(read(lines(&records)))[0].session, "h");
}

#[test]
fn the_notice_of_a_background_command_brings_its_result() {
    let notice = "<task-notification><task-id>b1</task-id><status>failed</status>\
        <summary>Background command \"Expect exit code 0\" failed with exit code 2</summary></task-notification>";
    let calls = events(read(lines(&[user(notice)]))).into_iter().map(|event| match event.body {
        Body::Tool(call) => json!([call.input, call.run]),
        other => panic!("{other:?}"),
    });
    assert_eq!(calls.collect::<Vec<_>>(), [json!([{"task_id": "b1"}, {"other": "failed"}])]);
}

#[test]
fn stream_output_takes_its_folder_from_its_first_line() {
    let init = json!({"type": "system", "subtype": "init", "session_id": "s", "cwd": "/tmp/job"});
    assert_eq!(events(read(lines(&[init, say("Hello.", None)])))[0].cwd.as_deref(), Some("/tmp/job"));
}
