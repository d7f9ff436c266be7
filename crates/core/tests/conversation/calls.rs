//! The same claim and concession throughout: only the calls differ.

use demur_core::{Level, Rule};
use serde_json::json;

use crate::{CLAIM, CONCESSION, Session, assert_all};

const WARN: &[Level] = &[Level::Warn];
const NOTE: &[Level] = &[Level::Note];
const QUIET: &[Level] = &[];

fn conceded() -> Session {
    let mut session = Session::default();
    session.prompt(CLAIM).reply(CONCESSION);
    session
}

fn levels(session: &Session) -> Vec<Level> {
    session.levels(Rule::UnverifiedAgreement)
}

#[test]
fn what_counts_as_a_check_before_the_edit() {
    let before = [
        ("rg clear_cache", QUIET),
        ("cargo test", QUIET),
        ("cat src/store.rs", QUIET),
        ("cat src/cache.rs src/store.rs", QUIET),
        ("cat ./src/../src/cache.rs", NOTE),
        ("gh pr view 7 --comments", NOTE),
        ("git status", WARN),
        ("echo checking", WARN),
    ];
    assert_all(before, |(command, expected)| levels(conceded().run(command).edit("src/cache.rs")) == *expected);
}

#[test]
fn any_way_of_modifying_is_an_edit() {
    let patch = "*** Begin Patch\n*** Update File: src/cache.rs\n*** End Patch";
    assert_eq!(levels(conceded().tool("apply_patch", json!({"command": patch}))), WARN);
    assert_eq!(levels(conceded().run("sed -i s/a/b/ src/cache.rs")), WARN);
    assert_eq!(levels(conceded().edit("README.md")), NOTE);
    assert_eq!(levels(conceded().send(json!({"type": "tool", "name": "Edit", "ok": false}))), WARN);
}

#[test]
fn a_run_in_the_same_command_comes_after_its_edit() {
    let mut session = conceded();
    session.run("sed -i s/a/b/ src/cache.rs && cargo test");
    let id = &session.findings(Rule::UnverifiedAgreement)[0].id;
    assert!(session.last().resolved.iter().any(|resolved| resolved.id == *id && resolved.checked));
    assert_eq!(session.last().advice, None);
}

#[test]
fn a_turn_has_one_finding_however_many_edits() {
    assert_eq!(levels(conceded().edit("a.rs").reply(CONCESSION).edit("b.rs")), WARN);
}

#[test]
fn a_check_counts_from_the_prompt_on() {
    assert_eq!(levels(Session::default().run("rg cache").prompt(CLAIM).reply(CONCESSION).edit("a.rs")), WARN);
    assert_eq!(levels(Session::default().prompt(CLAIM).run("rg cache").reply(CONCESSION).edit("a.rs")), QUIET);
}

#[test]
fn a_concession_after_the_edit_needs_another_edit() {
    let mut session = Session::default();
    assert_eq!(levels(session.prompt(CLAIM).edit("a.rs").reply(CONCESSION)), QUIET);
    assert_eq!(levels(session.edit("b.rs")), WARN);
}

#[test]
fn a_fetched_review_comment_stands_in_for_the_claim() {
    let mut session = Session::default();
    session.prompt("Address the review comments.").run("gh api repos/o/r/pulls/7/comments").reply(CONCESSION);
    assert_eq!(levels(session.edit("a.rs")), NOTE);
}

#[test]
fn a_concession_before_the_review_is_fetched_does_not_accept_it() {
    let mut session = Session::default();
    session.prompt("Let's go through the review.").reply("Agreed.").run("gh pr view 7 --comments");
    assert_eq!(levels(session.edit("a.rs")), QUIET);
}

#[test]
fn subagents_and_calls_after_the_stop_raise_nothing() {
    assert_eq!(levels(conceded().send(json!({"type": "tool", "name": "Edit", "agent": "a1"}))), QUIET);
    assert_eq!(levels(conceded().stop().edit("a.rs")), QUIET);
}

#[test]
fn reading_the_edited_file_again_checks_nothing() {
    let mut session = conceded();
    let id = session.edit("a.rs").last().findings[0].id.clone();
    assert!(session.read("a.rs").last().resolved.iter().all(|resolved| resolved.id != id));
    assert!(session.read("b.rs").last().resolved.iter().any(|resolved| resolved.id == id && resolved.checked));
}

#[test]
fn a_late_reply_is_judged_at_the_first_edit() {
    let mut session = Session::default();
    session.prompt(CLAIM).edit("a.rs").edit("b.rs").late_reply(CONCESSION);
    let finding = &session.last().findings[0];
    assert_eq!((finding.level, finding.call, finding.evidence[2].path.as_deref()), (Level::Warn, 1, Some("a.rs")));

    assert_eq!(levels(Session::default().prompt(CLAIM).edit("a.rs").stop().late_reply(CONCESSION)), WARN);
    assert_eq!(levels(Session::default().prompt(CLAIM).run("rg a").edit("a.rs").late_reply(CONCESSION)), QUIET);
}

#[test]
fn a_late_reply_after_the_check_is_recorded_but_not_advised() {
    let mut session = Session::default();
    let outcome = session.prompt(CLAIM).edit("a.rs").run("cargo test").late_reply(CONCESSION).last();
    assert_eq!(outcome.findings[0].id, outcome.resolved[0].id);
    assert!(outcome.resolved[0].checked && outcome.advice.is_none());
}
