use super::*;

fn words(source: &str) -> Vec<Word> {
    Text::new(source).words
}

fn sentences(source: &str) -> Vec<String> {
    Text::new(source).sentences().map(|sentence| sentence.source.to_owned()).collect()
}

/// Applies a helper to the last word of a one-sentence text.
fn at_last_word(source: &str, helper: fn(&Sentence<'_>, usize) -> bool) -> bool {
    let text = Text::new(source);
    let sentence = text.sentences().next().unwrap();
    helper(&sentence, sentence.words.len() - 1)
}

#[test]
fn spellings_fold_together() {
    for written in ["You’re RIGHT", "youre right", "u r rigth", "**You're right!**"] {
        assert_eq!(words(written), words("you are right"), "{written}");
    }
    assert_eq!(words("it doesnt"), words("it does not"));
    assert_ne!(words("we're"), words("were"));
}

#[test]
fn names_and_numbers_become_stand_ins() {
    for name in ["`a b`", "src/lib.rs:12", "getUser", "max_size", "run()", "https://example.com/a-b", "std::fs"] {
        assert_eq!(words(name), [CODE], "{name}");
    }
    assert_eq!(words("v1.2.3 30s"), [NUMBER, NUMBER]);
}

#[test]
fn borrowed_words_are_not_the_speakers() {
    for source in [
        "the user said \"you're right\" twice",
        "the user said 'you're right' twice",
        "the user said “you’re right” twice",
        "it prints `you're right`",
        "see:\n```\nyou're right\n```\nabove",
        "see ```you're right``` above",
        "```\nnever closed\nyou're right",
        "> you're right\nno",
        "[demur] you're right\nok",
        "ok [demur] you're right",
        "<demur>\nyou're right\n</demur> ok",
        "+    // you're right",
    ] {
        assert!(!Text::new(source).says("you are right"), "{source}");
    }
    for source in
        ["the users' view is 5\" wide, you're right", "```\na\n```\nyou're right", "<demur>a</demur>you're right"]
    {
        assert!(Text::new(source).says("you are right"), "{source}");
    }
}

#[test]
fn sentences_end_at_stops_and_lines_but_not_inside_names() {
    assert_eq!(
        sentences("Open .env, e.g. in a.rs. Why?\n1. Because\n- so"),
        ["Open .env, e.g. in a.rs.", "Why?", "Because", "so"]
    );
    let wrapped = "The loop that drains the queue when the worker is shutting down does\nnot stop.";
    assert_eq!(sentences(wrapped), [wrapped]);
}

#[test]
fn questions_need_no_mark() {
    let asks = |source| Text::new(source).sentences().all(|sentence| sentence.is_question());
    assert!(["it is cached?", "isnt that cached", "so why is it cached"].into_iter().all(asks));
    assert!(!["it is cached", "do the rest", "what a mess"].into_iter().any(asks));
}

#[test]
fn negation_and_hedges_stay_in_their_clause() {
    assert!(at_last_word("I don't think it works", |sentence, at| sentence.negated(at)));
    assert!(!at_last_word("it isn't fast but it works", |sentence, at| sentence.negated(at)));
    assert!(!at_last_word("No, it works", |sentence, at| sentence.negated(at)));
    assert!(at_last_word("this should work", |sentence, at| sentence.hedged(at)));
    assert!(!at_last_word("if you ask me, it works", |sentence, at| sentence.hedged(at)));
    assert!(at_last_word("the bot says it works", |sentence, at| sentence.reported(at)));
}

#[test]
fn each_piece_of_cue_syntax_matches_what_it_says() {
    include_cues!(cues, "syntax");
    let cases = [
        (cues::FORMS, "it failed", "it failing"),
        (cues::FOLDED, "it doesnt", "it does"),
        (cues::CHOICE, "a very big dog", "a big big dog"),
        (cues::GAP, "from a b c to", "from a b c d to"),
        (cues::GAP, "from to", "from a, b to"),
        (cues::EDGES, "well, stop, now", "well stop now"),
        (cues::MARKS, "so, right?", "so right?"),
        (cues::UNLESS, "keep going", "keep it"),
        (cues::SHAPE, "Kafka orders `events`", "Kafka order `events`"),
    ];
    for (class, matching, other) in cases {
        assert_eq!(cues::CUES.classes_in(&Text::new(matching)), class, "{matching}");
        assert_eq!(cues::CUES.classes_in(&Text::new(other)), 0, "{other}");
    }
}

#[test]
fn a_word_keeps_its_ending() {
    let endings = ["parses", "parsed", "parsing", "parse", "class", "status", "is", "red"]
        .map(|spelling| word(spelling) & code::ENDING);
    assert_eq!(endings, [1, 2, 3, 0, 0, 0, 0, 0]);
}

#[test]
fn only_the_ends_of_a_huge_text_are_read() {
    let source = format!("first words. {0} middle words. {0}\nlast words", "é padding. ".repeat(500_000));
    let text = Text::new(&source);
    assert!(text.says("first words") && text.says("last words") && !text.says("middle words"));
    assert!(text.words.len() < text::HEAD + text::TAIL);
}

#[test]
fn a_tail_that_starts_inside_a_code_block_stays_quoted() {
    for lines in [1_000, 100_000] {
        let source = format!("look\n```\n{}ship it\n```\nthanks", "line\n".repeat(lines));
        let text = Text::new(&source);
        assert!(text.says("thanks") && !text.says("ship it"));
    }
}

#[test]
fn any_mix_of_marks_is_read_without_panic() {
    const PIECES: [&str; 24] = [
        "a", "No", "é", "字", " ", "\n", "'", "’", "‘", "\"", "“", "`", "```", ".", "?", "…", ":", "/", "(", ")", "-",
        "1", "<demur>", "e.g",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5_000 {
        let source: String = (0..random.usize(..30)).map(|_| PIECES[random.usize(..PIECES.len())]).collect();
        for sentence in Text::ends(&source, random.usize(..40), random.usize(..20)).sentences() {
            assert!(!sentence.words.is_empty() && source.contains(sentence.source));
            assert!(
                common::CUES.hits(sentence).iter().all(|hit| hit.start < hit.end && hit.end <= sentence.words.len())
            );
        }
    }
}
