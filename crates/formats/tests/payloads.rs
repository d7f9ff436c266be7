//! Which client a payload is taken to be from, and what one session's stitcher keeps.

use demur_core::{Body, Config};
use demur_formats::Client;
use demur_formats::hook::{Hook, Stitcher, Transcripts};
use serde_json::{Value, json};

struct NoFiles;

impl Transcripts for NoFiles {
    fn read(&self, _: &str, _: u64, _: u64) -> Option<(u64, Vec<u8>)> {
        None
    }
}

fn hook(named: Client, event: &str, mut payload: Value) -> Hook {
    (payload["hook_event_name"], payload["session_id"]) = (event.into(), "s1".into());
    Hook::parse(named, None, payload.to_string().as_bytes()).unwrap()
}

fn stitch(stitcher: &mut Stitcher, mut hook: Hook) -> Vec<demur_core::Event> {
    stitcher.stitch(&mut hook, 0, &Config::default(), &NoFiles).unwrap()
}

#[test]
fn the_named_client_wins_when_its_payload_gains_a_common_field() {
    for named in [Client::Claude, Client::Codex, Client::Gemini] {
        let start = json!({"timestamp": "2026-03-10T10:00:00Z", "source": "startup", "transcript_path": "s1.jsonl"});
        assert_eq!(hook(named, "SessionStart", start).client, named);
    }
    let prompt =
        json!({"timestamp": 1, "prompt_id": "p", "turn_id": "t", "prompt": "Hi.", "transcript_path": "s1.jsonl"});
    assert_eq!(hook(Client::Claude, "UserPromptSubmit", prompt).client, Client::Claude);
}

#[test]
fn a_client_that_runs_claudes_hooks_is_known_by_its_payload() {
    for (payload, author) in [
        (json!({"timestamp": 1, "prompt": "Hi."}), Client::Copilot),
        (json!({"timestamp": 1, "prompt": "Hi.", "transcript_path": "s1.jsonl"}), Client::Vscode),
        (json!({"cursor_version": "3.0.0", "prompt": "Hi."}), Client::Cursor),
    ] {
        assert_eq!(hook(Client::Claude, "UserPromptSubmit", payload).client, author);
    }
}

#[test]
fn one_clients_markup_is_plain_text_to_another() {
    let prompt = |named| {
        let payload = json!({"prompt": "<skill>why is this tag here?"});
        stitch(&mut Stitcher::default(), hook(named, "UserPromptSubmit", payload)).len()
    };
    assert_eq!([prompt(Client::Claude), prompt(Client::Codex)], [1, 0]);
}

#[test]
fn a_subagent_that_the_first_release_noted_is_ended_once() {
    let mut stitcher: Stitcher = serde_json::from_str(r#"{"exits":[],"delegate":["t1","pre-mortem"]}"#).unwrap();
    let events = stitch(&mut stitcher, hook(Client::Gemini, "BeforeAgent", json!({"prompt": "One."})));
    assert_eq!((&events[0].body, events[0].agent_type.as_deref(), events.len()), (&Body::Stop, Some("pre-mortem"), 2));
    let mut stitcher: Stitcher = serde_json::from_str(&serde_json::to_string(&stitcher).unwrap()).unwrap();
    assert_eq!(stitch(&mut stitcher, hook(Client::Gemini, "BeforeAgent", json!({"prompt": "Two."}))).len(), 1);
}

#[test]
fn a_client_is_stored_under_its_id() {
    for client in Client::ALL {
        assert_eq!(serde_json::from_value::<Client>(json!(client)).unwrap(), client);
        let cursor = demur_formats::LogReader::of(client).cursor();
        assert!(cursor.contains(&format!(r#""parser":{{"{}":"#, client.name())), "its folder must be named after it");
    }
}
