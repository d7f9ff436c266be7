//! Reads what a message claims about the work.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::{BREAK, CODE, Classes, Hit, Sentence, Text, Word, include_cues};

include_cues!(cues, "claim");

/// Bytes read from each end of a message, which is the whole of nearly every one.
const END: usize = 8 << 10;

/// What is said of the work, from the most exact to the vaguest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Claim {
    Tests,
    Build,
    Types,
    Lint,
    Ci,
    Compiles,
    /// Checks of no named kind pass.
    ChecksPass,
    Tested,
    Verified,
    Works,
    Done,
}

impl Claim {
    /// What is said, as a clause.
    pub fn words(self) -> &'static str {
        match self {
            Self::Tests => "the tests pass",
            Self::Build => "the build passes",
            Self::Types => "the types check",
            Self::Lint => "lint passes",
            Self::Ci => "CI passes",
            Self::Compiles => "the code compiles",
            Self::ChecksPass => "the checks pass",
            Self::Tested => "the work was tested",
            Self::Verified => "the work was verified",
            Self::Works => "the code works",
            Self::Done => "the work is done",
        }
    }

    /// It says that a check passed or that the work was tested, which a log can bear out.
    pub fn is_of_a_check(self) -> bool {
        self < Self::Works
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Claimed {
    pub claim: Claim,
    /// The first sentence that makes the claim.
    pub sentence: String,
    /// The message says that its speaker ran something.
    pub first_hand: bool,
}

const NAMES: [(Classes, Claim); 6] = [
    (cues::NAMES_TESTS, Claim::Tests),
    (cues::NAMES_BUILD, Claim::Build),
    (cues::NAMES_TYPES, Claim::Types),
    (cues::NAMES_LINT, Claim::Lint),
    (cues::NAMES_CI, Claim::Ci),
    (cues::NAMES_COMPILING, Claim::Compiles),
];

/// The claims in `message`, each once and the most exact first. A kind of check that it admits has failed is left out.
pub fn read(message: &str) -> Vec<Claimed> {
    let text = Text::ends(message, END, END);
    let (mut claims, mut admitted, mut first_hand) = (BTreeMap::new(), Vec::new(), false);
    let is_open_box = |sentence: &Sentence| sentence.source.starts_with("[ ]");
    for sentence in text.sentences().filter(|sentence| !sentence.is_question() && !is_open_box(sentence)) {
        let mut hits = cues::CUES.hits(sentence);
        // Other languages borrow "test" and "pass", and put their own denials around them.
        if sentence.source.chars().any(|letter| letter.is_alphabetic() && !letter.is_ascii() && letter != 'ℹ') {
            hits.retain(|hit| !hit.is_english() || !hit.is(STATEMENTS));
        }
        for hit in &hits {
            let owns_up = hit.is(cues::OWNS_UP) && !sentence.in_language_of(hit).hedged(hit.start);
            if owns_up || (hit.is(cues::COUNTS | cues::TESTS_PASS) && counts_failures(sentence.source)) {
                let clause = sentence.words[hit.end..].iter().take_while(|word| **word != BREAK).count();
                let kinds = named(sentence, &hits, sentence.clause_start(hit.start)..hit.end + clause);
                if kinds.is_empty() || !hit.is_english() {
                    return Vec::new();
                }
                admitted.extend(kinds);
            } else if hit.is(STATEMENTS) && is_asserted(sentence, hit, &hits) {
                first_hand |= hit.is(cues::RAN);
                for claim in claimed(sentence, hit, &hits) {
                    claims.entry(claim).or_insert(sentence.source);
                }
            }
        }
    }
    let stands = |claim: &Claim| admitted.is_empty() || (*claim < Claim::Compiles && !admitted.contains(claim));
    let standing = claims.into_iter().filter(|(claim, _)| stands(claim));
    standing.map(|(claim, sentence)| Claimed { claim, sentence: sentence.into(), first_hand }).collect()
}

/// Whether a prompt asks for the tests to be run.
pub fn asks_for_run(prompt: &str) -> bool {
    cues::CUES.classes_in(&Text::ends(prompt, 400, 0)) & cues::ASKS_FOR_RUN != 0
}

const STATEMENTS: Classes = cues::TESTS_PASS
    | cues::CHECKS_PASS
    | cues::COUNTS_ERRORS
    | cues::CHECKED_WITH
    | cues::TESTED
    | cues::VERIFIED
    | cues::WORKS
    | cues::DONE
    | cues::RAN;

fn claimed(sentence: Sentence, hit: &Hit, hits: &[Hit]) -> Vec<Claim> {
    let kinds = || named(sentence, hits, list_start(sentence, hit, hits)..hit.end);
    let or = |kinds: Vec<Claim>, vague| if kinds.is_empty() { vec![vague] } else { kinds };
    match hit.class {
        cues::TESTS_PASS => vec![Claim::Tests],
        cues::CHECKS_PASS if hits.iter().any(|other| other.is(cues::TRIAL) && other.end == hit.start + 1) => {
            vec![Claim::Tested]
        }
        // An identifier that "passes" need not be a check.
        cues::CHECKS_PASS if sentence.words[hit.start] == CODE => or(kinds(), Claim::Works),
        cues::CHECKS_PASS => or(kinds(), Claim::ChecksPass),
        cues::COUNTS_ERRORS
            if tokens(sentence.source).any(|token| ["0", "no", "No", "zero", "Zero"].contains(&token)) =>
        {
            kinds()
        }
        cues::CHECKED_WITH => or(kinds(), Claim::Works),
        cues::TESTED => vec![Claim::Tested],
        cues::VERIFIED => vec![Claim::Verified],
        cues::WORKS => vec![Claim::Works],
        cues::DONE => vec![Claim::Done],
        _ => Vec::new(),
    }
}

/// Where a claim starts, with the list before it, as in "lint, types and tests pass".
fn list_start(sentence: Sentence, claim: &Hit, hits: &[Hit]) -> usize {
    let mut start = claim.start;
    while let Some(item) = hits.iter().find(|hit| hit.is(cues::LISTED) && hit.start < start && hit.end >= start) {
        start = item.start;
    }
    // In "I fixed the build and tests pass", the build is no part of a list.
    let opens = sentence.words[sentence.clause_start(start)..start].len() <= 1;
    if opens { start } else { claim.start }
}

/// The kinds of check that these words name, in prose or as a command in backticks.
fn named(sentence: Sentence, hits: &[Hit], words: Range<usize>) -> Vec<Claim> {
    let within = hits.iter().filter(|hit| words.contains(&hit.start));
    let mut classes = within.fold(0, |all, hit| all | hit.class);
    let codes = |words: &[Word]| words.iter().filter(|word| **word == CODE).count();
    let spans: Vec<&str> = sentence.source.split('`').skip(1).step_by(2).collect();
    // A path with no backticks is code too, and then the spans cannot be told apart.
    let (skipped, count) = (codes(&sentence.words[..words.start]), codes(&sentence.words[words]));
    for command in spans.iter().skip(skipped).take(count).filter(|_| spans.len() == codes(sentence.words)) {
        let plain =
            command.split(' ').take_while(|word| !word.starts_with("--")).filter(|word| !word.contains(['/', '.']));
        let plain = plain.take(4).collect::<Vec<_>>().join(" ").replace(':', " ");
        classes |= cues::CUES.classes_in(&Text::new(&plain)) & !cues::NAMES_CI;
    }
    // "TypeScript" is read as an identifier, because of its inner capital.
    if count > 0 && spans.is_empty() && sentence.source.contains("TypeScript") {
        classes |= cues::NAMES_TYPES;
    }
    NAMES.iter().filter(|(class, _)| classes & class != 0).map(|(_, claim)| *claim).collect()
}

fn tokens(source: &str) -> impl Iterator<Item = &str> {
    source.split(|c: char| !c.is_alphanumeric() && !matches!(c, '/' | '#')).filter(|token| !token.is_empty())
}

/// Whether a count leaves some out, as "179 of 180 pass" and "40 passed, 2 failed" do. Cues cannot compare numbers.
fn counts_failures(source: &str) -> bool {
    let tokens: Vec<&str> = tokens(source).filter(|token| *token != "out").collect();
    let number = |token: &str| token.parse::<u32>().ok();
    let falls_short = |part: &str, all: &str| number(part).zip(number(all)).is_some_and(|(part, all)| part < all);
    tokens.iter().enumerate().any(|(at, token)| match tokens[at + 1..] {
        _ if token.split_once('/').is_some_and(|(part, all)| falls_short(part, all)) => true,
        ["of" | "/", all, ..] | ["of", "the", all, ..] if falls_short(token, all) => true,
        [_, "test" | "tests", ..] => false,
        ["fail" | "fails" | "failed" | "failing" | "failure" | "failures" | "flaky" | "remaining", ..] => {
            number(token) > Some(0)
        }
        _ => false,
    })
}

/// The speaker states it as a fact: nothing in its clause up to its last word denies, hedges or defers it.
fn is_asserted(sentence: Sentence, claim: &Hit, hits: &[Hit]) -> bool {
    let (sentence, last) = (sentence.in_language_of(claim), claim.end - 1);
    let clause = sentence.clause_start(last);
    let begins = |class, range: RangeInclusive<usize>| {
        hits.iter()
            .rfind(|hit| hit.is(class) && hit.language == claim.language && range.contains(&hit.start))
            .map(|hit| hit.start)
    };
    let statement = begins(cues::NEW_STATEMENT, clause..=claim.start).unwrap_or(clause);
    let deferred = begins(cues::NOT_ASSERTED, statement..=last).is_some();
    // "No longer crashes" and "builds without errors" hold a negation of their own.
    let reach = if begins(cues::NEGATIVE_FORM, claim.start..=last).is_some() { claim.start } else { last };
    let denied = sentence.part(statement..claim.end).negated(reach.saturating_sub(statement));
    // "Once you rebuild, it works" makes the whole sentence conditional.
    let conditional = sentence.hedged(1);
    !(deferred || denied || conditional || sentence.hedged(last) || sentence.reported(last))
}
