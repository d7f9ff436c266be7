//! Files as people and Windows save them, damaged files, and the limits.

use demur_core::json::MAX_BYTES;
use demur_formats::{Batch, LogReader};
use serde_json::{Value, json};

use crate::{FIXTURES, events, fixture, lines, pretty, push, read, story, utf16};

const STOP: &str = "{\"type\":\"stop\"}\n";

fn problems(batch: &Batch) -> Vec<String> {
    batch.problems.iter().map(|problem| format!("{}: {}", problem.line, problem.message)).collect()
}

#[test]
fn a_log_saved_another_way_reads_the_same() {
    for name in FIXTURES {
        let log = fixture(name);
        let each_pretty: String = log.lines().map(|line| format!("{:#}\n", line.parse::<Value>().unwrap())).collect();
        let variants = [
            ("byte-order mark", format!("\u{feff}{log}").into_bytes()),
            ("CRLF", log.replace('\n', "\r\n").into()),
            ("CR", log.replace('\n', "\r").into()),
            ("blank lines", format!("\n \n{}", log.replace('\n', "\n\t\n")).into()),
            ("no last newline", log.trim_end().into()),
            ("UTF-16LE", utf16(&format!("\u{feff}{}", log.replace('\n', "\r\n")), u16::to_le_bytes)),
            ("UTF-16BE", utf16(&format!("\u{feff}{log}"), u16::to_be_bytes)),
            ("array", format!("[{}]", log.trim_end().replace('\n', ",")).into()),
            ("pretty array", pretty(&log).into()),
            ("cuddled array", format!("[{}]", each_pretty.trim_end().replace("}\n{", "}, {")).into()),
            ("pretty records", each_pretty.into()),
        ];
        for (variant, bytes) in variants {
            let batch = read(bytes);
            assert_eq!(batch.problems, [], "{name}, {variant}");
            assert_eq!(events(batch), events(read(&log)), "{name}, {variant}");
        }
    }
}

#[test]
fn bad_bytes_and_lone_surrogates_lose_one_character() {
    let event = b"{\"type\":\"prompt\",\"text\":\"a\xffb\\ud83dc\"}";
    let transcript = b"{\"type\":\"user\",\"message\":{\"content\":\"a\xffb\\ud83dc\"}}";
    for log in [&event[..], transcript] {
        assert_eq!(story(read(log)), ["prompt a\u{fffd}b\u{fffd}c"]);
    }
}

#[test]
fn a_damaged_line_is_reported_and_the_rest_is_read() {
    let damage = [
        "{\"type\":\"us",
        "{\"type\":\"user\",",
        "{\"a\":[{\"b\":1}",
        "{\"type\" 1}",
        "oops",
        "[1]",
        "[]",
        "7",
        "\0\0",
    ];
    for name in FIXTURES {
        let log = fixture(name);
        for line in damage {
            let mut damaged: Vec<_> = log.lines().collect();
            damaged.insert(6, line);
            let batch = read(damaged.join("\n"));
            assert_eq!(batch.problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [7], "{name}, {line}");
            assert_eq!(events(batch), events(read(&log)), "{name}, {line}");
        }
    }
}

#[test]
fn a_damaged_record_in_a_pretty_file_is_one_problem() {
    let batch = read(pretty(&STOP.repeat(3)).replacen("\"stop\"", "stop", 2).replacen(" stop", " \"stop\"", 1));
    assert_eq!(problems(&batch), ["5: invalid JSON: expected value on line 6"]);
    assert_eq!(batch.entries.iter().map(|entry| entry.line).collect::<Vec<_>>(), [2, 8]);
}

#[test]
fn a_half_written_line_is_waited_for_and_reported_only_at_the_end() {
    let mut reader = LogReader::new("");
    let mut batch = push(&mut reader, format!("{STOP}{{\"type\":\"pro"));
    assert_eq!((batch.entries.len(), batch.problems.len(), reader.offset()), (1, 0, STOP.len() as u64));
    reader.finish(&mut batch).unwrap();
    assert_eq!(problems(&batch), ["2: the JSON record is cut off"]);
}

#[test]
fn an_unknown_type_is_skipped_in_a_transcript_and_reported_in_an_event_log() {
    let unknown = "{\"type\":\"thought\"}\n";
    assert_eq!(read(format!("{unknown}{}{unknown}", fixture("claude.jsonl"))).problems, []);
    let found = problems(&read(format!("{unknown}{STOP}{unknown}{{\"type\":\"tool\"}}")));
    assert_eq!(found.len(), 3);
    for (problem, start) in found.iter().zip(["1: `type`", "3: `type`", "4: `name`"]) {
        assert!(problem.starts_with(start), "{problem}");
    }
}

#[test]
fn a_file_that_is_no_log_is_an_error_that_names_the_cause() {
    let files: [(&[u8], &str); 7] = [
        (b"", "it is empty"),
        (b"x", "not a JSON object"),
        (b"# Notes\nhello\n", "line 1: not a JSON object"),
        (b"{\n  \"name\": \"shop\"\n}\n", "`type`"),
        (b"\x1f\x8b\x08\0", "compressed"),
        (b"\xff\xfe\0\0{\0\0\0", "encoding"),
        (b"{\0}\0", "byte-order mark"),
    ];
    for (bytes, cause) in files {
        let mut reader = LogReader::new("");
        let mut batch = push(&mut reader, bytes);
        let error = reader.finish(&mut batch).unwrap_err().to_string();
        assert!(error.starts_with("nothing recognised") && error.contains(cause), "{error}");
    }
}

#[test]
fn deep_nesting_is_skipped_where_it_is_not_read_and_loses_that_line_alone_where_it_is() {
    let nested = "[".repeat(100_000) + &"]".repeat(100_000);
    let prompt =
        |more: &str, content: &str| format!("{{\"type\":\"user\",{more}\"message\":{{\"content\":{content}}}}}\n");
    let batch = read([prompt(&format!("\"x\":{nested},"), "\"a\""), prompt("", &nested), prompt("", "\"b\"")].concat());
    let found = problems(&batch);
    assert!(found.len() == 1 && found[0].starts_with("2: invalid JSON: recursion limit"), "{found:?}");
    assert_eq!(story(batch), ["prompt a", "prompt b"]);
}

/// Every way to replace one value inside `value`.
fn with_one_changed(value: &Value, other: &Value) -> Vec<Value> {
    let changed = |place: &dyn Fn(&mut Value) -> &mut Value, inner: &Value| -> Vec<Value> {
        let put = |new| {
            let mut copy = value.clone();
            *place(&mut copy) = new;
            copy
        };
        with_one_changed(inner, other).into_iter().chain([other.clone()]).map(put).collect()
    };
    match value {
        Value::Object(members) => {
            members.iter().flat_map(|(key, inner)| changed(&|copy| &mut copy[key], inner)).collect()
        }
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(at, inner)| changed(&|copy| &mut copy[at], inner)).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_field_that_changes_its_type_never_makes_a_record_unreadable() {
    for name in FIXTURES.into_iter().filter(|name| *name != "events.jsonl") {
        let log = fixture(name);
        let mut detected = LogReader::new("");
        push(&mut detected, &log);
        let mut reader = LogReader::of(detected.format().unwrap());
        for record in log.lines().map(|line| line.parse::<Value>().unwrap()) {
            for other in [json!(null), json!(-1.5), json!("a\nb"), json!([[7], {}]), json!({"type": {}})] {
                let found = problems(&push(&mut reader, lines(&with_one_changed(&record, &other))));
                assert!(found.iter().all(|problem| problem.ends_with("no `message` object")), "{name}: {found:?}");
            }
        }
    }
}

#[test]
fn a_field_that_changes_its_type_costs_only_itself() {
    let call = json!({"type": "tool_use", "id": "a", "name": "Bash", "input": 7, "text": {}});
    let result = json!({"type": "tool_result", "tool_use_id": "a", "content": {}, "is_error": true});
    let log = lines(&[
        json!({"type": "assistant", "uuid": [], "cwd": 1, "message": {"model": {}, "content": [null, "Looking.", call]}}),
        json!({"type": "user", "timestamp": {}, "toolUseResult": "Error", "data": [1], "message": {"content": [result]}}),
    ]);
    assert_eq!(story(read(log)), ["reply Looking.", "tool Bash failed"]);
}

#[test]
fn a_line_past_the_limit_loses_that_line_alone() {
    let padded = |length: usize| {
        let (open, close) = ("{\"type\":\"mode\",\"sessionId\":\"s\",\"x\":\"", "\"}");
        format!("{open}{}{close}\n", "x".repeat(length - open.len() - close.len()))
    };
    let log = [padded(MAX_BYTES), padded(MAX_BYTES + 1), fixture("claude.jsonl")].concat();
    let (mut reader, mut batch) = (LogReader::new(""), Batch::default());
    log.as_bytes().chunks(1 << 20).for_each(|chunk| reader.push(chunk, &mut batch));
    assert_eq!(problems(&batch), ["2: the line is longer than the limit of 64 MiB"]);
    assert_eq!(reader.offset(), log.len() as u64);
    assert_eq!(events(batch), events(read(fixture("claude.jsonl"))));
}

#[test]
fn mangled_logs_never_panic() {
    let mut rng = fastrand::Rng::with_seed(3);
    for name in FIXTURES.iter().cycle().take(300) {
        let mut log = fixture(name).into_bytes();
        for _ in 0..20 {
            let at = rng.usize(..log.len());
            log[at] = rng.choice(*b"\"\\{}[],:\n\0\xff u#").unwrap();
        }
        let mut reader = LogReader::new("");
        push(&mut reader, &log);
        assert!(LogReader::resume(&reader.cursor()).unwrap().offset() <= log.len() as u64);
    }
}

#[test]
fn a_tools_name_that_is_too_long_to_keep_is_not_believed() {
    let name = "x".repeat(5000);
    for record in [
        json!({"type": "assistant", "message": {"content": [{"type": "tool_use", "id": "1", "name": name}]}}),
        json!({"type": "tool.execution_start", "data": {"toolCallId": "1", "toolName": name}}),
        json!({"type": "gemini", "id": "1", "content": "", "toolCalls": [{"id": "1", "name": name}]}),
    ] {
        assert_eq!(json!(events(read(lines(&[record]))))[0]["name"], "unknown");
    }
}
