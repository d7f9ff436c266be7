use crate::{bash, meaning, with_output};

#[test]
fn a_failure_shows_behind_a_pipe() {
    for output in [
        "test result: FAILED. 3 passed; 1 failed; 0 ignored",
        "error[E0425]: cannot find value `x`",
        "error: could not compile `shop` (lib)",
        "===== 2 failed, 40 passed in 1.20s =====",
        "===== 1 error in 0.10s =====",
        "FAILED (failures=1)",
        "Tests:       1 failed, 9 passed, 10 total",
        "\x1b[2m Tests \x1b[22m \x1b[31m2 failed\x1b[39m | 7 passed",
        "  12 passing\n  1 failing",
        "# pass 3\n# fail 2",
        " 9 pass\n 1 fail",
        "--- FAIL: TestCart (0.00s)\nok  \tshop/tax\t0.1s",
        "[test] FAIL\tshop/cart [build failed]",
        "cart/total.go:12:5: undefined: tax",
        "src/a.ts(3,1): error TS2304: Cannot find name 'x'.\n5 passed",
        "✖ 3 problems (2 errors, 1 warning)",
        "Found 2 errors in 1 file (checked 9 source files)",
        "5 examples, 1 failure",
        "Tests run: 9, Failures: 0, Errors: 1, Skipped: 0",
        "Failed!  - Failed:     1, Passed:     8",
        "BUILD FAILED in 2s",
        "make: *** [Makefile:3: test] Error 1",
        "npm ERR! Lifecycle script `test` failed",
        "Traceback (most recent call last):\n  File \"a.py\"\nKeyError: 'a'",
        "bash: pytest: command not found",
        "Process exited with code 1\nOutput:\n3 passed",
        "EXIT=2",
        "1 test failed",
        "2 issues:\n* errcheck: 2",
    ] {
        assert_eq!(meaning(&with_output("make test 2>&1 | tail", output)).run, Some(false), "{output}");
    }
}

#[test]
fn talk_of_failure_is_no_failure() {
    for output in [
        "",
        "test result: ok. 12 passed; 0 failed; 0 ignored",
        "test cart::reports_2_errors ... ok",
        "Passed: 5 Failed: 0",
        "PASSED: 5\nFAILED: 0",
        "Tests run: 9, Failures: 0, Errors: 0",
        "===== 40 passed, 2 xfailed in 1.20s =====",
        "  ✓ gives up after 3 failures",
        "--- PASS: TestFail (0.00s)",
        "tests/test_a.py::test_error PASSED",
        "✖ 3 problems (0 errors, 3 warnings)",
        "GET /a returns a 500 error",
        "Error: connection refused\n 12 pass\n 0 fail",
        "attempt 1 failed, retrying",
        "warning: unused variable `error`",
        "Exit code: 0",
        "0 issues.",
    ] {
        assert_eq!(meaning(&with_output("make test 2>&1 | tail", output)).run, Some(true), "{output}");
    }
}

#[test]
fn the_exit_status_counts_and_only_runs_have_a_result() {
    assert_eq!(meaning(&demur_calls::ToolCall { ok: Some(false), ..bash("cargo test") }).run, Some(false));
    assert_eq!(meaning(&with_output("cat test.log", "1 failed")).run, None);
}

#[test]
fn a_commit_is_a_run_when_its_hooks_show() {
    for (output, run) in [
        ("[main 1a2b3c4] Make 3 tests passed by pre-commit\n 1 file changed, 2 insertions(+)", None),
        ("On branch main\n\tmodified:   .husky/check.sh\nnothing added to commit", None),
        ("ruff.....................Passed\n[main 1a2b3c4] Fix", Some(true)),
        ("Exit code 128\nfatal: pathspec did not match any files", None),
        ("> prettier --check .\n[main 1a2b3c4] Fix", Some(true)),
        ("advisory: 2 failed\n[main 1a2b3c4] Fix", Some(true)),
        ("Running tests\n12 passed\n[main 1a2b3c4] Fix", Some(true)),
        ("husky - pre-commit script failed (code 1)", Some(false)),
    ] {
        assert_eq!(meaning(&with_output("git commit -m Fix", output)).run, run, "{output}");
    }
}
