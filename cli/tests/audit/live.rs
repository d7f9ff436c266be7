//! `demur status` and `demur watch`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use jiff::SignedDuration;
use serde_json::{Value, json};

use crate::transcript::Transcript;
use crate::{Place, columns};

pub fn status(place: &Place) -> Value {
    serde_json::from_str(&place.says(&["status", "--format", "json"])).unwrap()
}

pub struct Watch(Child, Receiver<String>);

impl Watch {
    pub fn start(place: &Place) -> Self {
        let mut child = place.demur(&["watch"]).stdout(Stdio::piped()).spawn().unwrap();
        let (lines, (sender, receiver)) = (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self(child, receiver)
    }

    /// All that it prints, up to the line that holds `text`.
    pub fn until(&self, text: &str) -> String {
        let mut printed = String::new();
        while !printed.contains(text) {
            let line = self.1.recv_timeout(Duration::from_secs(120));
            printed += &(line.unwrap_or_else(|_| panic!("no \"{text}\" in:\n{printed}")) + "\n");
        }
        printed
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn status_lists_this_projects_live_sessions_and_their_standing_warnings() {
    let place = Place::new();
    assert_eq!(status(&place), json!({"level": "ok", "sessions": []}));
    assert!(place.says(&["status"]).starts_with("No agent is at work"));

    Transcript::new(&place, "warned").cave_in();
    Transcript::new(&place, "checked").cave_in().search();
    let mut idle = Transcript::new(&place, "idle");
    idle.age = SignedDuration::from_hours(3);
    idle.cave_in();
    place.hook("generic", &json!({"type": "prompt", "text": "Hello.", "session": "elsewhere", "cwd": "/other"}));

    let report = status(&place);
    assert_eq!(report["level"], "warn");
    assert_eq!(
        columns(&report["sessions"], &["id", "client", "level"]),
        json!([["warned", "claude", "warn"], ["checked", "claude", "ok"]])
    );
    let rules = [0, 1].map(|index| columns(&report["sessions"][index]["findings"], &["rule"]));
    assert_eq!(json!(rules), json!([[["unverified-agreement"]], []]));
    let text = place.says(&["status"]);
    assert!(
        text.starts_with("warn: 2 live sessions") && text.contains("agent     \"You're absolutely right"),
        "{text}"
    );
}

#[test]
fn watch_tells_each_change_once() {
    let place = Place::new();
    Transcript::new(&place, "earlier").cave_in().search();
    let watch = Watch::start(&place);
    watch.until("Watching.");

    let mut session = Transcript::new(&place, "s1");
    session.prompt("Open the \u{1b}[2J cache.");
    let mut printed = watch.until("session s1: at work");
    session.cave_in();
    printed += &watch.until("warn unverified-agreement");
    session.search();
    printed += &watch.until("checked afterwards");
    session.prompt("Does this look right?");
    printed += &watch.until("would have asked for a review by critical-reviewer");
    assert_eq!(printed.matches("unverified-agreement").count(), 2, "{printed}");
    assert!(!printed.contains('\u{1b}') && !printed.contains("earlier"), "{printed}");
}
