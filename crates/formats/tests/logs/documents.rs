//! Logs that are one JSON document, which their clients rewrite whole.

use demur_formats::LogReader;
use serde_json::{Value, json};

use crate::following::{follow, fresh};
use crate::{push, read, story, utf16};

/// An early chat of Gemini's. Its replies have ids, and all have one time.
fn chat(replies: usize) -> Value {
    let reply = |n: usize| json!({"type": "gemini", "id": n.to_string(), "timestamp": 1_770_000_000_000_i64, "content": n.to_string()});
    json!({"projectHash": "0", "sessionId": "s", "messages": (0..replies).map(reply).collect::<Value>()})
}

/// An array of records with neither ids nor times, in which the same words come again.
fn array(prompts: usize) -> Value {
    (0..prompts).map(|n| json!({"type": "user", "message": {"content": (n % 3).to_string()}})).collect()
}

fn ways_to_save(document: &Value) -> Vec<(&'static str, Vec<u8>)> {
    let pretty = format!("{document:#}");
    vec![
        ("compact", document.to_string().into()),
        ("compact, with a newline", format!("{document}\n").into()),
        ("not indented", pretty.lines().map(str::trim).collect::<Vec<_>>().join("\n").into()),
        ("an item a line", document.to_string().replace("[{", "[\n{").replace("},{", "},\n{").into()),
        ("CRLF and a byte-order mark", format!("\u{feff}{}\r\n", pretty.replace('\n', "\r\n")).into()),
        ("UTF-16", utf16(&format!("\u{feff}{pretty}"), u16::to_le_bytes)),
        ("compact UTF-16", utf16(&format!("\u{feff}{document}"), u16::to_be_bytes)),
        ("pretty", pretty.into()),
    ]
}

#[test]
fn a_document_reads_the_same_however_it_was_saved() {
    for (way, bytes) in ways_to_save(&chat(3)) {
        let batch = read(bytes);
        assert_eq!(batch.problems, [], "{way}");
        assert_eq!(story(batch), ["reply 0", "reply 1", "reply 2", "stop"], "{way}");
    }
}

#[test]
fn an_entry_has_the_line_of_its_own_part() {
    let pretty = format!("{:#}", chat(3));
    let starts = (1..).zip(pretty.lines()).filter(|(_, line)| *line == "    {").map(|(number, _)| number);
    let lines: Vec<u64> = read(&pretty).entries.iter().take(3).map(|entry| entry.line).collect();
    assert_eq!(lines, starts.collect::<Vec<_>>());
}

#[test]
fn a_document_cut_short_anywhere_says_so() {
    for document in [chat(2), array(2)] {
        for text in [document.to_string(), format!("{document:#}")] {
            for end in 1..text.len() {
                let mut reader = LogReader::new("");
                let mut batch = push(&mut reader, &text[..end]);
                let error = reader.finish(&mut batch).err().map(|error| error.to_string());
                let said = error.or(batch.problems.pop().map(|problem| problem.message)).unwrap_or_default();
                assert!(said.contains("is cut off") && reader.was_cut_off(), "{}: {said}", &text[..end]);
            }
        }
    }
}

#[test]
fn a_document_that_is_rewritten_or_caught_half_written_gives_only_what_is_new() {
    for make in [chat, array] {
        for way in 0..ways_to_save(&make(1)).len() {
            let (mut cursor, mut given) = (fresh(), Vec::new());
            for length in [1, 2, 2, 70, 71, 200, 5, 201, 330, 331] {
                let (way, bytes) = &ways_to_save(&make(length))[way];
                for end in [0, bytes.len() / 2, bytes.len()] {
                    let batch = follow(&mut cursor, &bytes[..end]);
                    assert_eq!(batch.problems, [], "{way}");
                    given.extend(story(batch));
                }
                assert!(cursor.len() < 16_000, "{way}: {}", cursor.len());
            }
            assert_eq!(given, story(read(make(331).to_string()))[..331], "way {way}");
        }
    }
}
