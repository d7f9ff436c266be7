//! Chunks, cursors, and files that are truncated, replaced or resumed.

use demur_core::json;
use demur_formats::{Batch, Format, LogReader};
use serde_json::json;

use crate::{FIXTURES, events, fixture, lines, pretty, push, read, story, utf16};

/// What a host does when a file changes, keeping nothing but the cursor in between.
pub fn follow(cursor: &mut String, file: impl AsRef<[u8]>) -> Batch {
    let (mut reader, file) = (LogReader::resume(cursor).unwrap(), file.as_ref());
    let anchor = reader.anchor();
    if !reader.continues(file.get(anchor.start as usize..anchor.end as usize).unwrap_or_default()) {
        reader.rewind();
    }
    let offset = reader.offset() as usize;
    let mut batch = push(&mut reader, &file[offset..]);
    reader.pause(&mut batch);
    *cursor = reader.cursor();
    batch
}

pub fn fresh() -> String {
    LogReader::new("").cursor()
}

fn prompts(session: &str, numbers: std::ops::Range<i64>) -> String {
    let prompt = |n: i64| {
        json!({"type": "user", "sessionId": session, "uuid": format!("u{n}"), "timestamp": 1_770_000_000_000 + n * 1000,
               "message": {"content": n.to_string()}})
    };
    lines(&numbers.map(prompt).collect::<Vec<_>>())
}

#[test]
fn a_log_cut_into_chunks_anywhere_reads_the_same() {
    let mut rng = fastrand::Rng::with_seed(2);
    for name in FIXTURES {
        let log = fixture(name).replace("stale total", "stale 😀 total");
        let damaged = log.replacen("}\n", "}\n{\"cut\":\noops\n", 3);
        let wide = utf16(&format!("\u{feff}{}", pretty(&log).replace("},\n  {", "}, {")), u16::to_le_bytes);
        for bytes in [pretty(&log).into_bytes(), damaged.into(), wide, log.into()] {
            let expected = json::to_string(&push(&mut LogReader::new(""), &bytes));
            for longest in [3, 200, 3000] {
                let (mut reader, mut pushed) = (LogReader::new(""), Batch::default());
                let (mut cursor, mut resumed) = (fresh(), Batch::default());
                let mut end = 0;
                while end < bytes.len() {
                    let start = end;
                    end = bytes.len().min(end + rng.usize(..=longest));
                    reader.push(&bytes[start..end], &mut pushed);
                    if longest > 3 || end < 9 || end == bytes.len() {
                        let batch = follow(&mut cursor, &bytes[..end]);
                        resumed.entries.extend(batch.entries);
                        resumed.problems.extend(batch.problems);
                    }
                }
                assert_eq!(json::to_string(&pushed), expected, "{name}");
                assert_eq!(json::to_string(&resumed), expected, "{name}, through cursors");
            }
        }
    }
}

#[test]
fn reading_can_start_in_the_middle() {
    for name in FIXTURES {
        let log = fixture(name);
        let whole = events(push(&mut LogReader::new(""), &log));
        let last_turn = whole.iter().rposition(|event| event.body.type_name() == "prompt").unwrap();
        let offset = log.rfind("I added a case").unwrap();
        let mut reader = LogReader::new(name);
        push(&mut reader, &log[..1024]);
        reader.skip_to(offset as u64);
        let batch = follow(&mut reader.cursor(), &log);
        assert_eq!(batch.problems, [], "{name}");
        assert!(events(batch).ends_with(&whole[last_turn..]), "{name}");
    }
}

#[test]
fn a_known_format_needs_no_header() {
    let log = fixture("copilot.jsonl");
    let mut reader = LogReader::of(Format::Copilot);
    let offset = log.rfind("File updated").unwrap();
    reader.skip_to(offset as u64);
    assert_eq!(story(push(&mut reader, &log[offset..])), ["reply I changed the cache.", "stop"]);
}

#[test]
fn a_rewritten_log_gives_only_what_is_new() {
    for length in [5, 500] {
        let mut cursor = fresh();
        assert_eq!(follow(&mut cursor, prompts("s", 0..length)).entries.len(), length as usize);
        assert!(follow(&mut cursor, "").entries.is_empty());
        assert!(follow(&mut cursor, prompts("s", 0..3)).entries.is_empty());
        assert_eq!(story(follow(&mut cursor, prompts("s", 0..length + 1))), [format!("prompt {length}")]);
        assert_eq!(story(follow(&mut cursor, prompts("s", 2..length + 2))), [format!("prompt {}", length + 1)]);
    }
}

#[test]
fn a_log_replaced_by_another_sessions_is_read_in_full() {
    let mut cursor = fresh();
    follow(&mut cursor, prompts("a", 0..3));
    assert_eq!(story(follow(&mut cursor, prompts("b", 1..4))), ["prompt 1", "prompt 2", "prompt 3"]);
}

#[test]
fn a_rewritten_event_log_needs_no_ids() {
    let (log, mut cursor) = (fixture("events.jsonl"), fresh());
    follow(&mut cursor, &log);
    assert_eq!(story(follow(&mut cursor, format!("\n{log}{{\"type\":\"start\"}}\n"))), ["start"]);
}

#[test]
fn history_copied_into_a_new_file_is_not_given_again() {
    let mut original = LogReader::new("");
    push(&mut original, prompts("a", 0..300));
    let after_original = |log: String| {
        let mut reader = LogReader::new("");
        reader.exclude(&original);
        story(push(&mut reader, log))
    };
    assert_eq!(after_original(prompts("b", 0..301)), ["prompt 300"]);
    assert_eq!(after_original(prompts("unrelated", 298..300)), ["prompt 298", "prompt 299"]);
}

#[test]
fn a_cursor_stays_small_and_holds_no_secret() {
    let key = format!("ghp_{}", "aB3x".repeat(9));
    let call = |n: usize, command: &str| {
        json!({"type": "assistant", "message": {"content": [
            {"type": "tool_use", "id": n.to_string(), "name": "Bash", "input": {"command": command}}]}})
    };
    let mut reader = LogReader::new("");
    push(&mut reader, prompts("s", 0..2000));
    assert!(reader.cursor().len() < 4000);
    push(&mut reader, lines(&(0..2000).map(|n| call(n, &format!("deploy {key}"))).collect::<Vec<_>>()));
    push(&mut reader, lines(&[call(2000, &"make all; ".repeat(100_000))]));
    assert!(reader.cursor().len() < 64_000);
    assert!(!reader.cursor().contains(&key));
}

#[test]
fn a_call_from_before_1970_survives_in_a_cursor() {
    let call = json!({"type": "assistant", "timestamp": "1969-12-31T23:59:59Z",
                      "message": {"content": [{"type": "tool_use", "id": "a", "name": "Read"}]}});
    let mut cursor = fresh();
    follow(&mut cursor, lines(&[call]));
    assert_eq!(LogReader::resume(&cursor).unwrap().pending().next().unwrap().at, Some(-1000));
}

#[test]
fn a_bad_cursor_is_refused_by_name() {
    let cursor = fresh();
    for bad in ["", "{}", &cursor[..cursor.len() - 1], &cursor.replacen("/2 ", "/3 ", 1)] {
        assert!(LogReader::resume(bad).err().unwrap().to_string().starts_with("cursor: "), "{bad}");
    }
}

#[test]
fn stored_formats_still_open() {
    let log = fixture("claude.jsonl");
    let whole = events(read(&log));
    let [first, second] =
        [1, 2].map(|version| fixture(&format!("../formats/cursor-v{version}.txt")).trim_end().to_owned());
    assert_eq!(LogReader::resume(&first).unwrap().cursor(), second, "the migration keeps everything");
    for mut cursor in [first, second] {
        assert_eq!(events(follow(&mut cursor, &log)), whole[3..], "it was saved with the search still waiting");
    }

    let batch = read(fixture("../formats/events-v1.jsonl"));
    assert_eq!(batch.problems, []);
    assert!(batch.entries[1].outcome.is_some() && batch.entries[1].delivered.is_some());
    assert_eq!(
        story(batch),
        ["start", "prompt Is it cached?", "tool Bash failed", "> tool Write ok", "reply No.", "stop"]
    );
}
