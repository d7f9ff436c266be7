//! One VS Code chat that is told by several files.

use demur_core::{Body, json};
use demur_formats::{Batch, LogReader};
use demur_sessions::{Log, Sessions};
use serde_json::{Value, json};

use crate::{Disk, counts};

const CHANGES: &str = include_str!("../../../../tests/fixtures/logs/vscode.jsonl");
const TRANSCRIPT: &str = include_str!("../../../../tests/fixtures/logs/vscode-transcript.jsonl");
const SESSION: &str = "5d0c1f7e-3b52-4c8a-9e41-7a2b6c9d0e13";
/// A minute after the chat's end.
const NOW: i64 = 1_773_568_930_000;

fn once() -> Value {
    json!([[SESSION, 2, 5, 1]])
}

/// The file that the editor leaves beside a change log, which has the first prompt only.
fn old_file() -> String {
    let request = CHANGES.lines().nth(2).unwrap().parse::<Value>().unwrap()["v"].take();
    json!({"sessionId": SESSION, "creationDate": 0, "requests": request}).to_string()
}

#[test]
fn the_best_file_is_read_and_a_stub_is_not_the_best() {
    let files = [("a.json", old_file()), ("b.jsonl", CHANGES.into()), ("c.jsonl", TRANSCRIPT.into())];
    let sessions = Disk::of(files).sessions();
    assert_eq!((counts(&sessions), &*sessions.list()[0].source), (once(), "b.jsonl"));

    let stub = CHANGES.split_inclusive('\n').next().unwrap();
    let sessions = Disk::of([("b.jsonl", stub.into()), ("c.jsonl", TRANSCRIPT.into())]).sessions();
    assert_eq!((counts(&sessions), &*sessions.list()[0].source), (once(), "c.jsonl"));
}

#[test]
fn a_transcript_that_was_begun_again_in_a_second_window_replaces_the_first() {
    let again =
        TRANSCRIPT.replace("10:00:01", "10:30:00").replace(r#"d":"r"#, r#"d":"again"#).replace(r#"d":"m"#, r#"d":"n"#);
    let sessions = Disk::of([("a.jsonl", TRANSCRIPT.into()), ("b.jsonl", again)]).sessions();
    assert_eq!((counts(&sessions), &*sessions.list()[0].source), (once(), "b.jsonl"));
}

#[test]
fn a_follower_may_meet_the_files_in_any_order() {
    let disk = Disk::of([("a", old_file()), ("b", CHANGES.into()), ("c", TRANSCRIPT.into())]);
    for order in [["a", "b", "c"], ["c", "a", "b"], ["b", "c", "a"], ["a", "c", "b"]] {
        let mut sessions = Sessions::default();
        for (round, path) in order.iter().cycle().take(6).enumerate() {
            sessions.set_time(NOW + round as i64 * 5000);
            if !sessions.written(&disk, path, NOW) {
                sessions.add(Log::growing(&disk, path, NOW));
            }
            while sessions.work(&disk) {}
            sessions = Sessions::open(&sessions.save()).unwrap();
        }
        assert_eq!(counts(&sessions), once(), "{order:?}");
    }
}

/// What a hook would have recorded, which gets a prompt as the editor has rewritten it.
fn hook_records() -> Vec<String> {
    let (mut reader, mut batch) = (LogReader::new(""), Batch::default());
    reader.push(TRANSCRIPT.as_bytes(), &mut batch);
    let record = |mut event: demur_core::Event| {
        if let Body::Prompt { text } = &mut event.body {
            text.insert_str(0, "Follow the instructions. ");
        }
        let mut record: Value = json::to_string(&event).parse().unwrap();
        (record["outcome"], record["id"]) = (json!({}), Value::Null);
        format!("{record}\n")
    };
    batch.entries.into_iter().map(|entry| record(entry.event)).collect()
}

#[test]
fn a_hooks_log_of_any_stretch_adds_nothing_to_the_chat() {
    let records = hook_records();
    for (from, to) in (0..records.len()).flat_map(|from| (from + 1..=records.len()).map(move |to| (from, to))) {
        let files = [("a", CHANGES.into()), ("b", TRANSCRIPT.into()), ("hook", records[from..to].concat())];
        assert_eq!(counts(&Disk::of(files).sessions()), once(), "{from}..{to}");
    }
}

#[test]
fn a_follower_gets_the_hooks_records_a_minute_before_the_chat() {
    let (mut disk, mut sessions) = (Disk::default(), Sessions::default());
    let lines = |count| CHANGES.split_inclusive('\n').take(count).collect();
    let records = hook_records();
    let writes = [("hook", records[..4].concat()), ("chat", lines(4)), ("hook", records.concat())];
    let writes =
        writes.into_iter().chain([("transcript", TRANSCRIPT.into()), ("chat", lines(11)), ("chat", lines(99))]);
    for (now, (path, text)) in (NOW..).step_by(10_000).zip(writes) {
        disk.files.insert(path.into(), text);
        sessions.set_time(now);
        if !sessions.written(&disk, path, now) {
            sessions.add(Log::growing(&disk, path, now));
        }
        for now in [now, now + 5000] {
            sessions.set_time(now);
            while sessions.work(&disk) {}
        }
    }
    assert_eq!(counts(&sessions), once());
    assert!(sessions.list()[0].advised);
}
