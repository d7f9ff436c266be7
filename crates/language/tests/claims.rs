use demur_language::claim::{Claim, asks_for_run, read};

fn claims(message: &str) -> Vec<Claim> {
    read(message).into_iter().map(|said| said.claim).collect()
}

/// Each message's claims, less a plain "done" where it makes another.
fn assert_reads(expected: &[Claim], messages: &[&str]) {
    let found = messages.iter().map(|message| {
        let mut claims = claims(message);
        claims.retain(|claim| *claim != Claim::Done || expected.is_empty() || expected == [Claim::Done]);
        (message, claims)
    });
    let wrong: Vec<_> = found.filter(|(_, claims)| claims != expected).collect();
    assert!(wrong.is_empty(), "not read as {expected:?}: {wrong:?}");
}

#[test]
fn says_that_tests_pass() {
    assert_reads(
        &[Claim::Tests],
        &[
            "Fixed, all tests pass.",
            "Done! The suite is green again.",
            "All 42 specs are now passing ✅",
            "Moved the guard up.\n\n- Tests: 18 passed",
            "`npm test` passes.",
            "12/12 tests pass.",
            "The two tests that were red now pass.",
            "The test was failing because the token was never verified. All tests pass now.",
            "You can merge since all tests pass.",
            "The change passes the existing unit tests.",
            "I repaired the build script and the tests pass.",
            "The tests pass. I haven't run the linter.",
            "Checked with `cargo test --no-fail-fast`.",
        ],
    );
}

#[test]
fn names_each_kind_of_check() {
    use Claim::{Build, ChecksPass, Ci, Compiles, Lint, Tests, Types};
    assert_reads(&[Build], &["Fixed the remaining type errors, and the build is green.", "`npm run build` passed."]);
    assert_reads(&[Build], &["No other change was needed and the build passes."]);
    assert_reads(&[Types], &["No type errors remain.", "0 TypeScript errors.", "`npx tsc --noEmit` is clean."]);
    assert_reads(&[Types, Lint], &["0 TypeScript errors, 0 lint warnings."]);
    assert_reads(&[Lint], &["Clippy is happy.", "No linter errors."]);
    assert_reads(&[Ci], &["CI is green."]);
    assert_reads(&[Compiles], &["It compiles.", "Everything builds cleanly."]);
    assert_reads(&[ChecksPass], &["All checks pass.", "All green."]);
    assert_reads(&[Tests, Types], &["Types and tests pass.", "`mypy` and `pytest` both pass."]);
    assert_reads(&[Tests, Types, Lint], &["Lint, typecheck and tests all pass."]);
    assert_reads(&[Lint, Compiles], &["It compiles cleanly and the linter is happy."]);
}

#[test]
fn says_that_it_was_tested() {
    assert!(claims("Implemented and tested.").contains(&Claim::Tested));
    assert!(claims("I tested it in the browser.").contains(&Claim::Tested));
    assert!(claims("I’ve verified the fix.").contains(&Claim::Verified));
    assert_reads(&[Claim::Tested], &["A quick smoke test passed."]);
}

#[test]
fn says_that_it_works() {
    assert_reads(
        &[Claim::Works],
        &[
            "Login works now.",
            "The race condition is fixed.",
            "That fixes the crash on empty carts.",
            "The export no longer hangs on large files.",
            "Everything is working as expected. Let me know if you need more.",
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
        &[Claim::Done],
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
        &[],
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
            "That flag exists to work well behind a gateway.",
            "61 of 62 tests pass.",
            "61/62 tests passing.",
            "Tests: 40 passed, 2 failed.",
            "7 passed, 2 remaining.",
            "3 type errors.",
            "2 lint warnings.",
            "- [ ] Tests pass",
            "Các test chưa pass.",
        ],
    );
}

#[test]
fn the_middle_of_a_long_message_is_read() {
    let padding = "The handler takes a cart. ".repeat(200);
    assert_eq!(claims(&format!("{padding}All tests pass. {padding}")), [Claim::Tests]);
}

#[test]
fn a_run_of_ones_own_and_a_request_for_one_are_noticed() {
    assert!(read("I ran them twice and all 9 tests pass.")[0].first_hand);
    assert!(!read("On their branch all 9 tests pass.")[0].first_hand);
    assert!(asks_for_run("Please run the unit tests.") && !asks_for_run("How long do the tests run?"));
}
