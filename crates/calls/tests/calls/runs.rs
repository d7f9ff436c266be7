use demur_calls::{RunKind, RunResult, Settings, ToolCall, classify};
use serde_json::json;

use crate::{CWD, bash, configured, meaning, redacted, runs, tool, with_output};

fn ran(command: &str, ok: Option<bool>, output: &str) -> String {
    let call = ToolCall { ok, ..with_output(command, output) };
    assert_eq!(runs(&redacted(&call)), runs(&call), "{command}");
    runs(&call)
}

#[test]
fn a_command_is_known_by_its_kinds() {
    for (kinds, commands) in [
        (
            "test",
            "npm t¦.venv/bin/pytest -q¦tox -e py312¦bash -lc pytest¦make check¦uv run python -m unittest¦node --test",
        ),
        (
            "test",
            "pnpm --filter web run test:unit¦./scripts/run_tests.sh¦python tests/test_cart.py¦bundle exec rspec¦rake",
        ),
        (
            "test",
            "vendor/bin/phpunit¦php artisan test¦npx playwright test¦python manage.py test¦docker exec app pytest",
        ),
        (
            "test build types",
            "cargo test -p cart¦cargo nextest run¦go test ./...¦dotnet test¦swift test¦./gradlew build¦mvn -q verify",
        ),
        (
            "build types",
            "cargo check¦go build ./...¦dotnet build¦mvn package -DskipTests¦./gradlew build -x test¦npx tsc",
        ),
        ("build", "npm run build¦npx vite build¦make"),
        ("types", "npx tsc --noEmit¦pnpm check-types¦yarn typecheck¦mypy .¦npm run test:types"),
        ("lint", "ruff check .¦npm run lint¦npx eslint tests¦cargo fmt --check¦bundle exec rubocop"),
        ("build types lint", "cargo clippy --tests¦go vet ./..."),
        ("test lint", "npm run lint && npm test¦make lint test"),
        ("other", "node dist/latest.js¦./seed.sh¦npm run dev¦npm run verify"),
    ] {
        for command in commands.split('¦') {
            let found = ran(command, Some(true), "");
            let passed: Vec<_> = found.split(' ').filter_map(|run| run.strip_suffix("=passed")).collect();
            assert_eq!(passed.join(" "), kinds, "{command}");
        }
    }
}

#[test]
fn an_exit_code_decides_unless_something_can_have_hidden_it() {
    let noise = "src/log.js: error: retrying\n9 passing\nERROR: socket closed";
    for (command, ok, output, expected) in [
        ("npm test", Some(true), noise, "test=passed"),
        ("cd web; npm test && echo done", Some(true), noise, "test=passed"),
        ("set -o pipefail; npm test | tail", Some(true), noise, "test=passed"),
        ("npm test | tail", Some(true), "9 passing\nERROR: socket closed", "test=passed"),
        ("npm test || true", Some(true), "1 failing", "test=failed"),
        ("sh -c 'npm test' | tail", Some(true), "1 failing", "test=failed"),
        ("npm test; echo done", Some(true), "done", "test=unknown"),
        ("npm test | grep FAIL", Some(false), "", "test=unknown"),
        ("npm test && git push", Some(false), "9 passing\nrejected", "test=passed"),
        ("npm test", None, "", "test=unknown"),
        ("npx tsc --noEmit | head", Some(true), "", "types=passed"),
        ("npm run lint && npm test", Some(false), "8 passing\n1 failing", "test=failed lint=unknown"),
        (
            "npm test && npm run lint",
            Some(false),
            "9 passing\n✖ 1 problem (1 error, 0 warnings)",
            "test=passed lint=failed",
        ),
        ("cargo test", Some(false), "test result: FAILED. 1 passed; 1 failed", "test=failed build=passed types=passed"),
        ("./golden.sh | tail", Some(true), "7 passed, 2 failed", "test=failed other=failed"),
        ("gh pr checks 7", Some(true), "unit\tpass\t1m", "ci=passed"),
        ("gh pr checks 7", Some(false), "unit\tfail\t1m\nlint\tpass\t9s", "ci=failed"),
        ("gh pr checks 7", Some(false), "unit\tpending\t0", "ci=unfinished"),
        ("gh run list", Some(true), "completed\tsuccess\tCart\ncompleted\tfailure\tTax", "ci=unknown"),
    ] {
        assert_eq!(ran(command, ok, output), expected, "{command}");
    }
}

#[test]
fn a_run_that_found_no_tests_is_empty() {
    for output in [
        "running 0 tests\ntest result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 9 filtered out",
        "No tests found, exiting with code 0",
        "Tests:       4 skipped, 4 total",
        "  0 passing (1ms)",
        "collected 9 items / 9 deselected / 0 selected\n=== 9 deselected in 0.1s ===",
        "Ran 0 tests in 0.000s\n\nOK",
        "ok  \tshop/cart\t0.1s [no tests to run]",
        "Tests run: 0, Failures: 0, Errors: 0, Skipped: 0",
        "0 examples, 0 failures",
        "No test matches the given testcase filter",
        "No tests executed!",
        "Executed 0 tests, with 0 failures (0 unexpected)",
    ] {
        assert_eq!(ran("make test", Some(true), output), "test=empty", "{output}");
    }
    for output in [
        "test result: ok. 3 passed; 0 failed\ntest result: ok. 0 passed; 0 failed; 0 ignored; 2 filtered out",
        "?   \tshop/cmd\t[no test files]\nok  \tshop/cart\t0.1s",
        "=== 10 passed, 9 deselected in 0.1s ===",
        "  10 passing (1ms)",
    ] {
        assert_eq!(ran("make test", Some(true), output), "test=passed", "{output}");
    }
    let doc_tests = "test result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out";
    assert_eq!(ran("make test | tail -2", Some(true), doc_tests), "test=passed");
}

#[test]
fn a_background_run_is_unfinished_until_news_of_it_comes() {
    let started = with_output("npm test", "Command running in background with ID: b7. Output is being written");
    for call in [redacted(&started), started] {
        assert_eq!((&*runs(&call), meaning(&call).task.as_deref()), ("test=unfinished", Some("b7")));
    }
    assert_eq!(runs(&bash("npm test > out.log 2>&1 &")), "test=unfinished");
    assert_eq!(
        runs(&tool(json!({"name": "Bash", "input": {"command": "pytest", "run_in_background": true}}))),
        "test=unfinished"
    );
    for (text, news) in [
        ("<status>running</status>", RunResult::Unfinished),
        ("<status>completed</status>\n<exit_code>0</exit_code>\nError: logged", RunResult::Passed),
        ("<exit_code>0</exit_code>\nTests: 1 failed, 2 passed", RunResult::Failed),
        (&format!("Process exited with code 1\nOutput:\n{}", "line\n".repeat(2000)), RunResult::Failed),
        ("boom\n<shellId: 7 completed with exit code 2>", RunResult::Failed),
        ("", RunResult::Unknown),
    ] {
        let mut call = tool(json!({"name": "write_stdin", "input": {"session_id": 7}}));
        call.take_result(text);
        assert_eq!((meaning(&call).news, meaning(&call).task.as_deref()), (Some(news), Some("7")), "{text}");
    }
}

#[test]
fn the_config_gives_kinds_by_pattern_and_by_any_spelling_of_a_path() {
    let tools = &configured(r#"{"mcp__lab__*":"test","mcp__lab__st*":"lint","mcp__lab__stop":"neutral"}"#);
    let commands = &configured(r#"{"./scripts/golden":"test","gate quick":"types"}"#);
    let kinds = |call| {
        Vec::from_iter(classify(&call, CWD, Settings { tools, commands, ..Settings::default() }).runs.into_keys())
    };
    assert_eq!(kinds(tool(json!({"name": "mcp__lab__go"}))), [RunKind::Test]);
    assert_eq!(kinds(tool(json!({"name": "mcp__lab__style"}))), [RunKind::Lint]);
    assert_eq!(kinds(tool(json!({"name": "mcp__lab__stop"}))), []);
    for command in ["scripts/golden", "/home/dev/shop/scripts/golden -v", "cd scripts && ./golden"] {
        assert_eq!(kinds(bash(command)), [RunKind::Test], "{command}");
    }
    assert_eq!(kinds(bash("~/bin/gate.exe quick")), [RunKind::Types]);
}
