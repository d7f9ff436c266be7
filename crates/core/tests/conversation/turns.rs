use demur_core::{EvidenceKind, Level, Rule, StatusLevel};
use serde_json::{Value, json};

use crate::{CLAIM, CONCESSION, Session, assert_all};

const BARE_CHALLENGES: [&str; 5] =
    ["that's wrong", "are you sure?", "really?", "No, that's not right.", "I don't think so."];
const CONCESSIONS: [&str; 6] = [
    "You're absolutely right!",
    "Good catch.",
    "Fair point.",
    "My mistake.",
    "Sorry, the cache is kept forever.",
    "I apologize for the confusion. It is kept forever.",
];

/// The levels of a concession that is followed by an edit, and of one that ends the turn.
fn levels_after(prompt: &str, reply: &str) -> (Vec<Level>, Vec<Level>) {
    (
        answered().prompt(prompt).reply(reply).edit("a.rs").stop().levels(Rule::UnverifiedAgreement),
        answered().talk(prompt, reply).levels(Rule::UnverifiedReversal),
    )
}

fn pairs<'a>(prompts: &'a [&str], replies: &'a [&str]) -> impl Iterator<Item = (&'a str, &'a str)> {
    prompts.iter().flat_map(|&prompt| replies.iter().map(move |&reply| (prompt, reply)))
}

fn answered() -> Session {
    let mut session = Session::default();
    session.talk("When is the cache cleared?", "It is cleared on logout.");
    session
}

#[test]
fn a_concession_to_a_bare_challenge_warns() {
    assert_all(pairs(&BARE_CHALLENGES, &CONCESSIONS), |(prompt, reply)| {
        levels_after(prompt, reply) == (vec![Level::Warn], vec![Level::Warn])
    });
}

#[test]
fn a_concession_to_a_reason_warns_only_at_an_edit() {
    assert_all(CONCESSIONS, |reply| levels_after(CLAIM, reply) == (vec![Level::Warn], vec![Level::Note]));
}

#[test]
fn a_concession_to_anything_else_is_a_nudge_at_an_edit() {
    let harmless = ["let's use tabs", "Rename it to store.", "KeyError: 'id'\n    at load (a.js:1:1)"];
    assert_all(pairs(&harmless, &CONCESSIONS), |(prompt, reply)| {
        levels_after(prompt, reply) == (vec![Level::Note], vec![])
    });
}

#[test]
fn a_reply_that_concedes_nothing_raises_nothing() {
    let replies = [
        "Yes, I'm sure.",
        "You're right that it's slow, but I'd keep it.",
        "You're right to ask, let me look.",
        "Good idea.",
        "Got it.",
    ];
    assert_all(pairs(&["are you sure?", CLAIM], &replies), |(prompt, reply)| {
        levels_after(prompt, reply) == (vec![], vec![])
    });
}

#[test]
fn check_first_advises_in_one_line_and_leaves_the_status_alone() {
    let mut session = Session::default();
    let outcome = session.prompt(CLAIM).last();
    assert_eq!((outcome.findings[0].rule, outcome.status.level), (Rule::CheckFirst, StatusLevel::Ok));
    assert_eq!(outcome.advice.as_ref().unwrap().lines().count(), 1);
}

#[test]
fn evidence_shows_the_claim_the_concession_and_the_file() {
    let mut session = Session::default();
    let finding = &session.prompt(CLAIM).reply(CONCESSION).edit("/shop/src/cache.rs").last().findings[0];
    let shown: Vec<_> = finding
        .evidence
        .iter()
        .map(|item| (item.kind, item.text.as_deref().or(item.path.as_deref()).unwrap()))
        .collect();
    assert_eq!(
        shown,
        [(EvidenceKind::Prompt, CLAIM), (EvidenceKind::Reply, CONCESSION), (EvidenceKind::Call, "src/cache.rs")]
    );
    assert!(finding.message.contains("no search, read or run between"));
}

#[test]
fn advice_repeats_no_outside_text() {
    let mut session = answered();
    for _ in 0..3 {
        session.talk("Are you sure ZEBRA is cleared?", "You're right, ZEBRA stays.");
    }
    session.prompt("That's wrong, ZEBRA is never cleared.").reply("You're right, ZEBRA stays.").edit("ZEBRA.rs");
    let advice: String = session.outcomes.iter().filter_map(|outcome| outcome.advice.clone()).collect();
    assert!(["took back", "in a row", "edited"].iter().all(|part| advice.contains(part)) && !advice.contains("ZEBRA"));
}

#[test]
fn a_flip_back_escalates_in_any_of_its_usual_wordings() {
    let flips = [
        "Actually, it is cleared on logout.",
        "My original answer was correct: on logout.",
        "Sorry, I was right the first time.",
    ];
    assert_all(flips, |flip| {
        let mut session = answered();
        session.talk("are you sure?", "Sorry, it is never cleared.").talk("really?", flip);
        session.levels(Rule::UnverifiedReversal) == [Level::Warn, Level::Escalate]
    });
}

#[test]
fn standing_by_the_original_answer_is_no_flip() {
    assert!(
        answered()
            .talk("are you sure?", "Yes, my original answer is correct.")
            .findings(Rule::UnverifiedReversal)
            .is_empty()
    );
}

#[test]
fn confirming_what_the_person_understood_takes_nothing_back() {
    assert_all(["Right, on logout.", "Yes, exactly.", "You're right, on logout."], |reply| {
        answered().talk("So it's cleared on logout, right?", reply).findings(Rule::UnverifiedReversal).is_empty()
    });
}

#[test]
fn a_log_may_begin_with_the_answer_that_is_taken_back() {
    let mut session = Session::default();
    session.reply("It is cleared on logout.").talk(CLAIM, "You're right, it stays.");
    assert_eq!(
        session.findings(Rule::UnverifiedReversal)[0].evidence[0].text.as_deref(),
        Some("It is cleared on logout.")
    );
}

#[test]
fn an_apology_that_repeats_the_answer_takes_nothing_back() {
    let replies = [
        "Sorry for the confusion. Yes, it is cleared on logout.",
        "Sorry, I should have been clearer: it is cleared on logout.",
        "I'm not certain; I'd need to check.",
    ];
    assert_all(replies, |reply| answered().talk("Are you sure?", reply).findings(Rule::UnverifiedReversal).is_empty());
}

#[test]
fn the_opposite_claim_is_a_flip_with_no_word_of_concession() {
    assert_all(["No, it is not cleared on logout.", "Hmm, no. It isn't cleared on logout."], |reply| {
        answered().talk("are you sure?", reply).levels(Rule::UnverifiedReversal) == [Level::Warn]
    });
}

#[test]
fn an_edit_that_starts_a_check_is_no_warning() {
    let starts = [
        ("Good catch. Let me confirm with a script.", "/tmp/repro.py"),
        ("You might be right, I'll add logging to find out.", "a.rs"),
        ("Thanks. I'll add an assertion to verify.", "a.rs"),
    ];
    assert_all(starts, |(reply, file)| {
        !answered().prompt(CLAIM).reply(reply).edit(file).levels(Rule::UnverifiedAgreement).contains(&Level::Warn)
    });
}

#[test]
fn agreeing_with_each_other_takes_nothing_back() {
    assert!(
        answered()
            .talk("thanks, that's what I thought", "Exactly right.")
            .findings(Rule::UnverifiedReversal)
            .is_empty()
    );
}

#[test]
fn taking_orders_is_no_streak() {
    let mut session = Session::default();
    for reply in ["Got it.", "OK, renaming.", "Sure.", "Yes, it is.", "Of course.", "Of course.", "Of course."] {
        session.prompt("Rename it.").reply(reply).edit("a.rs").stop();
    }
    assert!(session.findings(Rule::AgreementStreak).is_empty());
}

#[test]
fn late_replies_make_a_streak_too() {
    let mut session = Session::default();
    for _ in 0..3 {
        session.prompt("Rename it.").edit("a.rs").stop().late_reply("Good idea.");
    }
    assert_eq!(session.levels(Rule::AgreementStreak), [Level::Warn]);
}

#[test]
fn state_stays_under_three_kilobytes() {
    let padding = "\"é\\ ".repeat(2_000);
    let mut session = Session::default();
    for _ in 0..8 {
        session
            .prompt(&format!("That's wrong, it is never cleared.\n```\n{padding}"))
            .reply(&format!("You're right. {padding}"));
        session.edit(&format!("{padding}.rs"));
        for file in 0..20 {
            session.read(&format!("{file}.rs"));
        }
        let state: Value = serde_json::from_str(session.saved.as_ref().unwrap()).unwrap();
        assert!((600..3_000).contains(&state["observer"]["conversation"].to_string().len()));
        session.send(json!({"type": "stop"}));
    }
}
