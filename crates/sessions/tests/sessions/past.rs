//! History is read a batch at a time, stored apart, and read only once.

use demur_core::Config;
use demur_sessions::{Log, Sessions};
use serde_json::json;

use crate::{Disk, at, counts, edits, transcript};

const NOW: i64 = 100_000;

/// Each of `count` old sessions has one warning.
fn history(count: i64) -> (Disk, Sessions) {
    let (mut disk, mut sessions) = (Disk::default(), follower(Sessions::default()));
    for index in 0..count {
        let (name, start) = (format!("s{index}"), index * 10);
        disk.files.insert(name.clone(), transcript(&name, &edits(start..start + 6)));
        sessions.add_past(Log::growing(&disk, &name, at(start + 6)));
    }
    (disk, sessions)
}

fn follower(mut sessions: Sessions) -> Sessions {
    sessions.set_time(at(NOW));
    sessions.set_past(at(NOW - 1000));
    sessions
}

fn read_all(sessions: &mut Sessions, disk: &Disk) {
    while sessions.work(disk) || sessions.begin_batch(disk) {}
}

fn reopened(sessions: &Sessions) -> Sessions {
    let mut opened = Sessions::open(&sessions.save()).unwrap();
    opened.open_past(&sessions.save_past()).unwrap();
    follower(opened)
}

#[test]
fn a_live_session_shows_before_history_is_read_and_before_it_is_judged_again() {
    let (mut disk, mut sessions) = history(70);
    disk.files.insert("live".into(), transcript("live", &edits(NOW - 6..NOW)));
    sessions.add(Log::growing(&disk, "live", at(NOW)));
    while sessions.work(&disk) {}
    assert_eq!((counts(&sessions), sessions.unread()), (json!([["live", 0, 6, 1]]), 70));
    read_all(&mut sessions, &disk);
    assert_eq!((sessions.recent().len(), sessions.past().len(), sessions.unread()), (1, 70, 0));
    assert_eq!(sessions.past()[0].id, "s69");

    disk.config = Config::parse(r#"{"rules": {"compliance-run": {"enabled": false}}}"#).unwrap().into();
    let warnings = |sessions: &Sessions| sessions.list().iter().map(|session| session.warnings).sum::<usize>();
    sessions.rejudge(&disk);
    while sessions.work(&disk) {}
    assert_eq!((sessions.recent()[0].warnings, warnings(&sessions)), (0, 70));
    read_all(&mut sessions, &disk);
    assert_eq!(warnings(&sessions), 0);
}

#[test]
fn stored_history_is_not_read_again_and_carries_on_when_it_is_resumed() {
    let (mut disk, mut sessions) = history(3);
    read_all(&mut sessions, &disk);
    let (stamp, stale) = (sessions.past_stamp(), sessions.save_past());
    let mut sessions = reopened(&sessions);
    disk.bytes_read.set(0);
    sessions.rejudge(&disk);
    read_all(&mut sessions, &disk);
    assert_eq!((disk.bytes_read.get(), sessions.past().len(), sessions.past_stamp()), (0, 3, stamp));

    *disk.files.get_mut("s1").unwrap() += &transcript("s1", &edits([NOW]));
    assert!(sessions.written(&disk, "s1", at(NOW)));
    read_all(&mut sessions, &disk);
    assert_ne!(sessions.past_stamp(), stamp);
    let mut opened = Sessions::open(&sessions.save()).unwrap();
    opened.open_past(&stale).unwrap();
    assert_eq!(counts(&opened), json!([["s0", 0, 6, 1], ["s1", 0, 7, 1], ["s2", 0, 6, 1]]));
}

#[test]
fn a_log_that_is_written_to_does_not_wait_for_its_batch() {
    let (disk, mut sessions) = history(2);
    assert!(sessions.written(&disk, "s1", at(NOW)));
    while sessions.work(&disk) {}
    assert_eq!(counts(&sessions), json!([["s1", 0, 6, 1]]));
}

#[test]
fn a_log_that_was_moved_counts_once() {
    let (mut disk, mut sessions) = history(1);
    read_all(&mut sessions, &disk);
    let text = disk.files.remove("s0").unwrap();
    disk.files.insert("archive/s0.zst".into(), text);
    sessions.add_past(Log::finished(&disk, "archive/s0.zst"));
    read_all(&mut sessions, &disk);
    let mut sessions = reopened(&sessions);
    read_all(&mut sessions, &disk);
    assert_eq!((counts(&sessions), &*sessions.list()[0].source), (json!([["s0", 0, 6, 1]]), "archive/s0.zst"));
}

#[test]
fn only_an_old_session_whose_log_is_gone_is_forgotten() {
    let (mut disk, mut sessions) = history(3);
    read_all(&mut sessions, &disk);
    disk.files.retain(|name, _| name == "s0");
    sessions.prune(&disk, at(20));
    assert_eq!(counts(&sessions), json!([["s0", 0, 6, 1], ["s2", 0, 6, 1]]));
}
