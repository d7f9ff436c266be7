//! Logs that grow give what the finished logs give.

use demur_core::{Config, StatusLevel};
use demur_sessions::{Fate, Log, Sessions};
use serde_json::json;

use crate::overlap::ACTS;
use crate::{Disk, at, counts, edits, hook_log, transcript};

fn append(disk: &mut Disk, sessions: &mut Sessions, path: &str, text: &str, now: i64) {
    *disk.files.entry(path.into()).or_default() += text;
    sessions.set_time(now);
    if !sessions.written(disk, path, now) {
        sessions.add(Log::growing(disk, path, now));
    }
    while sessions.work(disk) {}
}

#[test]
fn either_source_may_be_written_first_and_the_state_stored_at_any_point() {
    for (from, to, hook_first) in
        [(0, 12), (0, 4), (3, 9), (5, 12)].into_iter().flat_map(|(a, b)| [(a, b, true), (a, b, false)])
    {
        let (mut disk, mut sessions) = (Disk::default(), Sessions::default());
        for (index, act) in ACTS.into_iter().enumerate() {
            let mut writes = vec![("log", transcript("s", &[act]))];
            if (from..to).contains(&index) {
                writes.insert(usize::from(!hook_first), ("hook", hook_log("s", &[act], 0)));
            }
            for (path, text) in writes {
                append(&mut disk, &mut sessions, path, &text, at(act.0) + 100);
                sessions = Sessions::open(&sessions.save()).unwrap();
            }
        }
        sessions.set_time(at(140));
        while sessions.work(&disk) {}
        assert_eq!(counts(&sessions), json!([["s", 3, 7, 1]]), "{from}..{to}, hook first: {hook_first}");
    }
}

#[test]
fn a_fork_that_is_written_a_line_at_a_time_never_counts_its_history() {
    let (mut disk, mut sessions) = (Disk::default(), Sessions::default());
    append(&mut disk, &mut sessions, "a", &transcript("s", &edits(0..6)), at(6));
    for second in 0..6 {
        append(&mut disk, &mut sessions, "b", &transcript("t", &edits([second])), at(7));
        assert_eq!(counts(&sessions), json!([["s", 0, 6, 1]]));
    }
    append(&mut disk, &mut sessions, "b", &transcript("t", &edits([8])), at(8));
    assert_eq!(counts(&sessions), json!([["s", 0, 6, 1], ["t", 0, 1, 0]]));
}

#[test]
fn a_finding_lapses_when_its_session_goes_idle() {
    let (mut disk, mut sessions) = (Disk::default(), Sessions::default());
    append(&mut disk, &mut sessions, "a", &transcript("s", &edits(0..6)), at(5));
    sessions.set_time(at(10));
    while sessions.work(&disk) {}
    let state = |sessions: &Sessions| (sessions.list()[0].level, sessions.list()[0].findings[0].fate);
    assert_eq!((state(&sessions), sessions.next_due()), ((StatusLevel::Warn, Fate::Standing), Some(at(605) + 1)));
    sessions.set_time(at(605) + 1);
    assert_eq!((state(&sessions), sessions.next_due()), ((StatusLevel::Ok, Fate::Lapsed), None));
    assert_eq!(sessions.list()[0].findings[0].fate_text, disk.sessions().list()[0].findings[0].fate_text);
}

#[test]
fn work_that_falls_due_just_after_a_call_of_work_is_still_due() {
    let (mut disk, mut sessions) = (Disk::default(), Sessions::default());
    append(&mut disk, &mut sessions, "hook", &hook_log("s", &edits([0]), 0), at(0));
    // These wait a moment for the hook's record of them, which never comes.
    append(&mut disk, &mut sessions, "log", &transcript("s", &edits([0, 9])), at(9));
    let due = sessions.next_due().unwrap();
    sessions.set_time(due - 1);
    while sessions.work(&disk) {}
    sessions.set_time(due);
    assert_eq!((sessions.list()[0].tool_calls, sessions.next_due()), (1, Some(due)));
    while sessions.work(&disk) {}
    assert!(sessions.list()[0].tool_calls == 2 && sessions.next_due() > Some(due));
}

#[test]
fn a_change_of_config_judges_again_and_the_same_config_reads_nothing() {
    let (mut disk, mut sessions) = (Disk::default(), Sessions::default());
    append(&mut disk, &mut sessions, "a", &transcript("s", &edits(0..6)), at(5));
    for (warn, warnings, reads) in [(6, 1, false), (10, 0, true), (6, 1, true)] {
        let config = json!({"rules": {"compliance-run": {"warn": warn, "escalate": warn + 4}}});
        disk.config = Config::parse(&config.to_string()).unwrap().into();
        disk.bytes_read.set(0);
        sessions.rejudge(&disk);
        while sessions.work(&disk) {}
        assert_eq!((counts(&sessions), disk.bytes_read.get() > 0), (json!([["s", 0, 6, warnings]]), reads));
    }
}

#[test]
fn a_disconnected_session_is_unadvised_until_its_hook_writes_again() {
    let (mut disk, mut sessions) = (Disk::default(), Sessions::default());
    append(&mut disk, &mut sessions, "hook", &hook_log("s", &edits(0..2), 0), at(2));
    sessions.disconnect("codex");
    assert!(sessions.list()[0].advised);
    sessions.disconnect("generic");
    assert!(!sessions.list()[0].advised);

    // The transcript's arrival has the hook's log read again from its start.
    append(&mut disk, &mut sessions, "log", &transcript("s", &edits(0..2)), at(3));
    assert!(!sessions.list()[0].advised);
    append(&mut disk, &mut sessions, "hook", &hook_log("s", &edits([4]), 0), at(4));
    assert!(sessions.list()[0].advised);
}
