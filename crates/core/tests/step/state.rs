use demur_core::{Config, Event, NoticeCode, State, host, step};

use crate::generate;

fn edit(session: &str) -> Event {
    Event { session: session.into(), ..Event::parse(r#"{"type":"tool","name":"Edit"}"#).unwrap() }
}

fn saved() -> String {
    host::step(&Config::default(), None, &edit("s")).unwrap().state
}

#[test]
fn damaged_or_newer_state_restarts_with_one_notice() {
    let newer = saved().replacen(r#""v":2"#, r#""v":3"#, 1);
    let cases = [(&saved()[..20], "damaged"), ("{}", "damaged"), (&"[".repeat(9000), "damaged"), (&newer, "newer")];
    for (state, cause) in cases {
        let first = host::step(&Config::default(), Some(state), &edit("s")).unwrap();
        let [notice] = &first.outcome.notices[..] else { panic!("no notice for {state}") };
        assert!(notice.code == NoticeCode::StateReset && notice.message.contains(cause), "{notice:?}");
        let second = host::step(&Config::default(), Some(&first.state), &edit("s")).unwrap().outcome;
        assert_eq!((second.status.calls, second.notices), (2, vec![]));
    }
}

#[test]
fn another_sessions_event_is_an_error() {
    let error = host::step(&Config::default(), Some(&saved()), &edit("other")).unwrap_err();
    assert!(error.to_string().contains("`session`"), "{error}");
    let long = "x".repeat(500);
    assert!(State::new(&format!("{long}a")).check_session(&format!("{long}b")).is_err());
}

#[test]
fn a_batch_names_its_bad_event() {
    let error =
        host::step_batch(&Config::default(), None, &[r#"{"type":"stop"}"#, r#"{"type":"prompt"}"#]).unwrap_err();
    assert_eq!(error.to_string(), "events[1]: `text` is missing");
}

#[test]
fn state_with_any_byte_changed_still_steps() {
    let events = generate::session(7, 120, 2, "");
    let mut state = State::new("s");
    events.iter().for_each(|event| drop(step(&Config::default(), &mut state, event)));
    let (whole, mut rng) = (state.save(), fastrand::Rng::with_seed(7));
    for _ in 0..300 {
        let mut bytes = whole.clone().into_bytes();
        bytes[rng.usize(..whole.len())] = rng.choice(*b"09\"}a\xc3").unwrap();
        let mut state = State::open_keyed(Some(&String::from_utf8_lossy(&bytes)), "s");
        assert!(step(&Config::default(), &mut state, &Event { id: None, ..edit("s") }).status.calls > 0);
    }
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../tests/fixtures/formats/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Both were saved at the same point of one session. `tests/hosts/formats.test.mjs` carries that session on.
#[test]
fn state_of_every_version_opens_as_the_same() {
    for name in ["state-v1.json", "state-v2.json"] {
        assert_eq!(State::open(Some(&fixture(name)), "s1").unwrap().save(), fixture("state-v2.json").trim(), "{name}");
    }
}
