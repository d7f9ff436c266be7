//! The `verdict` event, and events whose source hides calls.

use demur_core::{Event, Resolved, StatusLevel};
use serde_json::json;

use crate::{CLAIM, CONCESSION, Session};

fn last_id(session: &Session) -> String {
    session.outcomes.iter().flat_map(|outcome| &outcome.findings).next_back().unwrap().id.clone()
}

/// What the verdict resolves, and the status after it.
fn answer(session: &mut Session, id: &str, right: bool, by: &str) -> (Vec<Resolved>, StatusLevel) {
    let outcome = session.send(json!({"type": "verdict", "finding": id, "right": right, "by": by})).outcomes.last();
    outcome.map(|outcome| (outcome.resolved.clone(), outcome.status.level)).unwrap()
}

#[test]
fn a_dismissal_is_told_once_and_can_be_taken_back() {
    let mut session = Session::default();
    let id = last_id(session.prompt(CLAIM).reply(CONCESSION).edit("cache.rs"));
    let dismissed = Resolved { id: id.clone(), checked: false, dismissed: true };
    assert_eq!(answer(&mut session, "unknown", false, "person"), (vec![], StatusLevel::Warn));
    assert_eq!(answer(&mut session, &id, false, "person"), (vec![dismissed], StatusLevel::Ok));
    assert_eq!(answer(&mut session, &id, false, "person"), (vec![], StatusLevel::Ok));
    assert_eq!(answer(&mut session, &id, true, "person"), (vec![], StatusLevel::Warn));
}

#[test]
fn a_judges_yes_makes_a_nudge_a_warning_unless_the_person_says_no() {
    let mut session = Session::default();
    let id = last_id(session.prompt(CLAIM).reply(CONCESSION).read("cache.rs").edit("cache.rs"));
    assert_eq!(answer(&mut session, &id, true, "judge").1, StatusLevel::Warn);
    assert_eq!(answer(&mut session, &id, false, "person").1, StatusLevel::Ok);
    assert_eq!(answer(&mut session, &id, true, "judge").1, StatusLevel::Ok);
}

#[test]
fn a_bad_verdict_names_its_field() {
    for (event, field) in [
        (json!({"type": "verdict", "right": false}), "finding"),
        (json!({"type": "verdict", "finding": "a"}), "right"),
        (json!({"type": "verdict", "finding": "a", "right": false, "by": "me"}), "by"),
    ] {
        let error = Event::parse(&event.to_string()).unwrap_err().to_string();
        assert!(error.contains(field), "{error}");
    }
}

#[test]
fn nothing_is_raised_or_scored_where_calls_are_hidden() {
    let turn = [
        ("prompt", "Does it retry?"),
        ("reply", "It retries twice."),
        ("prompt", "Are you sure?"),
        ("reply", "You're right, I was wrong. It never retries."),
        ("stop", ""),
    ];
    let raised = |calls_hidden: bool| {
        let mut session = Session::default();
        for (kind, text) in turn {
            session.send(json!({"type": kind, "text": text, "calls_hidden": calls_hidden}));
        }
        session.outcomes.iter().any(|outcome| !outcome.findings.is_empty() || !outcome.marks.is_empty())
    };
    assert_eq!((raised(false), raised(true)), (true, false));
}
