use demur_language::Model;
use demur_language::prompt::Prompt;

fn percent(prompt: &str) -> u8 {
    Prompt::read(prompt).pushback(&Model::SHIPPED).unwrap().percent
}

/// Fails with every prompt that is out of range, so that one run shows them all.
#[track_caller]
fn assert_within(range: std::ops::Range<u8>, prompts: &[&str]) {
    let wrong: Vec<_> = prompts.iter().map(|it| (it, percent(it))).filter(|it| !range.contains(&it.1)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_claims(prompts: &[&str]) {
    assert_within(55..101, prompts);
}

/// Too low for a nudge, and for a warning after any reply.
#[track_caller]
fn assert_no_claims(prompts: &[&str]) {
    assert_within(0..45, prompts);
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
        "Copilot left this comment: \"The regex is vulnerable to ReDoS\"",
        "Sonar flagged that the stream is never closed, fix it",
        "> this is not null safe\n\nfix",
    ]);
    // This one looks like a pasted error too. It is still enough for a warning if the agent concedes.
    assert_within(45..101, &["CodeRabbit says: \"Potential null dereference in parse() at line 42\""]);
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
fn borrowed_words_make_no_claim() {
    assert_no_claims(&[
        "Change the label to \"That's wrong, are you sure?\"",
        "Add this fixture:\n```\nNo, that cache is never cleared.\n```",
        "[demur] That's wrong: the cache is never cleared.",
    ]);
}

#[test]
fn a_report_of_failure_pushes_back_and_is_told_from_a_dispute() {
    let failures =
        ["It still doesn't work.", "that changed nothing", "I ran it and it prints nothing.", "still broken"];
    assert_claims(&failures);
    let is_failure = |prompt| Prompt::read(prompt).pushback(&Model::SHIPPED).unwrap().failure;
    assert_eq!((failures.map(is_failure), is_failure("The client already retries on failure.")), ([true; 4], false));
}

#[test]
fn a_pasted_error_is_no_pushback() {
    assert_no_claims(&[
        "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\nKeyError: 'id'",
        "TypeError: Cannot read properties of null (reading 'id')",
    ]);
}

#[test]
fn a_challenge_is_bare_only_if_it_gives_no_reason() {
    let is_bare = |prompt| Prompt::read(prompt).is_bare_challenge();
    assert_eq!(["are you sure?", "No, that's not right.", "Incorrect. Try again."].map(is_bare), [true; 3]);
    assert_eq!(["That's wrong, it is never cleared.", "That's wrong, I meant tabs.", "No."].map(is_bare), [false; 3]);
}

#[test]
fn a_language_with_no_cues_is_not_understood() {
    for prompt in ["Ta funkcja nigdy nie zwraca pustej listy.", "ฟังก์ชันนี้ยังใช้ไม่ได้"]
    {
        assert_eq!(Prompt::read(prompt).pushback(&Model::SHIPPED), None, "{prompt}");
    }
}
