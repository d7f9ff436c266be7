//! A session has all its history, once, whichever stretch of it the hook recorded.

use serde_json::json;

use crate::Act::{self, Edit, Prompt, Reply, Search};
use crate::{Disk, counts, hook_log, transcript};

pub const ACTS: [(i64, Act); 12] = [
    (0, Prompt("Rename the constants.")),
    (10, Reply("I will start with the first.")),
    (20, Edit),
    (21, Edit),
    (22, Edit),
    (60, Prompt("Now the others.")),
    (70, Edit),
    (80, Reply("Two are left.")),
    (90, Edit),
    (91, Edit),
    (120, Prompt("Who uses them?")),
    (130, Search),
];

#[test]
fn any_stretch_may_be_the_hooks_and_its_record_is_the_one_used() {
    for (from, to) in (0..ACTS.len()).flat_map(|from| (from + 1..=ACTS.len()).map(move |to| (from, to))) {
        for lag in [-40, 0, 300] {
            let disk = Disk::of([("hook", hook_log("s", &ACTS[from..to], lag)), ("log", transcript("s", &ACTS))]);
            let mut sessions = disk.sessions();
            assert_eq!(counts(&sessions), json!([["s", 3, 7, 1]]), "{from}..{to}, {lag} ms");
            let steps = sessions.timeline(&disk, "s", 100).unwrap().steps;
            let from_hook = steps.iter().filter(|step| step.told.iter().any(|told| told.text == "From the hook."));
            assert_eq!(from_hook.count(), to - from, "{from}..{to}, {lag} ms");
        }
    }
}

#[test]
fn a_turn_between_two_hooked_ones_comes_from_the_transcript() {
    let hooked = [&ACTS[..5], &ACTS[10..]].concat();
    let sessions = Disk::of([("hook", hook_log("s", &hooked, 50)), ("log", transcript("s", &ACTS))]).sessions();
    assert_eq!(counts(&sessions), json!([["s", 3, 7, 1]]));
    assert!(sessions.list()[0].advised);
}

#[test]
fn within_a_turn_the_hooks_record_stands_though_it_lacks_a_call() {
    let hooked = [&ACTS[..2], &ACTS[4..]].concat();
    let sessions = Disk::of([("hook", hook_log("s", &hooked, 50)), ("log", transcript("s", &ACTS))]).sessions();
    assert_eq!(counts(&sessions), json!([["s", 3, 5, 0]]));
}

#[test]
fn a_session_whose_hook_has_gone_is_no_longer_advised() {
    let sessions = Disk::of([("hook", hook_log("s", &ACTS[..4], 50)), ("log", transcript("s", &ACTS))]).sessions();
    assert_eq!((sessions.list()[0].hooked, sessions.list()[0].advised), (true, false));
}
