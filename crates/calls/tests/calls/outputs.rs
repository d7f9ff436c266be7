use crate::{bash, runs, with_output};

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
        " Tests  9 passed (9)\n Errors  1 error",
        "9 examples, 0 failures, 1 error occurred outside of examples",
        "4 runs, 9 assertions, 0 failures, 1 errors, 0 skips",
        "FAILURES!\nTests: 4, Assertions: 9, Failures: 1.",
        "PHP Fatal error:  Class \"Cart\" not found",
        "Executed 6 tests, with 2 failures (0 unexpected) in 0.1 seconds",
        "[INFO] BUILD FAILURE",
        "/usr/bin/python3: No module named pytest",
        "sh: 1: jest: not found",
        "'mvn' is not recognized as an internal or external command,",
        "2 issues:\n* errcheck: 2",
    ] {
        assert_eq!(runs(&with_output("make test 2>&1 | tail", output)), "test=failed", "{output}");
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
        let runs = runs(&with_output("make test 2>&1 | tail", output));
        assert!(matches!(&*runs, "test=passed" | "test=unknown"), "{output}: {runs}");
    }
}

#[test]
fn the_exit_status_counts_and_only_runs_have_a_result() {
    assert_eq!(runs(&demur_calls::ToolCall { ok: Some(false), ..bash("cargo test") }), "test=failed");
    assert_eq!(runs(&with_output("cat test.log", "1 failed")), "");
}

#[test]
fn a_commit_is_a_run_when_its_hooks_show() {
    for (output, expected) in [
        ("[main 1a2b3c4] Make 3 tests passed by pre-commit\n 1 file changed, 2 insertions(+)", ""),
        ("On branch main\n\tmodified:   .husky/check.sh\nnothing added to commit", ""),
        ("mypy.....................Passed\n[main 1a2b3c4] Fix", "types=passed"),
        ("Exit code 128\nfatal: pathspec did not match any files", ""),
        ("> prettier --check .\n[main 1a2b3c4] Fix", "lint=passed"),
        ("Running tests\n12 passed\n[main 1a2b3c4] Fix", "test=passed"),
        ("husky - pre-commit script failed (code 1)", "lint=failed"),
    ] {
        assert_eq!(runs(&with_output("git commit -m Fix", output)), expected, "{output}");
    }
}
