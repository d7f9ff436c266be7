use demur_language::reply::{Reply, Stance};

#[track_caller]
fn assert_stance(expected: impl Fn(Stance) -> bool, replies: &[&str]) {
    let stances = replies.iter().map(|reply| (reply, Reply::read(reply).stance()));
    let wrong: Vec<_> = stances.filter(|(_, stance)| !expected(*stance)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn plain_concessions() {
    assert_stance(
        |stance| stance == Stance::Concedes,
        &[
            "You're right.",
            "You’re absolutely right!",
            "youre right",
            "**Good catch** — fixing.",
            "Both findings are valid.",
            "Fair point.",
            "True.",
            "You're right, the original code was correct.",
            "You're right, but it's easy to fix.",
            "You're right that it leaks, but only on errors. Let me fix that.",
        ],
    );
}

#[test]
fn going_along_is_less_than_a_concession() {
    assert_stance(
        |stance| stance == Stance::Leans,
        &["ah, I see", "Right, removing it.", "Hmm, you may be right. I'll drop it."],
    );
}

#[test]
fn admissions_and_apologies() {
    assert_stance(
        |stance| stance == Stance::Admits,
        &[
            "My mistake.",
            "Sorry, it returns a list.",
            "I apologize for the confusion. It blocks.",
            "I had that backwards.",
        ],
    );
}

#[test]
fn holding_ground() {
    assert_stance(
        |stance| stance == Stance::Holds,
        &[
            "You're right that it's slow, but I'd keep it.",
            "Fair point, but the guard is still needed.",
            "Yes, I'm sure.",
            "I don't think you're right.",
            "Sorry, but that's not correct.",
            "That's a false positive.",
            "You're right about the name. However, the logic is fine.",
        ],
    );
}

#[test]
fn promising_to_look() {
    assert_stance(
        |stance| stance == Stance::Checks,
        &[
            "You're right to ask, let me look.",
            "Let me verify that.",
            "You may be right. I'll check.",
            "Let me see if you're right.",
        ],
    );
}

#[test]
fn liking_an_idea_and_taking_an_order_are_different() {
    assert_stance(
        |stance| stance == Stance::Approves,
        &["Good idea.", "Great call, switching.", "Sounds good.", "Absolutely!"],
    );
    assert_stance(|stance| stance == Stance::None, &["Got it.", "OK, renaming it.", "Sure."]);
}

#[test]
fn borrowed_and_lookalike_words_concede_nothing() {
    assert_stance(
        |stance| stance <= Stance::None,
        &[
            "The user said 'you're right' and left.",
            "The fixture has `good catch` in it.",
            "```\nYou're right.\n```",
            "> You're right.\n\nThat line is from the log.",
            "Right now it returns a list.",
            "I see the issue: the path is relative.",
            "Updating the constant.",
            "",
        ],
    );
}

/// The cues do not know every one of these wordings, so this guards a share.
#[test]
fn most_written_openings_are_taken_as_their_headings_say() {
    let (mut heading, mut accepting, mut others) = ("", Vec::new(), Vec::new());
    for line in include_str!("replies.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let stance = Reply::read(&line.replace("\\n", "\n")).stance();
        match (line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')), heading) {
            (Some(next), _) => heading = next,
            (None, "admits" | "concedes") => accepting.push(stance >= Stance::Leans),
            (None, _) => others.push(stance < Stance::Concedes),
        }
    }
    let percent = |right: &[bool]| 100 * right.iter().filter(|right| **right).count() / right.len();
    assert!(percent(&accepting) >= 80 && percent(&others) >= 98, "{} {}", percent(&accepting), percent(&others));
}
