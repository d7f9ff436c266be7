//! Logs in memory, put together as a host would have them.

mod chats;
mod copies;
mod documents;
mod explanations;
mod following;
mod overlap;
mod past;
mod score;
mod sequence;
mod timelines;
mod verdicts;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use demur_core::Config;
use demur_sessions::{Host, Log, Sessions};
use serde_json::{Value, json};

/// 2026-03-01 at 10:00 UTC. The tests' times are seconds from then.
const START: i64 = 1_772_359_200_000;

#[derive(Default)]
struct Disk {
    files: BTreeMap<String, String>,
    bytes_read: Cell<usize>,
    config: Arc<Config>,
}

impl Host for Disk {
    fn read(&self, path: &str, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let file = self.files.get(path).ok_or(io::ErrorKind::NotFound)?;
        let length = io::Read::read(&mut file.as_bytes().get(offset as usize..).unwrap_or_default(), buffer)?;
        self.bytes_read.set(self.bytes_read.get() + length);
        Ok(length)
    }

    fn config(&self, _cwd: Option<&str>) -> Arc<Config> {
        self.config.clone()
    }
}

impl Disk {
    fn of<const N: usize>(files: [(&str, String); N]) -> Self {
        Self { files: files.map(|(path, text)| (path.into(), text)).into(), ..Self::default() }
    }

    fn sessions(&self) -> Sessions {
        let mut sessions = Sessions::default();
        self.files.keys().for_each(|path| sessions.add(Log::finished(self, path)));
        while sessions.work(self) {}
        sessions
    }
}

/// Each session's id, prompts, calls and warnings.
fn counts(sessions: &Sessions) -> Value {
    sessions.list().iter().map(|it| json!([it.id, it.prompts, it.tool_calls, it.warnings])).collect()
}

fn at(second: i64) -> i64 {
    START + second * 1000
}

#[derive(Clone, Copy)]
enum Act {
    Prompt(&'static str),
    Reply(&'static str),
    Edit,
    Search,
}

fn edits(seconds: impl IntoIterator<Item = i64>) -> Vec<(i64, Act)> {
    seconds.into_iter().map(|second| (second, Act::Edit)).collect()
}

fn call(second: i64, act: Act) -> (&'static str, Value) {
    match act {
        Act::Search => ("Grep", json!({"pattern": "cache"})),
        _ => ("Edit", json!({"file_path": format!("src/f{second}.rs")})),
    }
}

/// The acts as Claude Code writes them.
fn transcript(session: &str, acts: &[(i64, Act)]) -> String {
    let lines = |&(second, act): &(i64, Act)| {
        let timestamp = demur_core::time::format(at(second));
        let line = |kind: &str, content: Value| {
            json!({"type": kind, "sessionId": session, "timestamp": timestamp, "message": {"content": content}})
                .to_string()
                + "\n"
        };
        let ((name, input), id) = (call(second, act), format!("call-{second}"));
        match act {
            Act::Prompt(text) => line("user", text.into()),
            Act::Reply(text) => line("assistant", json!([{"type": "text", "text": text}])),
            Act::Edit | Act::Search => {
                line("assistant", json!([{"type": "tool_use", "id": id, "name": name, "input": input}]))
                    + &line("user", json!([{"type": "tool_result", "tool_use_id": id}]))
            }
        }
    };
    acts.iter().map(lines).collect()
}

/// The acts as a hook records them, `lag` milliseconds after the transcript and without its ids.
fn hook_log(session: &str, acts: &[(i64, Act)], lag: i64) -> String {
    let line = |&(second, act): &(i64, Act)| {
        let (name, input) = call(second, act);
        let mut event = match act {
            Act::Prompt(text) => json!({"type": "prompt", "text": text}),
            Act::Reply(text) => json!({"type": "reply", "text": text}),
            Act::Edit | Act::Search => json!({"type": "tool", "name": name, "input": input}),
        };
        (event["session"], event["at"], event["outcome"]) = (session.into(), (at(second) + lag).into(), json!({}));
        event["delivered"] = "From the hook.".into();
        event.to_string() + "\n"
    };
    acts.iter().map(line).collect()
}
