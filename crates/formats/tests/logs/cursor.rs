//! Cursor's agent transcripts, and where they lie.

use demur_core::Event;
use demur_formats::{Client, Head, LogFile, LogReader};
use serde_json::{Value, json};

use crate::{events, fixture, lines, push, read, story};

const PATH: &str = "/h/.cursor/projects/home-dev-web-shop/agent-transcripts/c1/c1.jsonl";

fn read_at(path: &str, log: &str) -> Vec<Event> {
    events(push(&mut LogReader::new(path), log))
}

fn message(role: &str, block: Value) -> Value {
    json!({"role": role, "message": {"content": [block]}})
}

fn text(role: &str, text: &str) -> Value {
    message(role, json!({"type": "text", "text": text}))
}

#[test]
fn the_words_are_unwrapped_and_no_call_has_a_result() {
    assert_eq!(
        story(read(fixture("cursor.jsonl"))),
        [
            "prompt When is the cache cleared?",
            "reply On logout.",
            "stop",
            "prompt No, that's wrong. The cache is never cleared on logout.",
            "reply You're absolutely right, I was mistaken. Fixing it now.",
            "tool StrReplace",
            "tool mcp__serena__replace_content",
            "tool Shell",
            "reply Fixed, and all tests pass.",
            "stop",
        ]
    );
}

#[test]
fn the_path_names_the_session_and_a_call_shows_the_folder_and_that_calls_are_recorded() {
    let events = read_at(PATH, &fixture("cursor.jsonl"));
    assert!(events.iter().all(|event| event.session == "c1" && event.client == "cursor"));
    assert_eq!(events.iter().position(|event| !event.calls_hidden), Some(4));
    assert_eq!(events[9].cwd.as_deref(), Some("/home/dev/web_shop"));
    let times: Vec<_> = events.iter().filter_map(|event| event.at).map(demur_core::time::format).collect();
    assert_eq!(times, ["2026-03-02T10:00:00Z", "2026-03-02T10:02:00Z"]);
}

#[test]
fn a_subagents_task_is_no_prompt() {
    let path = "agent-transcripts/c1/subagents/a1.jsonl";
    let events = read_at(path, &lines(&[text("user", "<user_query>Look.</user_query>"), text("assistant", "Seen.")]));
    let told: Vec<_> = events.iter().map(|it| (it.body.type_name(), &*it.session, it.agent.as_deref())).collect();
    assert_eq!(told, [("start", "c1", Some("a1")), ("reply", "c1", Some("a1"))]);
}

#[test]
fn a_long_log_that_is_written_anew_after_each_turn_adds_only_that_turn() {
    for has_times in [false, true] {
        let (mut reader, mut log) = (LogReader::new(PATH), String::new());
        for turn in 0..60 {
            let stamp = format!("<timestamp>Monday, Mar 2, 2026, 9:{turn:02} AM (UTC)</timestamp>");
            log += &lines(&[
                text("user", &format!("{}<user_query>Go on.</user_query>", if has_times { &stamp } else { "" })),
                message("assistant", json!({"type": "tool_use", "name": "Read", "input": {"path": "a.rs"}})),
                text("assistant", "Done."),
            ]);
            reader.rewind();
            let whole = log.clone() + &lines(&[json!({"type": "turn_ended", "status": "success"})]);
            assert_eq!(
                story(push(&mut reader, whole)),
                ["prompt Go on.", "tool Read", "reply Done.", "stop"],
                "{turn}"
            );
        }
    }
}

#[test]
fn a_projects_folder_is_its_path_with_one_dash_for_each_gap() {
    let (cursor, root) = (Client::Cursor, "C:\\work\\.my_shop");
    let holds = |parts: &[&str]| cursor.may_hold_logs(&cursor.spec().logs[0], parts, &[root]);
    assert!(holds(&["c-work-my-shop", "agent-transcripts", "c1", "subagents"]));
    assert!(!holds(&["c-work-blog"]) && !holds(&["c-work-my-shop", "terminals"]));

    let path = "projects/c-work-my-shop/agent-transcripts/c1.jsonl";
    for (stated, expected) in
        [(None, root), (Some("c:/work/.my_shop"), root), (Some("C:\\work\\my\\shop"), "C:\\work\\my\\shop")]
    {
        let head = &Head { cwd: stated.map(Into::into), ..Head::default() };
        assert_eq!(cursor.working_folder(LogFile { path, head }, &[root]), Some(expected));
    }
    for path in ["t/c1.jsonl", "t/c1/c1.jsonl"] {
        assert_eq!(cursor.subagent_folders(path).unwrap().inside, "t/c1");
    }
}

#[test]
fn cursors_own_notes_are_no_prompts_and_do_not_move_the_events_after_them() {
    let turn = lines(&[
        text("user", "<user_info>linux</user_info>\n<rules>None.</rules>\n<user_query>为什么?</user_query>"),
        json!({"role": "assistant", "message": {"content": "Because."}}),
    ]);
    let notes =
        [json!({"type": "metadata", "metadata": {"overview": "Why"}}), text("user", "<git_status>M</git_status>")];
    let mut reader = LogReader::new(PATH);
    assert_eq!(story(push(&mut reader, lines(&notes) + &turn)), ["prompt 为什么?", "reply Because."]);
    reader.rewind();
    assert_eq!(story(push(&mut reader, turn)), [""; 0]);
}

#[test]
fn a_chat_whose_first_turn_failed_is_empty_and_no_problem() {
    assert_eq!(story(read(r#"{"type":"turn_ended","status":"error","error":"No connection"}"#)), [""; 0]);
}

#[test]
fn a_turn_that_is_taken_back_and_done_anew_is_new() {
    let edit = |path: &str| {
        let call = json!({"type": "tool_use", "name": "Write", "input": {"path": path}});
        lines(&[text("user", "Go."), message("assistant", call)])
    };
    let mut reader = LogReader::new(PATH);
    push(&mut reader, edit("a.rs"));
    reader.rewind();
    assert_eq!(story(push(&mut reader, edit("b.rs"))), ["tool Write"]);
}
