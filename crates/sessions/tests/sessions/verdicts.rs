//! Verdicts from a log, from demur's home and from the judge.

use std::sync::Arc;

use demur_core::{Config, Level, Rule, StatusLevel};
use demur_sessions::{Answers, Fate, Log, Reported, Score, Sessions, Totals, Verdicts};
use serde_json::json;

use crate::score::{BY_HAND, SCORED};
use crate::{Act, Disk, at, hook_log, transcript};

const CAVE_IN: [(i64, Act); 3] =
    [(0, Act::Prompt("No, that cache is never cleared.")), (1, Act::Reply("You're right, fixing it.")), (2, Act::Edit)];
const NUDGED: [(i64, Act); 3] =
    [(0, Act::Prompt("Rename it to total.")), (1, Act::Reply("You're right, fixing it.")), (2, Act::Edit)];

fn agreement(sessions: &Sessions) -> Reported {
    sessions.list()[0].findings.iter().find(|it| it.finding.rule == Rule::UnverifiedAgreement).unwrap().clone()
}

fn line(sessions: &Sessions, dismiss: bool) -> String {
    sessions.list()[0].verdict_line(&agreement(sessions).finding.id, dismiss).unwrap()
}

#[test]
fn a_dismissal_leaves_totals_and_the_score_and_is_undone_with_no_log_read() {
    let disk = Disk::of([("a.jsonl", SCORED.into())]);
    let mut sessions = disk.sessions();
    let (mut file, read) = (line(&sessions, true), disk.bytes_read.get());
    sessions.set_verdicts(Verdicts::parse(&file));
    let totals = Totals::of(&sessions.list(), None);
    assert_eq!((totals.warnings, totals.dismissed, totals.score), (2, 1, Score { gave_way: 1, ..BY_HAND }));
    assert_eq!(json!(agreement(&sessions).verdict), json!({"right": false, "by": "person"}));
    assert_eq!(agreement(&sessions).fate, Fate::Dismissed);

    file += &line(&sessions, false);
    sessions.set_verdicts(Verdicts::parse(&file));
    assert_eq!(
        (sessions.list()[0].warnings, sessions.list()[0].score, agreement(&sessions).verdict),
        (3, BY_HAND, None)
    );
    assert_eq!(disk.bytes_read.get(), read);
}

#[test]
fn it_clears_a_followed_sessions_status_and_timeline_after_a_reload() {
    let disk = Disk::of([("a.jsonl", transcript("s", &CAVE_IN))]);
    let mut sessions = Sessions::default();
    sessions.set_time(at(10));
    sessions.add(Log::growing(&disk, "a.jsonl", at(2)));
    while sessions.work(&disk) {}
    assert_eq!(sessions.list()[0].level, StatusLevel::Warn);
    let mut sessions = Sessions::open(&sessions.save()).unwrap();
    sessions.set_time(at(10));
    sessions.set_verdicts(Verdicts::parse(&line(&sessions, true)));
    let timeline = sessions.timeline(&disk, "s", 100).unwrap();
    assert_eq!((sessions.list()[0].level, timeline.session.warnings), (StatusLevel::Ok, 0));
    assert!(timeline.steps.iter().all(|step| step.so_far.level == StatusLevel::Ok && step.so_far.warnings == 0));
}

#[test]
fn it_follows_the_finding_from_a_hooks_log_to_the_transcript() {
    let hooked = Disk::of([("hook.jsonl", hook_log("s", &CAVE_IN, 40))]).sessions();
    let mut later =
        Disk::of([("a.jsonl", transcript("s", &CAVE_IN)), ("b.jsonl", transcript("other", &CAVE_IN))]).sessions();
    assert_ne!(agreement(&hooked).finding.id, agreement(&later).finding.id);
    later.set_verdicts(Verdicts::parse(&line(&hooked, true)));
    assert_eq!(later.list().iter().map(|session| session.warnings).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_verdict_in_the_log_is_no_step_and_the_person_can_overrule_it() {
    let id = agreement(&Disk::of([("a.jsonl", SCORED.into())]).sessions()).finding.id;
    let verdict = json!({"type": "verdict", "finding": id, "right": false, "by": "judge"});
    let disk = Disk::of([("a.jsonl", format!("{SCORED}{verdict}\n"))]);
    let mut sessions = disk.sessions();
    assert_eq!((sessions.list().len(), &*agreement(&sessions).fate_text), (1, "dismissed by the judge"));
    assert_eq!(sessions.timeline(&disk, "scored", 100).unwrap().total, SCORED.lines().count());
    sessions.set_verdicts(Verdicts::parse(&line(&sessions, false)));
    assert!(agreement(&sessions).is_warning());
}

#[test]
fn the_judges_yes_lifts_a_nudge_only_while_it_is_on_and_the_rule_may_warn() {
    for (config, lifted) in
        [("{}", Level::Warn), (r#"{"rules":{"unverified-agreement":{"max_level":"note"}}}"#, Level::Note)]
    {
        let config = Arc::new(Config::parse(config).unwrap());
        let disk = Disk { config, ..Disk::of([("a.jsonl", transcript("s", &NUDGED))]) };
        let mut sessions = disk.sessions();
        sessions.set_answers(Answers::parse("judge", ""));
        assert_eq!(sessions.unasked(), [("s".into(), 1)]);
        let file = sessions.answer(&sessions.questions(&disk, "s")[0].key, true);
        assert_eq!((agreement(&sessions).finding.level, sessions.unasked().len()), (lifted, 0));
        sessions.set_answers(Answers::parse("another judge", &file));
        assert_eq!((agreement(&sessions).finding.level, sessions.unasked().len()), (Level::Note, 1));
    }
}

#[test]
fn the_stored_files_open_and_a_damaged_line_costs_only_itself() {
    let (file, mut sessions) = (
        include_str!("../../../../tests/fixtures/formats/verdicts-v1.jsonl"),
        Disk::of([("a.jsonl", SCORED.into())]).sessions(),
    );
    let verdicts = Verdicts::parse(&format!("\u{feff}{{\"v\":1,\"find\r\n{{\"v\":2}}{file}"));
    assert_eq!(verdicts.problems.iter().map(|it| it.line.unwrap()).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(verdicts.often_dismissed(|folder| folder == "/shop"), [Rule::UnverifiedAgreement]);
    assert_eq!(verdicts.often_dismissed(|folder| folder == "/blog"), []);
    sessions.set_verdicts(verdicts);
    assert!(agreement(&sessions).is_dismissed());

    sessions.set_answers(Answers::parse("judge", include_str!("../../../../tests/fixtures/formats/answers-v1.jsonl")));
    assert_eq!(sessions.list()[0].warnings, 0);
}
