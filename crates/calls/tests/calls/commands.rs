use demur_calls::{Kind, Settings, classify, path};
use serde_json::json;

use crate::{CWD, bash, configured, edited, examples, meaning, redacted, soup, tool, with_output};

#[test]
fn each_example_gets_its_kind_and_files() {
    let mut wrong = Vec::new();
    for (kind, command, files) in examples() {
        let call = meaning(&bash(&command));
        let read = || call.read.iter().map(|file| path::relative(file, CWD)).collect();
        let found = if kind == "read" { read() } else { edited(&call) }.join(" ");
        if json!(call.kind) != kind || found != files {
            wrong.push(format!("{command}\n    is {:?} [{found}], not {kind} [{files}]", call.kind));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_order_of_edits_and_checks_is_kept() {
    for (command, checks, edits_first, edits_last) in [
        ("sed -i s/a/b/ a.rs", false, true, true),
        ("sed -i s/a/b/ a.rs && cargo test", true, true, false),
        ("cargo test && sed -i s/a/b/ a.rs", true, false, true),
        ("rg a && sed -i s/a/b/ a.rs", true, false, true),
        ("sed -i s/a/b/ a.rs && rg b", false, true, true),
        ("git status && sed -i s/a/b/ a.rs", false, true, true),
        ("git status", false, false, false),
        ("git status; git diff", true, false, false),
        ("cargo fmt", false, true, false),
        ("rm -rf dist && make", true, false, false),
        ("git restore a.rs", false, true, false),
        ("cargo test && echo done >> NOTES.md", true, false, false),
        ("cargo test > results.rs.log", true, false, false),
    ] {
        let call = meaning(&bash(command));
        assert_eq!((call.checks, call.edits_first, call.edits_last), (checks, edits_first, edits_last), "{command}");
    }
}

#[test]
fn only_a_search_of_contents_names_files() {
    let output = "a.rs:3:cache\nlib/b.rs\nc.rs:0\n12:self.cache";
    assert_eq!(
        meaning(&with_output("cd src && rg cache", output)).named,
        ["/home/dev/shop/src/a.rs", "/home/dev/shop/src/lib/b.rs"]
    );
    assert_eq!(meaning(&bash("grep -n a.b c.rs src")).named, ["/home/dev/shop/c.rs"]);
    for command in ["ls", "find . -name '*.rs'", "rg --files", "git diff --name-only", "ls | grep rs"] {
        assert_eq!(meaning(&with_output(command, output)).named, [""; 0], "{command}");
    }
}

#[test]
fn fetching_a_review_is_noticed() {
    for (command, fetches) in [
        ("gh pr view 7 --comments", true),
        ("gh api repos/acme/shop/pulls/7/comments --jq '.[].body'", true),
        ("gh pr view 7 --json reviews", true),
        ("gh api repos/acme/shop/pulls/7/comments/1/replies -f body=done", false),
        ("gh pr diff 7", false),
    ] {
        assert_eq!(meaning(&bash(command)).fetches_review, fetches, "{command}");
    }
}

#[test]
fn argument_vectors_and_working_folders_are_understood() {
    let call = |input| meaning(&tool(json!({"name": "shell", "input": input})));
    assert_eq!(
        call(json!({"command": ["bash", "-lc", "cat 'a b.rs'"], "workdir": "src"})).read,
        ["/home/dev/shop/src/a b.rs"]
    );
    assert_eq!(call(json!({"command": ["echo", "a > b.rs"]})).kind, Kind::Neutral);
    let patch = "*** Begin Patch\n*** Add File: a.rs\n+it's\n*** End Patch";
    assert_eq!(edited(&call(json!({"command": ["apply_patch", patch]}))), ["a.rs"]);
    assert_eq!(call(json!({})).kind, Kind::Verify);
}

#[test]
fn without_a_cwd_only_temporary_folders_are_outside_the_project() {
    let kind = |command| classify(&bash(command), None, Settings::default()).kind;
    assert_eq!(
        ["echo x > /srv/a.rs", "echo x > a.rs", "echo x > /tmp/a.rs"].map(kind),
        [Kind::Modify, Kind::Modify, Kind::Neutral]
    );
    assert_eq!(classify(&bash("echo x > a.rs"), Some("/tmp/shop"), Settings::default()).kind, Kind::Modify);
}

#[test]
fn the_longest_configured_prefix_wins_inside_wrappers_and_lists() {
    let commands = &configured(r#"{"just":"neutral","just look":"search","git push":"verify","./gen":"modify"}"#);
    let settings = Settings { commands, ..Settings::default() };
    for (command, kind) in [
        ("just deploy", Kind::Neutral),
        ("cd x && A=1 timeout 5 just  look around", Kind::Search),
        ("just looking", Kind::Neutral),
        ("git push origin", Kind::Verify),
        ("./gen a.rs", Kind::Modify),
        ("echo git push", Kind::Neutral),
    ] {
        assert_eq!(classify(&bash(command), CWD, settings).kind, kind, "{command}");
    }
}

#[test]
fn under_classic_every_shell_call_verifies() {
    let settings = Settings { classic: true, commands: &configured(r#"{"cat":"read"}"#), ..Settings::default() };
    for (_, command, _) in examples() {
        assert_eq!(classify(&bash(&command), CWD, settings).kind, Kind::Verify, "{command}");
    }
}

/// Anything quadratic or recursive in these would not finish.
#[test]
fn huge_and_deeply_nested_commands_are_read_to_the_end() {
    for (open, close) in [
        ("(", ")"),
        ("echo $(", ")"),
        ("echo \"$(", ")\""),
        ("{ ", "; }"),
        ("cd a; ", ""),
        ("cat <<E\nE\n", ""),
        ("x=$x$x; ", ""),
    ] {
        let command = format!("{}true{}\nsed -i s/a/b/ a.rs; cargo test", open.repeat(100_000), close.repeat(100_000));
        assert_eq!(meaning(&bash(&command)).kind, Kind::Verify, "{open}");
    }
    let command = format!("cat > a.rs <<E\n{}E\n", "let x = 1;\n".repeat(1_000_000));
    assert_eq!(redacted(&bash(&command)), bash("cat > a.rs <<E\n…\nE\n"));
}

#[test]
fn any_text_is_a_command() {
    let pieces = " ¦ ¦\n¦'¦\"¦`¦\\¦$(¦$((¦${¦(¦)¦{¦}¦<<¦<<<¦>¦<¦|¦&¦;¦;;¦#¦=¦E¦é¦@'\n¦[[¦case a in¦cat¦echo¦bash -c¦python -c¦sed -i¦cd¦C:¦~¦..¦/¦$x¦Set-Content";
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let call = bash(&soup(&mut random, pieces));
        let meant = meaning(&call);
        assert_eq!(!meant.runs.is_empty(), meant.kind == Kind::Verify, "{call:?}");
        assert!(meant.edited.is_empty() || matches!(meant.kind, Kind::Modify | Kind::Verify), "{call:?}");
        redacted(&call);
    }
}
