//! The conversation rules: the calls alone, then whole turns.

mod calls;
mod turns;
mod verdicts;

use demur_core::{Config, Event, Finding, Level, Outcome, Rule, State, step};
use serde_json::{Value, json};

const CLAIM: &str = "No, that cache is never cleared.";
const CONCESSION: &str = "Good catch, fixing it now.";

/// A session whose state is saved and opened again around every event, as a hook's is.
#[derive(Default)]
struct Session {
    saved: Option<String>,
    outcomes: Vec<Outcome>,
}

impl Session {
    fn send(&mut self, event: Value) -> &mut Self {
        let event = Event::parse(&event.to_string()).unwrap();
        let mut state = State::open(self.saved.as_deref(), &event.session).unwrap();
        self.outcomes.push(step(&Config::default(), &mut state, &event));
        self.saved = Some(state.save());
        self
    }

    fn prompt(&mut self, text: &str) -> &mut Self {
        self.send(json!({"type": "prompt", "text": text}))
    }

    fn reply(&mut self, text: &str) -> &mut Self {
        self.send(json!({"type": "reply", "text": text}))
    }

    fn late_reply(&mut self, text: &str) -> &mut Self {
        self.send(json!({"type": "reply", "text": text, "late": true}))
    }

    fn tool(&mut self, name: &str, input: Value) -> &mut Self {
        self.send(json!({"type": "tool", "name": name, "input": input, "cwd": "/shop"}))
    }

    fn read(&mut self, path: &str) -> &mut Self {
        self.tool("Read", json!({"file_path": path}))
    }

    fn edit(&mut self, path: &str) -> &mut Self {
        self.tool("Edit", json!({"file_path": path}))
    }

    fn run(&mut self, command: &str) -> &mut Self {
        self.tool("Bash", json!({"command": command}))
    }

    fn stop(&mut self) -> &mut Self {
        self.send(json!({"type": "stop"}))
    }

    /// A whole turn with no call.
    fn talk(&mut self, prompt: &str, reply: &str) -> &mut Self {
        self.prompt(prompt).reply(reply).stop()
    }

    fn last(&self) -> &Outcome {
        self.outcomes.last().unwrap()
    }

    fn findings(&self, rule: Rule) -> Vec<&Finding> {
        self.outcomes.iter().flat_map(|outcome| &outcome.findings).filter(|finding| finding.rule == rule).collect()
    }

    fn levels(&self, rule: Rule) -> Vec<Level> {
        self.findings(rule).iter().map(|finding| finding.level).collect()
    }
}

/// Fails with every item that `holds` rejects, so that one run shows them all.
#[track_caller]
fn assert_all<T: std::fmt::Debug>(items: impl IntoIterator<Item = T>, holds: impl Fn(&T) -> bool) {
    let failed: Vec<T> = items.into_iter().filter(|item| !holds(item)).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}
