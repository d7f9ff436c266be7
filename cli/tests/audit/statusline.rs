//! `demur statusline`.

use std::fs;

use jiff::SignedDuration;
use serde_json::json;

use crate::transcript::Transcript;
use crate::{Place, cave_in, printed};

const CALM: &str = "demur ok\n";
const WARNED: &str = "demur warn unverified-agreement ";
const KEPT: &str = "../home/.demur/status/s1.status";

#[test]
fn it_turns_and_clears_as_a_transcript_grows() {
    let place = Place::new();
    let mut session = Transcript::new(&place, "s1");
    assert_eq!(session.status_line(), CALM);
    assert_eq!(session.prompt("Open the cache.").status_line(), CALM);
    let warned = session.cave_in().status_line();
    assert!(warned.starts_with(WARNED), "{warned}");
    assert_eq!(session.status_line(), warned);
    assert_eq!(Transcript::new(&place, "s2").search().status_line(), CALM);
    assert_eq!(session.search().status_line(), CALM);
}

#[test]
fn it_reads_the_hooks_log_and_follows_the_config_and_the_mutes() {
    let place = Place::new();
    for mut event in cave_in() {
        event["session"] = json!("s1");
        place.hook("generic", &event);
    }
    let session = Transcript::new(&place, "s1");
    assert!(session.status_line().starts_with(WARNED));
    place.says(&["mute"]);
    assert!(session.status_line().starts_with("demur warn (muted) unverified-agreement"));
    place.says(&["mute", "--off"]);
    place.write(".demur.json", r#"{"rules": {"unverified-agreement": {"max_level": "note"}}}"#);
    assert_eq!(session.status_line(), CALM);
}

#[test]
fn an_idle_sessions_warning_has_lapsed() {
    let place = Place::new();
    let mut session = Transcript::new(&place, "s1");
    session.age = SignedDuration::from_hours(3);
    assert_eq!(session.cave_in().status_line(), CALM);
}

#[test]
fn what_it_kept_may_be_torn_or_unwritable() {
    let place = Place::new();
    let mut session = Transcript::new(&place, "s1");
    let warned = session.cave_in().status_line();
    let kept = fs::read_to_string(place.path(KEPT)).unwrap();
    let damaged = [&kept[..kept.len() / 2], &kept.replace("\"warn\"", "\"ok\""), "\0\0"];
    for text in damaged {
        place.write(KEPT, text);
        assert_eq!(session.status_line(), warned, "{text}");
    }
    fs::remove_dir_all(place.path("../home/.demur")).unwrap();
    place.write("../home/.demur", "not a folder");
    assert_eq!(session.status_line(), warned);
}

#[test]
fn it_fits_the_width_and_has_colour_only_where_that_is_wanted() {
    let place = Place::new();
    let payload = Transcript::new(&place, "s1").cave_in().payload().to_string();
    let line = |variables: &[(&str, &str)]| {
        let mut command = place.demur(&["statusline"]);
        command.envs(variables.iter().copied());
        printed(command, payload.as_bytes())
    };
    let narrow = line(&[("COLUMNS", "50"), ("TERM", "xterm"), ("NO_COLOR", "1")]);
    assert!(narrow.starts_with(WARNED) && narrow.ends_with("…\n") && narrow.chars().count() <= 50, "{narrow}");
    assert!(line(&[("TERM", "xterm")]).contains("\x1b[33mwarn"));
    assert_eq!(line(&[("DEMUR", "off")]), "demur off\n");
}

#[test]
fn bad_input_gets_one_line_and_exit_0() {
    let place = Place::new();
    for input in ["", "{}", "[1", r#"{"session_id": 7}"#] {
        let line = printed(place.demur(&["statusline"]), input.as_bytes());
        assert_eq!(line, "demur: no session's JSON came on stdin\n");
    }
    for path in [json!(null), json!("-"), json!("."), json!("missing.jsonl")] {
        let payload = json!({"session_id": "../s1", "transcript_path": path});
        assert_eq!(printed(place.demur(&["statusline"]), format!("\u{feff}{payload}\r\n").as_bytes()), CALM);
    }
}

#[test]
fn it_keeps_no_quote_of_a_turn_whose_findings_have_ended() {
    let place = Place::new();
    let mut session = Transcript::new(&place, "s1");
    session.prompt("Open the cache.").cave_in().search();
    let has_quote = || fs::read_to_string(place.path(KEPT)).unwrap().contains("Cache 1 of s1");
    assert!(session.status_line() == CALM && has_quote());
    assert!(session.prompt("Thanks.").cave_in().status_line().starts_with(WARNED) && !has_quote());
}
