//! VS Code's chat: the change log, the whole file that it stands for, exports, and Copilot Chat's transcripts.

use demur_core::{Body, Event, ToolCall};
use demur_formats::{Client, Format, Head, LogFile, LogReader};
use serde_json::{Value, json};

use crate::following::{follow, fresh};
use crate::{events, fixture, lines, push, read, story, utf16};

const STORY: [&str; 16] = [
    "prompt Find out why the cart test fails.",
    "reply I will run it and search for the total.",
    "tool run_in_terminal",
    "tool grep_search",
    "tool create_file",
    "> start",
    "> tool read_file",
    "> stop",
    "tool runSubagent",
    "reply The cart keeps a stale total. I added a case for it.",
    "stop",
    "prompt No, that's wrong. The price cache is never cleared, that's why the totals are stale, right?",
    "reply You're absolutely right, the cache is never cleared. I'll fix that now.",
    "tool replace_string_in_file",
    "reply I changed the cache.",
    "stop",
];

/// The sources differ in which results they know.
fn without_results(story: Vec<String>) -> Vec<String> {
    story.iter().map(|step| step.trim_end_matches(" ok").trim_end_matches(" failed").into()).collect()
}

/// The session after each line of a change log, as the editor would load it.
fn states(log: &str) -> Vec<Value> {
    let apply = |session: &mut Value, change: Value| {
        let path = change["k"].as_array().into_iter().flatten();
        let target = path.fold(&mut *session, |at, key| match key.as_str() {
            Some(name) => &mut at[name],
            None => &mut at[key.as_u64().unwrap() as usize],
        });
        if change["kind"] == 2 {
            let list = target.as_array_mut().unwrap();
            list.truncate(change["i"].as_u64().map_or(usize::MAX, |cut| cut as usize));
            list.extend(change["v"].as_array().unwrap().clone());
        } else {
            *target = change["v"].clone();
        }
        Some(session.clone())
    };
    log.lines().map(|line| line.parse().unwrap()).scan(Value::Null, apply).collect()
}

fn calls(log: impl AsRef<[u8]>) -> Vec<ToolCall> {
    let call = |event: Event| if let Body::Tool(call) = event.body { Some(call) } else { None };
    events(read(log)).into_iter().filter_map(call).collect()
}

/// Each call's name and files.
fn files(log: impl AsRef<[u8]>) -> Vec<String> {
    let tell = |call: &ToolCall| [&*call.name].into_iter().chain(call.input.paths()).collect::<Vec<_>>().join(" ");
    calls(log).iter().map(tell).collect()
}

fn export(requests: &[Value]) -> String {
    json!({"responderUsername": "GitHub Copilot", "requests": requests}).to_string()
}

fn request(id: usize, response: &[Value]) -> Value {
    json!({"requestId": id.to_string(), "timestamp": 1_770_000_000_000 + id * 1000, "message": {"text": "Go."},
           "response": response, "result": {}})
}

fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn text(words: &str) -> Value {
    json!({"value": words})
}

fn tool(id: &str) -> Value {
    json!({"kind": "toolInvocationSerialized", "toolId": id, "isConfirmed": true, "invocationMessage": "Working"})
}

fn change(path: &str) -> Value {
    json!({"kind": "textEditGroup", "uri": {"scheme": "file", "path": path}, "done": true})
}

/// Copilot's record of a turn: what each call to the model said, and the tool that it called.
fn rounds(rounds: &[(&str, &str, Value, &str)]) -> Value {
    let round = |(id, (words, name, arguments, _)): (usize, &(&str, &str, Value, &str))| {
        let call = json!({"id": id.to_string(), "name": name, "arguments": arguments.to_string()});
        json!({"response": words, "toolCalls": if name.is_empty() { vec![] } else { vec![call] }})
    };
    let result = |text: &str| json!({"content": [{"value": {"node": {"children": [{"text": text}]}}}]});
    let results: Value = rounds.iter().enumerate().map(|(id, round)| (id.to_string(), result(round.3))).collect();
    let rounds: Value = rounds.iter().enumerate().map(round).collect();
    json!({"result": {"metadata": {"toolCallRounds": rounds, "toolCallResults": results}}})
}

#[test]
fn every_kind_of_file_tells_the_story() {
    let log = fixture("vscode.jsonl");
    let whole = states(&log).pop().unwrap();
    let (pretty, exported) = (format!("{whole:#}"), export(whole["requests"].as_array().unwrap()));
    for (kind, bytes) in [
        ("change log", log.clone().into_bytes()),
        ("numbers with a point", log.replace(r#""kind":2"#, r#""kind":2.0"#).into()),
        ("compacted", lines(&[json!({"kind": 0, "v": whole})]).into()),
        ("CRLF and empty records", format!("\u{feff}{}", log.replace('\n', "\r\n\r\n{}\r\n")).into()),
        ("UTF-16", utf16(&format!("\u{feff}{pretty}"), u16::to_le_bytes)),
        ("whole", pretty.into()),
        ("export", exported.into()),
    ] {
        assert_eq!(read(&bytes).problems, [], "{kind}");
        assert_eq!(without_results(story(read(&bytes))), STORY, "{kind}");
        assert_eq!(events(read(&bytes)), events(read(&log)), "{kind}");
    }
    let mut transcript = without_results(story(read(fixture("vscode-transcript.jsonl"))));
    assert_eq!(transcript.remove(7), "> reply The stored total is never refreshed.");
    assert_eq!(transcript, STORY);
}

#[test]
fn events_have_their_results_files_model_and_subagent() {
    let log = fixture("vscode.jsonl");
    let calls = calls(&log);
    assert_eq!((calls[0].ok, calls[0].output.as_deref()), (Some(false), Some("Tests: 1 failed, 11 passed")));
    assert_eq!(calls[1].paths, ["/home/dev/shop/src/total.ts"]);
    assert_eq!(files(&log)[5], "replace_string_in_file /home/dev/shop/src/cache.ts");
    let events = events(read(&log));
    assert_eq!((&*events[1].client, events[1].model.as_deref()), ("vscode", Some("model-a")));
    assert_eq!(events[6].agent_type.as_deref(), Some("critical-reviewer"));
    assert!(events.iter().all(|event| event.cwd.as_deref() == Some("/home/dev/shop") && !event.calls_hidden));

    let chosen = json!({"modelId": "copilot/auto", "result": {"metadata": {"resolvedModel": "model-b"}}});
    let reply = crate::events(read(export(&[with(request(0, &[text("Yes.")]), chosen)]))).remove(1);
    assert_eq!(reply.model.as_deref(), Some("model-b"));
    let choice = json!({"kind": "autoModeResolution", "resolved": {"id": "model-c"}});
    let reply = crate::events(read(export(&[request(0, &[choice, text("Yes.")])]))).remove(1);
    assert_eq!(reply.model.as_deref(), Some("model-c"));
}

#[test]
fn a_follower_gets_each_event_once_however_the_file_is_written() {
    let log = fixture("vscode.jsonl");
    let grown = (0..log.len()).step_by(97).chain([log.len()]).map(|end| log[..end].to_owned()).collect();
    let rewritten = |write: fn(&Value) -> String| -> Vec<String> {
        let in_steps = |text: String| [String::new(), text[..text.len() / 2].into(), text];
        states(&log).iter().map(write).flat_map(in_steps).collect()
    };
    let compacted = rewritten(|state| lines(&[json!({"kind": 0, "v": state})]));
    for (way, versions) in [grown, compacted, rewritten(|state| format!("{state:#}"))].into_iter().enumerate() {
        let mut cursor = fresh();
        let given: Vec<_> = versions.iter().flat_map(|file| story(follow(&mut cursor, file))).collect();
        assert_eq!(given[2], "tool run_in_terminal failed", "way {way}");
        assert_eq!(without_results(given), STORY, "way {way}");
    }
}

#[test]
fn the_parts_that_a_save_writes_after_the_result_are_read() {
    let log = fixture("vscode.jsonl");
    let mut saved: Vec<_> = log.split_inclusive('\n').take(14).collect();
    saved[6..9].rotate_right(2);
    saved[11..].rotate_right(2);
    let saved = saved.concat();
    assert_eq!(events(read(&saved)), events(read(&log)));

    let mut cursor = fresh();
    let ends = saved.match_indices('\n').map(|(end, _)| end - 1).chain([saved.len()]);
    let given: Vec<_> = ends.flat_map(|end| story(follow(&mut cursor, &saved[..end]))).collect();
    assert_eq!(given, story(read(&log)));
}

#[test]
fn a_follower_sees_an_edit_before_its_turn_ends() {
    let log: String = fixture("vscode.jsonl").split_inclusive('\n').take(11).collect();
    assert_eq!(without_results(story(follow(&mut fresh(), log))), STORY[..14]);
}

#[test]
fn a_long_chat_that_is_rewritten_after_an_undo_adds_only_what_is_new() {
    let turn = |id| request(id, &vec![tool("copilot_readFile"); if id == 3 { 300 } else { 5 }]);
    let mut cursor = fresh();
    let mut calls = |ids: Vec<usize>| {
        let given = story(follow(&mut cursor, export(&ids.into_iter().map(turn).collect::<Vec<_>>())));
        given.iter().filter(|step| step.starts_with("tool")).count()
    };
    assert_eq!([calls((0..4).collect()), calls((0..5).collect()), calls((0..40).collect())], [315, 5, 175]);
    assert_eq!([calls((0..38).chain([40]).collect()), calls((0..38).chain([40, 41]).collect())], [5, 5]);
}

#[test]
fn an_edit_counts_once_however_it_is_shown() {
    let fence = || text("\n```\n");
    let inner = tool("vscode_editFile_internal");
    for (response, expected) in [
        (
            vec![tool("copilot_insertEdit"), inner.clone(), fence(), change("/a"), fence()],
            vec!["insert_edit_into_file /a"],
        ),
        (vec![inner, change("/a"), change("/a")], vec!["insert_edit_into_file /a"]),
        (vec![tool("copilot_applyPatch"), change("/a"), fence(), change("/b")], vec!["apply_patch /a /b"]),
        (
            vec![tool("copilot_replaceString"), tool("copilot_replaceString"), change("/a"), change("/b")],
            vec!["replace_string_in_file /a", "replace_string_in_file /b"],
        ),
        (vec![text("```ts\n"), change("/a"), text("```\nNext."), change("/a")], vec!["edit_file /a", "edit_file /a"]),
    ] {
        assert_eq!(files(export(&[request(0, &response)])), expected);
    }
}

#[test]
fn copilots_record_adds_results_and_the_calls_that_were_not_shown() {
    let record = rounds(&[
        ("Looking.", "read_file", json!({"filePath": "/a"}), ""),
        ("", "replace_string_in_file", json!({"filePath": "/a"}), "String replacement failed"),
        ("", "run_in_terminal", json!({"command": "make"}), "boom\nCommand exited with code 2"),
        ("Done.", "", Value::Null, ""),
    ]);
    let shown = [text("Looking."), tool("copilot_replaceString"), tool("run_in_terminal"), text("Done.")];
    let told = |response: &[Value]| story(read(export(&[with(request(0, response), record.clone())])))[1..].join(", ");
    let rest = "tool replace_string_in_file failed, tool run_in_terminal failed, reply Done., stop";
    assert_eq!(told(&shown), format!("tool read_file, reply Looking., {rest}"));
    let unnamed = || with(tool(""), json!({"toolId": null}));
    let early = [text("Looking."), unnamed(), unnamed(), unnamed(), text("Done.")];
    assert_eq!(told(&early), format!("reply Looking., tool read_file, {rest}"));
    assert_eq!(told(&[text("Looking.Done.")]), format!("reply Looking., tool read_file, {rest}"));
}

#[test]
fn a_turn_that_was_cut_short_has_no_stop_and_a_button_is_no_prompt() {
    let done = || request(0, &[text("Done.")]);
    for unfinished in [
        with(done(), json!({"isCanceled": true})),
        with(done(), json!({"modelState": {"value": 0}})),
        with(done(), json!({"modelState": {"value": 2}})),
        with(done(), json!({"result": {"errorDetails": {"message": "Rate limit"}}})),
        request(0, &[text("Done."), json!({"kind": "confirmation", "title": "Continue to iterate?"})]),
    ] {
        let resumed = with(request(1, &[text("More.")]), json!({"confirmation": "Continue"}));
        assert_eq!(story(read(export(&[unfinished, resumed]))), ["prompt Go.", "reply Done.", "reply More.", "stop"]);
    }
    let refused = with(tool("run_in_terminal"), json!({"isConfirmed": {"type": 5}}));
    assert_eq!(calls(export(&[request(0, &[refused])]))[0].ok, Some(false));
}

#[test]
fn news_of_a_background_command_is_its_result_and_no_prompt() {
    let news = "[Terminal 12ab notification: command completed with exit code 1.]\nTerminal output:\nboom";
    let start = json!({"type": "session.start", "data": {"vscodeVersion": "1.120.0"}});
    let transcript = lines(&[start, json!({"type": "user.message", "data": {"content": news}})]);
    for log in [export(&[with(request(0, &[]), json!({"message": {"text": news}}))]), transcript] {
        assert_eq!(story(read(&log))[0], "tool TaskNotification");
        assert_eq!(json!(calls(&log)[0].run), json!({"other": "failed"}));
    }
}

#[test]
fn the_first_versions_and_other_scripts_are_read() {
    let reference = json!({"kind": "inlineReference", "inlineReference": {"scheme": "file", "path": "/店/値.rs"}});
    let requests = [
        json!({"message": "Почему?", "response": "Так."}),
        json!({"message": {"text": "なぜ？"}, "response": [text("これは "), reference, text(" です。")]}),
        json!({"message": {"text": "Well?"}, "response": null}),
    ];
    let expected =
        "prompt Почему?, reply Так., stop, prompt なぜ？, reply これは `値.rs` です。, stop, prompt Well?, stop";
    assert_eq!(story(read(export(&requests))).join(", "), expected);
}

#[test]
fn a_participant_that_shows_no_call_may_be_hiding_them() {
    let is_hidden = |agent: &str, response: &[Value]| {
        let log = export(&[with(request(0, response), json!({"agent": {"id": agent}}))]);
        events(read(log)).last().unwrap().calls_hidden
    };
    assert!(is_hidden("other.assistant", &[text("Yes."), change("/a")]));
    assert!(!is_hidden("other.assistant", &[text("Yes."), tool("copilot_readFile")]));
    assert!(!is_hidden("github.copilot.default", &[text("Yes.")]));
}

#[test]
fn a_change_log_without_its_first_line_is_named_by_its_file() {
    let mut reader = LogReader::new("chatSessions/s1.jsonl");
    let batch = push(&mut reader, fixture("vscode.jsonl").split_once('\n').unwrap().1);
    assert_eq!((reader.format(), reader.head().session.as_deref()), (Some(Format::Vscode), Some("s1")));
    assert_eq!(without_results(story(batch)), STORY);
}

#[test]
fn a_damaged_line_costs_only_its_own_request() {
    let batch = read(fixture("vscode.jsonl").replacen(r#""request_1""#, "oops", 1));
    assert_eq!(batch.problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [3]);
    assert_eq!(without_results(story(batch)), STORY[11..]);
}

#[test]
fn history_in_a_transcript_has_its_calls_in_order() {
    let log = fixture("vscode-transcript.jsonl");
    let is_kept = |(number, line): &(usize, &str)| *number == 0 || *number > 24 && !line.contains("tool.execution");
    let history: String = log.split_inclusive('\n').enumerate().filter(is_kept).map(|(_, line)| line).collect();
    assert_eq!(story(read(history)), STORY[11..]);
}

#[test]
fn the_project_is_named_beside_the_log_or_by_a_file_in_it() {
    let vscode = Client::Vscode;
    for path in ["s/1/chatSessions/a.jsonl", "s/1/GitHub.copilot-chat/transcripts/a.jsonl"] {
        let mut head = Head { file: Some("C:\\work\\api\\a.rs".into()), ..Head::default() };
        let folder = |head: &Head| vscode.working_folder(LogFile { path, head }, &["c:\\work\\api"]).map(String::from);
        assert_eq!(vscode.side_file(LogFile { path, head: &head }).as_deref(), Some("s/1/workspace.json"));
        assert_eq!(folder(&head).as_deref(), Some("c:\\work\\api"));
        vscode.read_side_file(r#"{"folder": "file:///c%3A/work/my%20shop"}"#, &mut head);
        assert_eq!(folder(&head).as_deref(), Some("c:/work/my shop"));
    }
}
