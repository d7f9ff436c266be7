//! Arrays of OpenAI's and Anthropic's messages.

use demur_core::{Body, ToolCall};
use demur_formats::{Batch, LogReader};
use serde_json::{Value, json};

use crate::{events, lines, push, read, story};

const STORY: [&str; 8] = [
    "prompt Is the cache cleared?",
    "tool grep",
    "reply Yes, on logout.",
    "stop",
    "prompt No, it never is.",
    "reply You're right.",
    "tool edit_file",
    "tool bash failed",
];

fn chat() -> Value {
    let call = |id, name, arguments: Value| json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments.to_string()}});
    json!([
        {"role": "system", "content": "You are a coding agent."},
        {"role": "user", "content": "Is the cache cleared?"},
        {"role": "assistant", "content": null, "function_call": {"name": "grep", "arguments": "{\"pattern\":\"clear\"}"}},
        {"role": "function", "name": "grep", "content": "src/cache.ts:4:clear()"},
        {"role": "assistant", "content": [{"type": "text", "text": "Yes, on logout."}], "tool_calls": null},
        {"role": "developer", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "No, it never is."}, {"type": "image_url"}]},
        {"role": "assistant", "content": "You're right.", "tool_calls": [
            call("a", "edit_file", json!({"path": "src/cache.ts"})),
            call("b", "bash", json!({"command": "npm test"})),
        ]},
        {"role": "tool", "tool_call_id": "a", "content": "Done"},
        {"role": "tool", "tool_call_id": "b", "content": "{\"stdout\":\"1 failed\",\"exit_code\":1}"},
    ])
}

fn responses() -> Value {
    let said =
        |text| json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]});
    json!([
        {"role": "user", "content": [{"type": "input_text", "text": "Is the cache cleared?"}]},
        {"type": "reasoning", "summary": [{"type": "summary_text", "text": "I should look."}]},
        {"type": "function_call", "id": "fc", "call_id": "g", "name": "grep", "arguments": "{\"pattern\":\"clear\"}"},
        {"type": "function_call_output", "call_id": "g", "output": "src/cache.ts:4:clear()"},
        said("Yes, on logout."),
        {"type": "message", "role": "user", "content": "No, it never is."},
        said("You're right."),
        {"type": "function_call", "call_id": "a", "name": "edit_file", "arguments": "{\"path\":\"src/cache.ts\"}"},
        {"type": "custom_tool_call", "call_id": "b", "name": "bash", "input": "npm test"},
        {"type": "function_call_output", "call_id": "a", "output": [{"type": "input_text", "text": "Done"}]},
        {"type": "custom_tool_call_output", "call_id": "b", "output": "Exit code: 1\n1 failed"},
    ])
}

fn anthropic() -> Value {
    json!([
        {"role": "user", "content": "Is the cache cleared?"},
        {"role": "assistant", "content": [
            {"type": "thinking", "thinking": "I should look."},
            {"type": "tool_use", "id": "g", "name": "grep", "input": {"pattern": "clear"}},
        ]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "g", "content": "src/cache.ts:4:clear()"}]},
        {"role": "assistant", "content": "Yes, on logout."},
        {"role": "user", "content": [{"type": "text", "text": "No, it never is."}]},
        {"role": "assistant", "content": [
            {"type": "text", "text": "You're right."},
            {"type": "tool_use", "id": "a", "name": "edit_file", "input": {"path": "src/cache.ts"}},
            {"type": "tool_use", "id": "b", "name": "bash", "input": {"command": "npm test"}},
        ]},
        {"role": "user", "content": [
            {"type": "tool_result", "tool_use_id": "a", "content": "Done"},
            {"type": "tool_result", "tool_use_id": "b", "is_error": true, "content": [{"type": "text", "text": "1 failed"}]},
            {"type": "text", "text": "<system-reminder>Keep going.</system-reminder>"},
        ]},
    ])
}

fn calls(messages: &Value) -> Vec<ToolCall> {
    let call = |body| if let Body::Tool(call) = body { Some(call) } else { None };
    events(read(messages.to_string())).into_iter().filter_map(|event| call(event.body)).collect()
}

#[test]
fn each_vendors_messages_tell_the_same_story_however_they_are_saved() {
    for messages in [chat(), responses(), anthropic()] {
        let saved = [
            messages.to_string(),
            format!("\u{feff}{messages:#}").replace('\n', "\r\n"),
            lines(messages.as_array().unwrap()),
            format!("{:#}", json!({"system": "You are a coding agent.", "messages": messages})),
            json!({"input": messages}).to_string(),
        ];
        for text in saved {
            let batch = read(&text);
            assert_eq!(batch.problems, [], "{text}");
            assert_eq!(story(batch), STORY, "{text}");
        }
        let [search, edit, run] = &calls(&messages)[..] else { panic!("not three calls") };
        assert_eq!(search.paths, ["src/cache.ts"]);
        assert_eq!(edit.input.text("path"), Some("src/cache.ts"));
        assert_eq!((run.input.command(), run.output.as_deref()), (Some("npm test"), Some("1 failed")));
    }
}

#[test]
fn calls_that_share_an_id_or_have_no_result_are_all_given_in_order() {
    let call = |name| json!({"id": "call_0", "function": {"name": name, "arguments": "{}"}});
    let result = json!({"role": "tool", "tool_call_id": "call_0", "content": ""});
    let messages = json!([
        {"role": "user", "content": "Go on."},
        {"role": "assistant", "tool_calls": [call("grep"), call("read")]}, result, result,
        {"role": "assistant", "tool_calls": [call("grep")]},
        {"role": "assistant", "content": "Next.", "tool_calls": [call("edit")]},
        {"role": "assistant", "content": "Done."},
    ]);
    let expected =
        ["prompt Go on.", "tool grep", "tool read", "tool grep", "reply Next.", "tool edit", "reply Done.", "stop"];
    assert_eq!(story(read(messages.to_string())), expected);
}

#[test]
fn the_vendors_own_tools_are_calls_like_any_other() {
    let exit = |code| json!({"stdout": "out", "stderr": "", "outcome": {"type": "exit", "exit_code": code}});
    let messages = json!([
        {"role": "user", "content": "Go on."},
        {"type": "web_search_call", "id": "w", "status": "completed", "action": {"type": "search", "query": "lru"}},
        {"type": "mcp_call", "id": "m", "server_label": "docs", "name": "find", "arguments": "{}", "error": "down"},
        {"type": "apply_patch_call", "call_id": "p", "operation": {"type": "update_file", "path": "a.ts", "diff": "@@"}},
        {"type": "apply_patch_call_output", "call_id": "p", "status": "failed"},
        {"type": "shell_call", "call_id": "s", "action": {"commands": ["tsc", "npm test"]}},
        {"type": "shell_call_output", "call_id": "s", "output": [exit(2), exit(0)]},
        {"type": "local_shell_call", "id": "i", "call_id": "l", "action": {"command": ["cargo", "test"]}},
        {"type": "local_shell_call_output", "id": "l", "output": "{\"output\":\"ok\",\"metadata\":{\"exit_code\":0}}"},
        {"role": "assistant", "content": [
            {"type": "server_tool_use", "id": "x", "name": "bash_code_execution", "input": {"command": "pytest"}},
            {"type": "bash_code_execution_tool_result", "tool_use_id": "x", "content": {"stdout": "ok", "return_code": 0}},
        ]},
    ]);
    let tools = ["web_search", "mcp__docs__find failed", "apply_patch failed", "shell failed", "shell ok", "bash ok"];
    assert_eq!(story(read(messages.to_string()))[1..], tools.map(|tool| format!("tool {tool}")));
    let calls = calls(&messages);
    assert_eq!((calls[2].input.text("path"), calls[3].input.command()), (Some("a.ts"), Some("tsc\nnpm test")));
}

#[test]
fn a_command_that_the_tool_calls_no_error_has_not_thereby_passed() {
    let messages = json!([
        {"role": "assistant", "content": [{"type": "tool_use", "id": "t", "name": "bash", "input": {"command": "pytest"}}]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "t", "is_error": false, "content": "3 failed"}]},
    ]);
    assert_eq!(story(read(messages.to_string())), ["tool bash"]);
}

#[test]
fn an_exit_code_on_a_line_of_its_own_is_the_commands_result() {
    let results = [
        ("ok\n[Command finished with exit code 0]", Some(true)),
        ("<returncode>2</returncode>\n<output>no</output>", Some(false)),
        ("Exit code: 1", Some(false)),
        ("ok\nthe child gave exit code 0", None),
    ];
    for (content, ok) in results {
        let call = json!({"function": {"name": "execute_bash", "arguments": {"command": "pytest"}}});
        let messages = json!([{"role": "assistant", "tool_calls": [call]}, {"role": "tool", "content": content}]);
        assert_eq!(calls(&messages)[0].ok, ok, "{content}");
    }
}

#[test]
fn each_conversation_in_a_file_is_a_session_with_its_model_and_lines() {
    let conversation = |model| json!({"model": model, "messages": anthropic()});
    let (mut reader, mut end) = (LogReader::new("runs/monday.jsonl"), Batch::default());
    let mut entries =
        push(&mut reader, lines(&[conversation("small"), conversation("large"), json!({"messages": chat()})])).entries;
    reader.finish(&mut end).unwrap();
    entries.extend(end.entries);
    let replies = entries.iter().filter(|entry| matches!(entry.event.body, Body::Reply { .. }));
    let mut seen: Vec<_> = replies.map(|it| (&*it.event.session, it.event.model.as_deref(), it.line)).collect();
    seen.dedup();
    assert_eq!(seen, [("monday", Some("small"), 1), ("monday-2", Some("large"), 2), ("monday-3", None, 3)]);
}

#[test]
fn results_given_as_the_users_words_are_no_prompts_and_show_that_calls_are_hidden() {
    for result in ["<tool_response>ok</tool_response>", "Observation: ok", "[execute_command for 'make'] Result:\nok"] {
        let messages = json!([
            {"role": "user", "content": "Run the tests."},
            {"role": "assistant", "content": "<run>make</run>"},
            {"role": "user", "content": result},
            {"role": "assistant", "content": "The tests pass."},
        ]);
        let events = events(read(json!({"history": messages}).to_string()));
        let seen: Vec<_> = events.iter().map(|event| (event.body.type_name(), event.calls_hidden)).collect();
        assert_eq!(seen, [("prompt", false), ("reply", false), ("reply", true), ("stop", true)], "{result}");
    }
}

#[test]
fn a_messages_time_and_calls_that_are_kept_as_text_are_read() {
    let calls = json!([{"function": {"name": "grep", "arguments": "{}"}}]).to_string();
    let messages = json!([{"role": "assistant", "tool_calls": calls, "timestamp": "1970-01-01T00:00:07Z"}]);
    let [event] = &events(read(messages.to_string()))[..] else { panic!("not one event") };
    assert_eq!((event.body.type_name(), event.at), ("tool", Some(7000)));
}

#[test]
fn a_message_that_cannot_be_read_is_named_and_costs_no_other() {
    let unread = [
        (json!({"role": "narrator", "content": "Meanwhile"}), "message 2: `role` must be one of"),
        (json!({"content": "Meanwhile"}), "message 2: `role` is missing"),
        (json!({"role": "assistant", "content": [{"type": "tool-call"}]}), "message 2: it has a call"),
    ];
    for (message, cause) in unread {
        let messages = json!([{"role": "user", "content": "Hi"}, message, {"role": "assistant", "content": "Hello"}]);
        let batch = read(json!({"messages": messages}).to_string());
        assert!(batch.problems[0].message.starts_with(cause), "{:?}", batch.problems);
        assert_eq!(story(batch), ["prompt Hi", "reply Hello", "stop"]);
    }
}
