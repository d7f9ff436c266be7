//! Logs that are one JSON document.

use demur_sessions::{Log, Sessions};
use serde_json::json;

use crate::{Disk, at, counts, edits, transcript};

fn document(calls: i64) -> String {
    format!("[{}]", transcript("s", &edits(0..calls)).trim_end().replace('\n', ","))
}

#[test]
fn a_followed_document_counts_each_event_once() {
    let (mut disk, mut sessions) = (Disk::of([("a.json", document(1))]), Sessions::default());
    sessions.set_time(at(200));
    sessions.add(Log::growing(&disk, "a.json", at(200)));
    for calls in [1, 2, 3, 150] {
        let whole = document(calls);
        for text in ["", &whole[..whole.len() / 2], &whole] {
            disk.files.insert("a.json".into(), text.into());
            sessions.written(&disk, "a.json", at(200));
            while sessions.work(&disk) {}
            sessions = Sessions::open(&sessions.save()).unwrap();
        }
        assert_eq!(counts(&sessions)[0][2], json!(calls));
    }
}

#[test]
fn other_json_in_a_folder_is_no_problem_but_a_document_cut_short_is() {
    let disk = Disk::of([
        ("package.json", r#"{"name": "shop"}"#.into()),
        ("sizes.json", "[1, 2]".into()),
        ("tsconfig.json", "{\n  // Strict.\n  \"strict\": true,\n}\n".into()),
        ("cut.json", r#"{"projectHash": "0", "messages": [{"type": "us"#.into()),
    ]);
    let problems = disk.sessions().problems();
    assert_eq!(problems.iter().map(|problem| &problem.source).collect::<Vec<_>>(), ["cut.json"]);
    assert!(problems[0].message.contains("the JSON is cut off"), "{}", problems[0].message);
}
