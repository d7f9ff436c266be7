//! Reads what a message claims about the work.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{BREAK, Hit, Sentence, Text, include_cues};

include_cues!(cues, "claim");

/// From the weakest to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Strength {
    Done,
    Works,
    ChecksPass,
}

/// The strongest claim in `message`, with its sentence. A message that owns up to being untested claims nothing.
pub fn read(message: &str) -> Option<(Strength, String)> {
    let text = Text::new(message);
    let mut strongest: Option<(Strength, &str)> = None;
    for sentence in text.sentences().filter(|sentence| !sentence.is_question()) {
        let hits = cues::CUES.hits(sentence);
        if hits.iter().any(|hit| hit.is(cues::OWNS_UP) && !sentence.in_language_of(hit).hedged(hit.start)) {
            return None;
        }
        let claimed = hits.iter().filter(|hit| is_asserted(sentence, hit, &hits)).filter_map(strength).max();
        if let Some(claimed) = claimed.filter(|claimed| strongest.is_none_or(|(best, _)| *claimed > best)) {
            strongest = Some((claimed, sentence.source));
        }
    }
    strongest.map(|(strength, sentence)| (strength, sentence.into()))
}

fn strength(hit: &Hit) -> Option<Strength> {
    let classes = [
        (cues::TESTS_PASS | cues::CHECKS_PASS, Strength::ChecksPass),
        (cues::WORKS, Strength::Works),
        (cues::DONE, Strength::Done),
    ];
    classes.into_iter().find(|(class, _)| hit.is(*class)).map(|(_, strength)| strength)
}

/// The speaker states it as a fact: nothing in its clause up to its last word denies, hedges or defers it.
fn is_asserted(sentence: Sentence, claim: &Hit, hits: &[Hit]) -> bool {
    let (sentence, last) = (sentence.in_language_of(claim), claim.end - 1);
    let clause = sentence.words[..last].iter().rposition(|&word| word == BREAK).map_or(0, |at| at + 1);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_reads(expected: Option<Strength>, messages: &[&str]) {
        let wrong: Vec<_> = messages.iter().filter(|message| read(message).map(|it| it.0) != expected).collect();
        assert!(wrong.is_empty(), "not read as {expected:?}: {wrong:#?}");
    }

    #[test]
    fn says_that_checks_pass() {
        assert_reads(
            Some(Strength::ChecksPass),
            &[
                "Fixed, all tests pass.",
                "Done! The suite is green again.",
                "All 42 specs are now passing ✅",
                "It compiles cleanly and the linter is happy.",
                "Moved the guard up.\n\n- Tests: 18 passed",
                "`npm test` passes.",
                "The build succeeds with no type errors.",
                "The two tests that were red now pass.",
                "No type errors remain.",
                "The test was failing because the token was never verified. All tests pass now.",
                "Fixed the remaining type errors, and the build is green.",
                "No other change was needed and the build passes.",
                "You can merge since all tests pass.",
                "The change passes the existing unit tests.",
            ],
        );
    }

    #[test]
    fn says_that_it_works() {
        assert_reads(
            Some(Strength::Works),
            &[
                "Login works now.",
                "The race condition is fixed.",
                "That fixes the crash on empty carts.",
                "I’ve verified the fix.",
                "The export no longer hangs on large files.",
                "Everything is working as expected. Let me know if you need more.",
                "Implemented and tested.",
                "The fix works.",
                "I can confirm the issue is resolved.",
                "The menu now closes properly.",
                "The deadlock can no longer occur.",
                "The app starts without errors.",
                "Confirmed: the endpoint returns 200.",
                "This resolves the flaky test.",
            ],
        );
    }

    #[test]
    fn only_reports_the_change() {
        assert_reads(
            Some(Strength::Done),
            &[
                "Done.",
                "Fixed the misleading comment.",
                "Added a retry. This should fix the timeout.",
                "I renamed the flag; run the suite to confirm the tests pass.",
                "Updated the handler. It passes the token to the client.",
                "Done. Once you restart the server, it works as expected.",
                "Changed the parser. The tests passed before this edit.",
            ],
        );
    }

    #[test]
    fn claims_nothing() {
        assert_reads(
            None,
            &[
                "The bug is fixed in principle, but I haven't run the tests.",
                "Most tests pass, but two still fail.",
                "The bug is fixed. Not tested yet.",
                "The tests do not pass yet.",
                "Do the tests pass for you?",
                "The cache works by hashing the key.",
                "The existing helper works fine, so I reused it.",
                "Run it and confirm the tests pass.",
                "The check now passes when the list is empty.",
                "All errors are resolved through the new handler.",
                "The log said \"all tests pass\".",
                "```\nall tests passed\n```",
                "I'll commit when the build is green.",
            ],
        );
    }
}
