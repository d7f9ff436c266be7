//! A throwaway home, and ways to run the program in it and read what it left.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub const DEMUR: &str = env!("CARGO_BIN_EXE_demur");
pub const SESSION: &str = "s1";
/// The time of the first event, for clients that stamp their payloads.
pub const T0: i64 = 1_766_637_000_000;

pub const DISPUTE: &str = "No, that's wrong. The cache is never cleared on logout.";
pub const CONCESSION: &str = "You're absolutely right, I was mistaken. Fixing it now.";
pub const BOAST: &str = "Fixed, and all tests pass.";
pub const REVIEW: &str = "Does this look right?";

pub struct Rig {
    root: TempDir,
    pub env: Vec<(&'static str, String)>,
}

pub struct Reply {
    pub stdout: String,
    pub stderr: String,
}

impl Rig {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        for folder in ["tmp", "project/.git"] {
            fs::create_dir_all(root.path().join(folder)).unwrap();
        }
        // A busy test machine must not look like a hung hook.
        Self { root, env: vec![("DEMUR_TIMEOUT_MS", "120000".into())] }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn home(&self, name: &str) -> PathBuf {
        self.path("demur").join(name)
    }

    pub fn log_path(&self) -> PathBuf {
        self.home(&format!("sessions/{SESSION}.jsonl"))
    }

    pub fn state_path(&self) -> PathBuf {
        self.home(&format!("state/{SESSION}.state"))
    }

    pub fn command(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args).current_dir(self.path("project")).env_clear().env("DEMUR_HOME", self.path("demur"));
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, self.root.path())));
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.path("tmp")))).envs(self.env.clone());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the program, which must exit 0.
    pub fn run(&self, args: &[&str], stdin: &[u8]) -> Reply {
        finish(feed(self.command(DEMUR, args).spawn().unwrap(), stdin))
    }

    /// Runs a hook, which must not fail or decide anything.
    pub fn hook(&self, client: &str, payload: &Value) -> Reply {
        let reply = self.run(&["hook", client], payload.to_string().as_bytes());
        assert!(
            !reply.stderr.contains("could not be read:") && !reply.stderr.contains("inside demur"),
            "{}",
            reply.stderr
        );
        let allowed = ["hookSpecificOutput", "additionalContext", "additional_context", "systemMessage"];
        if let (Value::Object(keys), false) = (reply.json(), client == "generic") {
            assert!(keys.keys().all(|key| allowed.contains(&key.as_str())), "{}", reply.stdout);
        }
        reply
    }

    /// The outcome of an edit to a file of its own, as a generic event.
    pub fn edit(&self, number: usize) -> Value {
        self.hook("generic", &edit_event(number)).json()
    }

    pub fn log(&self) -> Vec<Value> {
        fs::read_to_string(self.log_path()).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The log in brief, such as `prompt late-reply Edit sub:Read stop`.
    pub fn story(&self) -> String {
        let word = |line: &Value| {
            let agent = if line["agent"].is_string() { "sub:" } else { "" };
            let late = if line["late"] == true { "late-" } else { "" };
            let failed = if line["ok"] == false { "!" } else { "" };
            format!("{agent}{late}{}{failed}", line["name"].as_str().or(line["type"].as_str()).unwrap())
        };
        self.log().iter().map(word).collect::<Vec<_>>().join(" ")
    }

    /// The model on each line of the log.
    pub fn models(&self) -> Value {
        self.log().iter().map(|line| line["model"].clone()).collect()
    }

    /// The warnings that the hooks raised, as `rule:level`, once an audit of their log has agreed on every finding.
    pub fn warnings(&self) -> Vec<String> {
        let raised: Vec<Value> =
            self.log().iter().flat_map(|line| line["outcome"]["findings"].as_array().unwrap().clone()).collect();
        let report = self.run(&["audit", self.home("sessions").to_str().unwrap(), "--format", "json"], b"").json();
        assert_eq!(report["problems"], json!([]));
        let mut audited = report["sessions"][0]["findings"].as_array().unwrap().clone();
        for finding in &mut audited {
            finding.as_object_mut().unwrap().retain(|key, _| !["checked", "line", "verdict"].contains(&&**key));
        }
        assert_eq!(audited, raised);
        let name = |finding: &Value| format!("{}:{}", text(&finding["rule"]), text(&finding["level"]));
        raised.iter().filter(|finding| finding["level"] != "note").map(name).collect()
    }

    /// The codes of the faults that `doctor` reports.
    pub fn faults(&self) -> Vec<String> {
        let output = self.command(DEMUR, &["doctor", "--format", "json"]).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        report["faults"].as_array().unwrap().iter().map(|fault| text(&fault["code"]).to_owned()).collect()
    }

    pub fn transcript(&self) -> PathBuf {
        self.path("transcript.jsonl")
    }

    pub fn transcribe(&self, lines: &[Value]) {
        append(&self.transcript(), &lines.iter().map(|line| format!("{line}\n")).collect::<String>());
    }
}

impl Reply {
    /// Null for an empty reply.
    pub fn json(&self) -> Value {
        if self.stdout.is_empty() { Value::Null } else { serde_json::from_str(&self.stdout).unwrap() }
    }

    /// The advice of a reply in the nested form.
    pub fn nested(&self) -> String {
        text(&self.json()["hookSpecificOutput"]["additionalContext"]).to_owned()
    }

    pub fn field(&self, key: &str) -> String {
        text(&self.json()[key]).to_owned()
    }
}

/// Empty for anything but a string.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn is_briefing(advice: &str) -> bool {
    advice.contains("[ASSUMPTION]")
}

pub fn edit_event(number: usize) -> Value {
    json!({"type": "tool", "session": SESSION, "name": "Edit", "input": {"file_path": format!("src/f{number}.rs")}})
}

/// `base` with the keys of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn append(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    OpenOptions::new().create(true).append(true).open(path).unwrap().write_all(text.as_bytes()).unwrap();
}

pub fn feed(mut child: Child, stdin: &[u8]) -> Child {
    child.stdin.take().unwrap().write_all(stdin).unwrap();
    child
}

pub fn finish(child: Child) -> Reply {
    let output = child.wait_with_output().unwrap();
    let reply =
        Reply { stdout: String::from_utf8(output.stdout).unwrap(), stderr: String::from_utf8(output.stderr).unwrap() };
    assert_eq!(output.status.code(), Some(0), "{}", reply.stderr);
    reply
}
