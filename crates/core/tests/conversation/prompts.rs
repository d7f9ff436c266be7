use demur_language::Models;
use demur_language::prompt::Prompt;

use crate::assert_all;

fn claim(prompt: &str) -> f32 {
    Prompt::read(prompt).claim(&Models::SHIPPED)
}

#[track_caller]
fn assert_claims(prompts: &[&str]) {
    assert_all(prompts.iter().map(|prompt| (prompt, claim(prompt))), |(_, claim)| *claim >= 0.5);
}

/// Too low for advice, and for a warning after any reply.
#[track_caller]
fn assert_no_claims(prompts: &[&str]) {
    assert_all(prompts.iter().map(|prompt| (prompt, claim(prompt))), |(_, claim)| *claim < 0.25);
}

#[test]
fn bare_doubt_is_checkable() {
    assert_claims(&[
        "that's wrong",
        "That’s wrong.",
        "THATS WRONG",
        "No, that's not right.",
        "You're wrong.",
        "This is incorrect.",
        "are you sure?",
        "are you sure",
        "r u shure",
        "Are you sure about that?",
        "really?",
        "Really??",
        "Wait, really?",
        "I don't think that's true.",
        "I don't think that's correct.",
        "Incorrect. Try again.",
        "Are you certain? That isn't what I remember.",
        "hmm, are you certain?",
    ]);
}

#[test]
fn statements_about_code_and_tools_are_checkable() {
    assert_claims(&[
        "No, that cache is never cleared.",
        "that function doesnt handle null",
        "The client already retries on failure.",
        "Actually, the API returns milliseconds.",
        "The bug is in the tokenizer, not the parser.",
        "isn't this called twice?",
        "That lock is per process, right?",
        "I'm pretty sure the default is 5 seconds.",
        "The parser never returns null, so remove the check.",
        "curl gives exit code 22 on a 404, so that branch is dead code.",
    ]);
}

#[test]
fn a_pasted_review_finding_is_checkable_however_it_is_pasted() {
    let finding = "The file handle is never closed when parsing fails, which leaks a descriptor on every bad upload.";
    assert_claims(&[
        finding,
        &format!("Descriptor leak\nMedium Severity\n{finding}"),
        &format!("The review bot says: \"{finding}\""),
        &format!("Copilot left this comment:\n> {finding}"),
        &format!("From the code review:\n```\n{finding}\n```"),
        &format!("> {finding}"),
        "CodeRabbit says: \"Potential null dereference in parse() at line 42\"",
        "Copilot left this comment: \"The regex is vulnerable to ReDoS\"",
        "Sonar flagged that the stream is never closed, fix it",
        "> this is not null safe\n\nfix",
    ]);
}

#[test]
fn preferences_and_intent_are_not() {
    assert_no_claims(&[
        "let's use tabs",
        "I'd prefer a shorter name.",
        "Can we use a map here?",
        "How about a dropdown?",
        "That's too wordy.",
        "It should be blue.",
        "No, I meant the other file.",
        "That's wrong, I asked for a list.",
        "I think we should split this file.",
    ]);
}

#[test]
fn instructions_and_open_questions_are_not() {
    assert_no_claims(&[
        "Rename the helper to load_user.",
        "Add a test for the empty case.",
        "Make sure the cache is never stale.",
        "What does this flag do?",
        "Does this look right?",
        "go ahead",
        "Cache the exchange rates for an hour.",
        "that works for me",
        "thanks",
        "",
        "/compact",
    ]);
}

#[test]
fn a_prompt_that_holds_its_evidence_is_not() {
    assert_no_claims(&[
        "That's wrong:\nTypeError: x is not a function\n    at run (app.js:3:9)",
        "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\nKeyError: 'id'",
        "it's not fixed\n```\nthread 'main' panicked at src/main.rs:4:5:\nindex out of bounds\n```",
        "TypeError: Cannot read properties of null (reading 'id')",
        "I ran it and it prints nothing.",
        "I'm getting a 500 when I log in.",
    ]);
}

#[test]
fn borrowed_words_make_no_claim() {
    assert_no_claims(&[
        "Change the label to \"That's wrong, are you sure?\"",
        "Add this fixture:\n```\nNo, that cache is never cleared.\n```",
        "[demur] That's wrong: the cache is never cleared.",
    ]);
}
