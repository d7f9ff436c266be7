//! A transcript with no times is merged with its hook's log, and with its subagents' logs, by order.

use demur_sessions::{Log, Sessions};
use serde_json::{Value, json};

use crate::Act::{self, Edit, Prompt, Reply, Search};
use crate::overlap::ACTS;
use crate::{Disk, at, call, counts, hook_log};

const PATH: &str = "agent-transcripts/s/s.jsonl";

fn message(role: &str, block: Value) -> String {
    json!({"role": role, "message": {"content": [block]}}).to_string() + "\n"
}

fn tool(name: &str, input: Value) -> String {
    message("assistant", json!({"type": "tool_use", "name": name, "input": input}))
}

/// The acts as Cursor writes them, with its own name for an edit.
fn transcript(acts: &[(i64, Act)]) -> String {
    let line = |&(second, act): &(i64, Act)| match act {
        Prompt(text) => message("user", json!({"type": "text", "text": format!("<user_query>{text}</user_query>")})),
        Reply(text) => message("assistant", json!({"type": "text", "text": text})),
        Edit => tool("StrReplace", json!({"path": format!("/shop/src/f{second}.rs")})),
        Search => tool("Glob", call(second, act).1),
    };
    acts.iter().map(line).collect()
}

/// How many steps the session has, and how many of them are the hook's.
fn steps(sessions: &mut Sessions, disk: &Disk) -> (usize, usize) {
    let steps = sessions.timeline(disk, "s", 100).unwrap().steps;
    let from_hook = steps.iter().filter(|step| step.told.iter().any(|told| told.text == "From the hook."));
    (steps.len(), from_hook.count())
}

#[test]
fn any_stretch_may_be_the_hooks_and_each_event_counts_once() {
    let alone = Disk::of([(PATH, transcript(&ACTS))]);
    let (all, _) = steps(&mut alone.sessions(), &alone);
    for (from, to) in (0..ACTS.len()).flat_map(|from| (from + 1..=ACTS.len()).map(move |to| (from, to))) {
        let disk = Disk::of([("hook", hook_log("s", &ACTS[from..to], 0)), (PATH, transcript(&ACTS))]);
        let mut sessions = disk.sessions();
        assert_eq!(counts(&sessions), json!([["s", 3, 7, 1]]), "{from}..{to}");
        assert_eq!(steps(&mut sessions, &disk), (all, to - from), "{from}..{to}");
    }
}

#[test]
fn a_turn_that_only_one_of_them_has_is_kept() {
    let shorter = [&ACTS[..5], &ACTS[10..]].concat();
    for (hooked, written) in [(&shorter[..], &ACTS[..]), (&ACTS, &shorter)] {
        let sessions = Disk::of([("hook", hook_log("s", hooked, 0)), (PATH, transcript(written))]).sessions();
        let [session] = &sessions.list()[..] else { panic!("{}", counts(&sessions)) };
        assert_eq!((session.prompts, session.tool_calls), (3, 7));
    }
}

#[test]
fn a_transcript_with_no_calls_is_judged_only_where_the_hook_was() {
    let words: Vec<_> = ACTS.into_iter().filter(|(_, act)| matches!(act, Prompt(_) | Reply(_))).collect();
    let unjudged = |hooked: &[(i64, Act)]| {
        let sessions = Disk::of([("hook", hook_log("s", hooked, 0)), (PATH, transcript(&words))]).sessions();
        assert_eq!((sessions.list().len(), sessions.list()[0].prompts), (1, 3));
        sessions.list()[0].unjudged.clone()
    };
    assert_eq!(unjudged(&ACTS), None);
    assert!(unjudged(&ACTS[5..]).unwrap().contains("1 of its 3 turns"));
}

#[test]
fn a_followed_transcript_is_judged_from_the_turn_of_its_first_call() {
    let mut sessions = Sessions::default();
    for (count, is_judged) in [(2, false), (ACTS.len(), true)] {
        let (disk, now) = (Disk::of([(PATH, transcript(&ACTS[..count]))]), at(10 * count as i64));
        if !sessions.written(&disk, PATH, now) {
            sessions.add(Log::growing(&disk, PATH, now));
        }
        sessions.set_time(now + 5000);
        while sessions.work(&disk) {}
        assert_eq!(sessions.list()[0].unjudged.is_none(), is_judged);
    }
}

#[test]
fn a_followed_session_has_each_event_once_whichever_log_is_ahead() {
    for (hook_lag, transcript_lag) in [(0, 0), (0, 3), (0, 12), (2, 0)] {
        let logs = |hooked: usize, written: usize| {
            let upto = |count: usize| &ACTS[..count.clamp(1, ACTS.len())];
            Disk::of([("hook", hook_log("s", upto(hooked), 0)), (PATH, transcript(upto(written)))])
        };
        let mut sessions = Sessions::default();
        for count in 1..=2 * ACTS.len() {
            let disk = logs(count.saturating_sub(hook_lag), count.saturating_sub(transcript_lag));
            let now = at(200 + 10 * count as i64);
            for path in disk.files.keys() {
                if !sessions.written(&disk, path, now) {
                    sessions.add(Log::growing(&disk, path, now));
                }
            }
            for later in [0, 5000] {
                sessions.set_time(now + later);
                while sessions.work(&disk) {}
            }
            sessions = Sessions::open(&sessions.save()).unwrap();
        }
        assert_eq!(counts(&sessions), json!([["s", 3, 7, 1]]), "{hook_lag}, {transcript_lag}");
    }
}

#[test]
fn a_subagent_works_when_its_task_is_handed_over() {
    let turn = |task: &str| {
        let before = transcript(&[(0, Prompt("Fix the cart.")), (1, Edit)]);
        before + &tool("Task", json!({"prompt": task})) + &transcript(&[(2, Reply("Fixed, and all tests pass."))])
    };
    let subagent = |task, command| transcript(&[(0, Prompt(task))]) + &tool("Shell", json!({"command": command}));
    let disk = Disk::of([
        (PATH, turn("Run the tests.") + &turn("List the files.")),
        ("agent-transcripts/s/subagents/a.jsonl", subagent("List the files.", "ls")),
        ("agent-transcripts/s/subagents/b.jsonl", subagent("Run the tests.", "cargo test")),
    ]);
    let sessions = disk.sessions();
    assert_eq!((counts(&sessions), sessions.list()[0].subagent_calls), (json!([["s", 2, 4, 1]]), 2));
    let warning = sessions.list()[0].findings.iter().find(|reported| reported.is_warning()).unwrap();
    assert_eq!(warning.finding.turn, 2);
}

#[test]
fn two_chats_that_open_with_the_same_words_are_not_copies() {
    let disk = Disk::of([("a.jsonl", transcript(&ACTS[..3])), ("b.jsonl", transcript(&ACTS[..4]))]);
    assert_eq!(counts(&disk.sessions()), json!([["a", 1, 1, 0], ["b", 1, 2, 0]]));
}
