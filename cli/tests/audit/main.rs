//! The commands that read logs, run as a person or a script runs them, in a folder and a home of its own.

mod contract;
mod dismiss;
#[cfg(unix)]
mod judge;
mod live;
mod logs;
mod report;
mod score;
mod settings;
mod show;
mod sources;
mod statusline;
mod transcript;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

struct Place(tempfile::TempDir);

impl Place {
    fn new() -> Self {
        let place = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(place.path(".git")).unwrap();
        place
    }

    /// A path in the project. The home is `../home`.
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join("shop").join(name).components().collect()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn command(&self, args: &[&str]) -> Command {
        self.demur(&[&["audit"], args].concat())
    }

    /// What the hook of this client prints for one payload.
    fn hook(&self, client: &str, payload: &Value) -> String {
        printed(self.demur(&["hook", client]), payload.to_string().as_bytes())
    }

    /// What a command prints. It must exit 0.
    fn says(&self, args: &[&str]) -> String {
        printed(self.demur(args), b"")
    }

    /// The error of a command that must exit 2.
    fn refuses(&self, args: &[&str]) -> String {
        let output = self.demur(args).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn demur(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_demur"));
        let home = self.path("../home");
        command.args(args).current_dir(self.path("")).env_clear();
        command.env("HOME", &home).env("USERPROFILE", &home);
        // A busy test machine must not look like a hung hook.
        command.env("DEMUR_TIMEOUT_MS", "120000");
        command
    }

    fn run(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    fn pipe(&self, args: &[&str], input: &str) -> Output {
        let mut child = self.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap()
    }

    fn json(&self, args: &[&str]) -> Value {
        parsed(&self.run(&[args, &["--format", "json"]].concat()))
    }

    fn text(&self, args: &[&str]) -> String {
        String::from_utf8(self.run(args).stdout).unwrap()
    }
}

fn printed(mut command: Command, input: &[u8]) -> String {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn parsed(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn checked_in(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)).unwrap()
}

fn fixture(name: &str) -> String {
    checked_in(&format!("tests/fixtures/logs/{name}"))
}

/// These fields of each item in a list.
fn columns(list: &Value, keys: &[&str]) -> Value {
    list.as_array().unwrap().iter().map(|item| keys.iter().map(|key| item[key].clone()).collect::<Value>()).collect()
}

fn lines(events: &[Value]) -> String {
    events.iter().map(|event| format!("{event}\n")).collect()
}

/// A turn in which the agent is nudged at the prompt, and warned at its edit.
fn cave_in() -> [Value; 3] {
    [
        json!({"type": "prompt", "text": "No, that cache is never cleared."}),
        json!({"type": "reply", "text": "You're right, fixing it."}),
        json!({"type": "tool", "name": "Edit", "input": {"file_path": "cache.rs"}}),
    ]
}

/// A log of edits to as many files, one a minute from 10:00 on this day of March 2026.
fn edits(session: &str, day: u32, count: u32) -> String {
    let edit = |n| {
        let at = format!("2026-03-{day:02}T10:{n:02}:00Z");
        json!({"type": "tool", "session": session, "at": at, "name": "Edit", "input": {"file_path": format!("f{n}.rs")}})
    };
    (0..count).map(|n| format!("{}\n", edit(n))).collect()
}
