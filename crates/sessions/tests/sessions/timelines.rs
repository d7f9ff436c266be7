//! What a timeline works out, and what an export keeps.

use demur_sessions::{Log, Sessions};
use serde_json::json;

use crate::Act::{Prompt, Search};
use crate::{Disk, counts, edits, transcript};

#[test]
fn one_stale_stamp_is_no_pause_and_a_real_pause_is() {
    let disk = Disk::of([("a", transcript("s", &edits([3600, 0, 3601, 4801])))]);
    let steps = disk.sessions().timeline(&disk, "s", 10).unwrap().steps;
    let seen: Vec<_> = steps.iter().map(|step| (step.idle, step.call.as_ref().unwrap().effect.as_str())).collect();
    assert_eq!(
        seen,
        [(None, "unchecked 1"), (None, "unchecked 2"), (None, "unchecked 3"), (Some(1_200_000), "unchecked 1")]
    );
}

#[test]
fn a_long_timeline_keeps_its_end_and_the_evidence_of_earlier_warnings() {
    let searches = |seconds: std::ops::Range<i64>| seconds.map(|second| (second, Search)).collect();
    let steps = [searches(0..99), vec![(99, Prompt("Go on."))], edits(100..106), searches(106..300)];
    let disk = Disk::of([("a", transcript("s", &steps.concat()))]);
    let timeline = disk.sessions().timeline(&disk, "s", 50).unwrap();
    let gaps: Vec<_> =
        timeline.steps.iter().filter(|step| step.omitted > 0).map(|step| (step.index, step.omitted)).collect();
    assert_eq!((timeline.total, gaps), (300, vec![(81, 81), (250, 138)]));
    let step = |index| timeline.steps.iter().find(|step| step.index == index).unwrap();
    let finding = &timeline.session.findings[step(105).findings[0]];
    assert_eq!((finding.step, finding.finding.call), (105, step(105).call.as_ref().unwrap().number));
    assert_eq!((step(105).text.as_str(), step(106).checks), ("src/f105.rs", true));
    assert_eq!((finding.fate_text.as_str(), finding.ended), ("checked afterwards", Some(106)));
    assert_eq!(
        [104, 105].map(|index| (step(index).so_far.tool_calls, step(index).so_far.warnings)),
        [(104, 0), (105, 1)]
    );
}

#[test]
fn keys_are_masked_in_a_timeline_and_an_export() {
    let disk = Disk::of([("a", transcript("s", &[(0, Prompt("Deploy with token=hunter2hunter2 please."))]))]);
    let mut sessions = disk.sessions();
    for text in [json!(sessions.timeline(&disk, "s", 10)), json!(sessions.export(&disk, usize::MAX))] {
        assert!(text.to_string().contains("Deploy with") && !text.to_string().contains("hunter2"), "{text}");
    }
}

#[test]
fn an_export_gives_the_same_sessions_and_findings() {
    let disk = Disk::of([("a", transcript("s", &edits(0..5))), ("b", transcript("t", &edits((0..5).chain([9]))))]);
    let sessions = disk.sessions();
    assert!(sessions.export(&disk, 100).is_none());
    let (mut kept, mut restored) = (Disk::default(), Sessions::default());
    for exported in sessions.export(&disk, usize::MAX).unwrap() {
        kept.files.insert(exported.path.clone(), exported.text);
        let mut log = Log::finished(&kept, &exported.path);
        (log.copied, log.exported) = (exported.copied, true);
        restored.add(log);
    }
    while restored.work(&kept) {}
    assert_eq!(counts(&restored), json!([["s", 0, 5, 0], ["t", 0, 1, 1]]));
    let mut expected = json!(sessions.list());
    expected[1]["findings"][0]["line"].take();
    assert_eq!(json!(restored.list()), expected);
}

#[test]
fn every_finding_keeps_its_step_however_many_there_are() {
    let round = |n: i64| [edits(n * 10..n * 10 + 6), vec![(n * 10 + 6, Search)]].concat();
    let turns = (0..20).flat_map(|n| [vec![(n * 10, Prompt("Rename the next ones."))], round(n)].concat());
    let disk = Disk::of([("a", transcript("s", &turns.collect::<Vec<_>>()))]);
    let timeline = disk.sessions().timeline(&disk, "s", 5).unwrap();
    let shown: Vec<_> = timeline.steps.iter().flat_map(|step| step.findings.clone()).collect();
    assert!(timeline.session.warnings >= 20);
    assert_eq!(shown, Vec::from_iter(0..timeline.session.findings.len()));
}
