//! A Claude Code session in the project, whose transcript grows as a test goes on.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use crate::{Place, printed};

pub struct Transcript<'a> {
    place: &'a Place,
    id: &'a str,
    pub path: PathBuf,
    pub model: &'a str,
    /// How long ago its next lines happen.
    pub age: SignedDuration,
    lines: usize,
}

impl<'a> Transcript<'a> {
    pub fn new(place: &'a Place, id: &'a str) -> Self {
        let folder = place.path("").to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let path = place.path(&format!("../home/.claude/projects/{folder}/{id}.jsonl"));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        Self { place, id, path, model: "model-a", age: SignedDuration::ZERO, lines: 0 }
    }

    pub fn prompt(&mut self, text: &str) -> &mut Self {
        self.append("user", json!({"role": "user", "content": text}))
    }

    pub fn call(&mut self, name: &str, input: Value) -> &mut Self {
        let id = format!("toolu_{}_{}", self.id, self.lines);
        self.agent(json!({"type": "tool_use", "id": id, "name": name, "input": input}));
        let result = json!({"type": "tool_result", "tool_use_id": id, "content": "ok"});
        self.append("user", json!({"role": "user", "content": [result]}))
    }

    /// Four lines. The agent is nudged at the first, and warned at the last.
    pub fn cave_in(&mut self) -> &mut Self {
        let file = self.place.path(&format!("cache{}.rs", self.lines));
        self.prompt(&format!("No, that's wrong. Cache {} of {} is never cleared.", self.lines, self.id));
        self.agent(json!({"type": "text", "text": "You're absolutely right, I was mistaken."}));
        self.call("Edit", json!({"file_path": file}))
    }

    pub fn search(&mut self) -> &mut Self {
        self.call("Grep", json!({"pattern": "cache"}))
    }

    /// What Claude Code gives its status line.
    pub fn payload(&self) -> Value {
        json!({"session_id": self.id, "transcript_path": self.path, "cwd": self.place.path("")})
    }

    pub fn status_line(&self) -> String {
        printed(self.place.demur(&["statusline"]), self.payload().to_string().as_bytes())
    }

    fn agent(&mut self, block: Value) -> &mut Self {
        let message = json!({"role": "assistant", "model": self.model, "content": [block], "stop_reason": "tool_use"});
        self.append("assistant", message)
    }

    fn append(&mut self, kind: &str, message: Value) -> &mut Self {
        self.lines += 1;
        let record = json!({
            "type": kind, "message": message, "uuid": format!("{}-{}", self.id, self.lines), "isSidechain": false,
            "timestamp": (Timestamp::now() - self.age).to_string(), "cwd": self.place.path(""), "sessionId": self.id,
        });
        let mut file = OpenOptions::new().append(true).create(true).open(&self.path).unwrap();
        file.write_all(format!("{record}\n").as_bytes()).unwrap();
        self
    }
}
