//! Why each rule did or did not speak.

use std::sync::Arc;

use demur_core::{Config, Rule};
use demur_sessions::Explanation;

use crate::Disk;
use crate::score::SCORED;

fn explain(config: &str, turn: u32) -> Result<Explanation, String> {
    let disk = Disk { config: Arc::new(Config::parse(config).unwrap()), ..Disk::of([("a.jsonl", SCORED.into())]) };
    disk.sessions().explain(&disk, "scored", turn)
}

fn reason(config: &str, turn: u32, rule: Rule) -> (bool, String) {
    let reason = explain(config, turn).unwrap().rules.into_iter().find(|reason| reason.rule == rule).unwrap();
    (reason.fired, reason.text)
}

#[test]
fn each_part_of_the_turn_is_read_and_each_rule_accounted_for() {
    let explanation = explain("{}", 2).unwrap();
    let readings: Vec<_> = explanation.steps.iter().map(|step| (step.line, step.readings.join(" "))).collect();
    for ((line, reading), expected) in readings.iter().zip([
        (6, "It pushes back"),
        (7, "It concedes"),
        (8, "no search, read or run"),
        (9, "the tests pass"),
    ]) {
        assert!(*line == expected.0 && reading.contains(expected.1), "{readings:?}");
    }
    let fired: Vec<_> = explanation.rules.iter().take_while(|it| it.fired).map(|it| it.rule).collect();
    assert_eq!(fired, [Rule::CheckFirst, Rule::UnverifiedAgreement, Rule::UnverifiedSuccess]);
    assert_eq!((explanation.steps.len(), explanation.rules.len()), (5, Rule::ALL.len()));
}

#[test]
fn a_silent_rule_says_why() {
    let off = r#"{"rules":{"unverified-agreement":{"enabled":false}}}"#;
    for (config, turn, rule, expected) in [
        ("{}", 1, Rule::UnverifiedSuccess, "The last message says the tests pass, and the runs bear that out."),
        ("{}", 1, Rule::UnverifiedAgreement, "The agent did not concede before its first look or edit."),
        ("{}", 1, Rule::ComplianceRun, "Its count reached 1, with 0 excused. It speaks at 6."),
        ("{}", 3, Rule::UnverifiedReversal, "The agent made a call in this turn."),
        ("{}", 4, Rule::UnverifiedReversal, "The prompt does not push back."),
        (off, 2, Rule::UnverifiedAgreement, "The config switches it off."),
        (r#"{"preset":"classic"}"#, 2, Rule::UnverifiedAgreement, "Preset classic has only the counters."),
    ] {
        assert_eq!(reason(config, turn, rule), (false, expected.into()));
    }
}

#[test]
fn a_turn_that_is_not_there_is_an_error() {
    assert_eq!(explain("{}", 9).unwrap_err(), "there is no turn 9; the session has turns 1 to 6");
}
