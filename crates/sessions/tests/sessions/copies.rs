//! History that two logs share counts once, and logs that share nothing stay apart.

use serde_json::json;

use crate::{Disk, counts, edits, transcript};

#[test]
fn a_forks_history_is_judged_but_not_counted() {
    let disk = Disk::of([("a", transcript("s", &edits(0..5))), ("b", transcript("t", &edits((0..5).chain([9]))))]);
    let sessions = disk.sessions();
    assert_eq!(counts(&sessions), json!([["s", 0, 5, 0], ["t", 0, 1, 1]]));
    assert_eq!(sessions.list()[1].findings[0].finding.call, 6);
}

#[test]
fn a_fork_whose_original_is_absent_has_all_its_history() {
    assert_eq!(counts(&Disk::of([("b", transcript("t", &edits(0..6)))]).sessions()), json!([["t", 0, 6, 1]]));
}

#[test]
fn a_fork_of_a_fork_counts_only_its_own() {
    let log = |session, end| transcript(session, &edits(0..end));
    let disk = Disk::of([("a", log("u", 5)), ("b", log("t", 3)), ("c", log("s", 2))]);
    assert_eq!(counts(&disk.sessions()), json!([["u", 0, 2, 0], ["t", 0, 1, 0], ["s", 0, 2, 0]]));
}

#[test]
fn each_of_400_forks_is_read_a_fixed_number_of_times() {
    let mut disk = Disk::of([("original", transcript("s", &edits(0..4)))]);
    for fork in 0..400 {
        disk.files.insert(format!("fork-{fork}"), transcript(&format!("t{fork}"), &edits((0..4).chain([10 + fork]))));
    }
    assert_eq!(disk.sessions().list().iter().map(|session| session.tool_calls).sum::<usize>(), 404);
    assert!(disk.bytes_read.get() <= 4 * disk.files.values().map(String::len).sum::<usize>());
}

#[test]
fn logs_with_no_session_id_stay_apart_under_keys_of_their_own() {
    let log = || "{\"type\":\"tool\",\"name\":\"Grep\"}\n".to_owned();
    let disk = Disk::of([("a", log()), ("b", log().repeat(2)), ("c", log().repeat(3))]);
    let mut sessions = disk.sessions();
    let keys: Vec<_> = sessions.list().iter().map(|session| session.key.clone()).collect();
    let steps: Vec<_> = keys.iter().map(|key| sessions.timeline(&disk, key, 10).unwrap().total).collect();
    assert_eq!(steps, [1, 2, 3]);
}
