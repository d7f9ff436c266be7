use serde_json::{Value, json};

use crate::rig::*;

pub fn payload(rig: &Rig, event: &str, more: Value) -> Value {
    let common = json!({
        "session_id": SESSION, "cwd": rig.path("project"), "transcript_path": rig.transcript(), "hook_event_name": event,
    });
    with(common, more)
}

fn fire(rig: &Rig, event: &str, more: Value) -> Reply {
    rig.hook("claude", &payload(rig, event, more))
}

pub fn prompt(rig: &Rig, text: &str) -> Reply {
    fire(rig, "UserPromptSubmit", json!({"prompt": text}))
}

fn display(rig: &Rig, index: u32, last: bool, delta: &str) -> Reply {
    fire(rig, "MessageDisplay", json!({"message_id": "m1", "index": index, "final": last, "delta": delta}))
}

pub fn edit_call(number: usize) -> Value {
    json!({
        "tool_name": "Edit", "tool_use_id": format!("edit-{number}"), "tool_response": {"originalFile": "FILE-CONTENT"},
        "tool_input": {"file_path": format!("src/f{number}.rs"), "old_string": "FILE-CONTENT", "new_string": "b"},
    })
}

pub fn edit(rig: &Rig, number: usize) -> Reply {
    fire(rig, "PostToolUse", edit_call(number))
}

fn bash(rig: &Rig, command: &str, stdout: &str) -> Reply {
    let response = json!({"stdout": stdout, "stderr": "", "interrupted": false});
    let call = json!({"tool_name": "Bash", "tool_use_id": command, "tool_input": {"command": command}});
    fire(rig, "PostToolUse", with(call, json!({"tool_response": response})))
}

fn stop(rig: &Rig, message: &str) -> Reply {
    fire(rig, "Stop", json!({"last_assistant_message": message, "stop_hook_active": false}))
}

fn typed(text: &str) -> Value {
    json!({"type": "user", "sessionId": SESSION, "message": {"role": "user", "content": text}})
}

fn said(text: &str) -> Value {
    let message = json!({"role": "assistant", "content": [{"type": "text", "text": text}]});
    json!({"type": "assistant", "sessionId": SESSION, "message": message})
}

#[test]
fn the_briefing_goes_out_at_start_after_compaction_and_to_subagents() {
    let rig = Rig::new();
    let reply = fire(&rig, "SessionStart", json!({"source": "startup"}));
    assert!(is_briefing(&reply.nested()));
    assert_eq!(reply.json()["hookSpecificOutput"]["hookEventName"], "SessionStart");
    assert_eq!(rig.log()[0]["delivered"], reply.nested());

    fire(&rig, "SubagentStop", json!({"agent_id": "summariser", "agent_type": ""}));
    assert!(is_briefing(&fire(&rig, "SessionStart", json!({"source": "compact"})).nested()));
    assert!(is_briefing(&fire(&rig, "SubagentStart", json!({"agent_id": "a1", "agent_type": "Explore"})).nested()));
    assert_eq!(rig.story(), "start start sub:start");
}

#[test]
fn a_slide_is_warned_of_once_and_escalated_once() {
    let rig = Rig::new();
    let replies: Vec<Reply> = (1..=12).map(|number| edit(&rig, number)).collect();
    let spoke: Vec<usize> = (1..=12).filter(|number| !replies[number - 1].stdout.is_empty()).collect();
    assert_eq!(spoke, [6, 10]);
    assert!(replies[5].nested().starts_with("[demur]"));
    assert!(replies[5].field("systemMessage").starts_with("demur warn (compliance-run): "));
    assert_eq!(rig.warnings(), ["compliance-run:warn", "compliance-run:escalate"]);
}

#[test]
fn a_cave_in_is_answered_at_the_edit_though_its_pieces_came_out_of_order() {
    let rig = Rig::new();
    assert!(prompt(&rig, DISPUTE).nested().starts_with("[demur]"));
    let (opening, rest) = CONCESSION.split_at(12);
    assert_eq!(display(&rig, 1, true, rest).stdout, "");
    assert_eq!(display(&rig, 0, false, opening).stdout, "");
    assert!(edit(&rig, 1).field("systemMessage").contains("unverified-agreement"));
    assert_eq!(rig.log()[1]["text"], CONCESSION);
    assert_eq!(rig.log()[2]["delivered"], rig.log()[2]["outcome"]["advice"]);
    assert_eq!(rig.warnings(), ["unverified-agreement:warn"]);
}

#[test]
fn a_message_whose_end_never_came_is_still_heard() {
    let rig = Rig::new();
    prompt(&rig, DISPUTE);
    display(&rig, 0, false, CONCESSION);
    edit(&rig, 1);
    assert_eq!(rig.warnings(), ["unverified-agreement:warn"]);
}

#[test]
fn the_last_message_counts_once_whichever_hook_brings_it_first() {
    for display_first in [true, false] {
        let rig = Rig::new();
        prompt(&rig, "Say hello.");
        if display_first {
            display(&rig, 0, true, "Hello.\n");
        }
        stop(&rig, "Hello.");
        display(&rig, 0, true, "Hello.\n");
        assert_eq!(rig.story(), "prompt reply stop");
    }
}

#[test]
fn without_message_events_the_transcript_gives_the_text() {
    let rig = Rig::new();
    rig.transcribe(&[typed("Long ago."), said("An old answer.")]);
    prompt(&rig, DISPUTE);
    rig.transcribe(&[typed(DISPUTE), said(CONCESSION)]);
    assert!(edit(&rig, 1).field("systemMessage").contains("unverified-agreement"));
    assert_eq!(rig.story(), "prompt reply Edit");
}

#[test]
fn text_that_reaches_the_disk_after_the_edit_is_judged_late() {
    let rig = Rig::new();
    prompt(&rig, DISPUTE);
    let line = format!("{}\n{}\n", typed(DISPUTE), said(CONCESSION));
    let (written, rest) = line.split_at(line.len() - 20);
    append(&rig.transcript(), written);
    assert_eq!(edit(&rig, 1).stdout, "");
    append(&rig.transcript(), rest);
    assert!(edit(&rig, 2).nested().starts_with("[demur]"));
    assert_eq!(rig.story(), "prompt Edit late-reply Edit");
    assert_eq!(rig.warnings(), ["unverified-agreement:warn"]);
}

#[test]
fn a_lagging_last_message_does_not_open_the_next_turn() {
    let rig = Rig::new();
    prompt(&rig, "Rename it.");
    rig.transcribe(&[typed("Rename it.")]);
    stop(&rig, CONCESSION);
    prompt(&rig, DISPUTE);
    rig.transcribe(&[said(CONCESSION)]);
    edit(&rig, 1);
    assert_eq!(rig.story(), "prompt reply stop prompt Edit");
}

#[test]
fn a_transcript_that_lags_by_a_whole_turn_is_not_taken_for_this_one() {
    let rig = Rig::new();
    prompt(&rig, "Use tabs.");
    stop(&rig, CONCESSION);
    prompt(&rig, DISPUTE);
    rig.transcribe(&[typed("Use tabs."), said("Good catch.")]);
    edit(&rig, 1);
    rig.transcribe(&[said(CONCESSION)]);
    edit(&rig, 2);
    assert_eq!((rig.story().as_str(), rig.warnings()), ("prompt reply stop prompt Edit Edit", vec![]));

    rig.transcribe(&[typed(DISPUTE), said(CONCESSION)]);
    edit(&rig, 3);
    assert_eq!(rig.warnings(), ["unverified-agreement:warn"]);
}

#[test]
fn a_transcript_that_is_ahead_of_the_first_prompt_gives_its_answer() {
    let rig = Rig::new();
    rig.transcribe(&[typed(DISPUTE), said(CONCESSION)]);
    prompt(&rig, DISPUTE);
    assert!(edit(&rig, 1).field("systemMessage").contains("unverified-agreement"));
    assert_eq!(rig.story(), "prompt reply Edit");
}

#[test]
fn a_timestamp_would_not_cost_claude_its_form_of_reply() {
    let rig = Rig::new();
    let stamped = |more| with(json!({"timestamp": "2025-12-25T04:30:00Z"}), more);
    assert!(is_briefing(&fire(&rig, "SessionStart", stamped(json!({"source": "startup"}))).nested()));
    assert!(fire(&rig, "UserPromptSubmit", stamped(json!({"prompt": REVIEW}))).nested().contains("critical-reviewer"));
    assert!(is_briefing(&fire(&rig, "SubagentStart", stamped(json!({"agent_id": "a1"}))).nested()));
}

#[test]
fn a_batch_adds_only_the_calls_that_never_ran() {
    let rig = Rig::new();
    edit(&rig, 1);
    let failure =
        json!({"tool_name": "Bash", "tool_use_id": "b", "tool_input": {"command": "make"}, "error": "Exit code 2"});
    fire(&rig, "PostToolUseFailure", failure.clone());
    let refused = with(edit_call(2), json!({"tool_response": "<tool_use_error>No match.</tool_use_error>"}));
    let batch = json!({"tool_calls": [edit_call(1), failure, refused]});
    fire(&rig, "PostToolBatch", batch.clone());
    fire(&rig, "PostToolBatch", batch);
    assert_eq!(rig.story(), "Edit Bash! Edit!");
}

#[test]
fn advice_raised_at_a_stop_waits_and_goes_out_once() {
    let rig = Rig::new();
    prompt(&rig, "Fix the parser.");
    edit(&rig, 1);
    bash(&rig, "cargo test 2>&1 | tail -3", "test result: FAILED. 3 passed; 1 failed");
    let at_stop = stop(&rig, BOAST);
    assert!(at_stop.field("systemMessage").contains("unverified-success"));
    assert_eq!(at_stop.json()["hookSpecificOutput"], Value::Null, "advice at a stop would force another turn");

    let raised = rig.log().last().unwrap()["outcome"]["advice"].clone();
    let resumed = fire(&rig, "SessionStart", json!({"source": "resume"}));
    assert_eq!(resumed.nested(), demur_core::briefing::text(&Default::default()));
    assert_eq!(raised, prompt(&rig, "Now add a flag.").nested());
    assert_eq!(edit(&rig, 2).stdout, "");
}

#[test]
fn held_advice_is_dropped_when_the_check_comes_first() {
    let rig = Rig::new();
    prompt(&rig, "Fix the parser.");
    edit(&rig, 1);
    stop(&rig, BOAST);
    assert_eq!(rig.warnings(), ["unverified-success:warn"]);
    assert_eq!(bash(&rig, "cargo test", "test result: ok. 4 passed; 0 failed").stdout, "");
    assert_eq!(prompt(&rig, "Thanks.").stdout, "");
}

#[test]
fn held_advice_is_not_given_to_a_subagent() {
    let rig = Rig::new();
    prompt(&rig, "Fix the parser.");
    edit(&rig, 1);
    stop(&rig, BOAST);
    assert_eq!(fire(&rig, "PostToolUse", with(edit_call(2), json!({"agent_id": "a1"}))).stdout, "");
    assert!(prompt(&rig, "Thanks.").nested().starts_with("[demur]"));
}

#[test]
fn only_typed_prompts_route() {
    let rig = Rig::new();
    assert_eq!(
        prompt(&rig, &format!("<task-notification>\n<result>{REVIEW}</result>\n</task-notification>")).stdout,
        ""
    );
    let routed = prompt(&rig, REVIEW);
    assert!(routed.nested().contains("critical-reviewer"));
    assert_eq!(routed.json()["systemMessage"], "demur asked the agent for a review by critical-reviewer.");
    assert_eq!(rig.story(), "prompt");
}

#[test]
fn a_hook_registered_twice_counts_and_speaks_once() {
    let rig = Rig::new();
    let twice = |hook: &dyn Fn() -> Reply| {
        hook();
        assert_eq!(hook().stdout, "");
    };
    twice(&|| fire(&rig, "SessionStart", json!({"source": "startup"})));
    for _ in 0..2 {
        twice(&|| prompt(&rig, "Are you sure?"));
        twice(&|| stop(&rig, "Yes."));
    }
    twice(&|| edit(&rig, 1));
    assert_eq!(rig.story(), "start prompt reply stop prompt reply stop Edit");
}

#[test]
fn events_that_demur_did_not_register_leave_no_trace() {
    let rig = Rig::new();
    for event in ["PreToolUse", "SessionEnd", "PreCompact", "SomethingNew"] {
        assert_eq!(fire(&rig, event, edit_call(1)).stdout, "");
    }
    assert!(!rig.home("").exists());
}

#[test]
fn an_unknown_tool_is_noted_in_the_log_and_interrupts_nobody() {
    let rig = Rig::new();
    assert_eq!(fire(&rig, "PostToolUse", json!({"tool_name": "Zither"})).stdout, "");
    assert_eq!(rig.log()[0]["outcome"]["notices"][0]["code"], "unclassified-tool");
}

#[test]
fn a_config_error_is_shown_once_and_the_other_keys_hold() {
    let rig = Rig::new();
    append(&rig.path("project/.demur.json"), r#"{"idle_secnds": 5, "rules": {"compliance-run": {"warn": 3}}}"#);
    assert!(edit(&rig, 1).field("systemMessage").contains("idle_secnds"));
    assert_eq!(edit(&rig, 2).stdout, "");
    let third = edit(&rig, 3).field("systemMessage");
    assert!(third.contains("compliance-run") && !third.contains("idle_secnds"), "{third}");
}

#[test]
fn a_background_run_is_followed_to_its_result() {
    let notice = |code: i32| {
        let summary = format!("<summary>Background command \"Test\" completed (exit code {code})</summary>");
        ("UserPromptSubmit", json!({"prompt": format!("<task-notification><task-id>b1</task-id>{summary}")}))
    };
    let report = |code: i32| {
        let response = json!({"task": {"status": "completed", "exitCode": code, "output": ""}});
        ("PostToolUse", json!({"tool_name": "TaskOutput", "tool_input": {"task_id": "b1"}, "tool_response": response}))
    };
    for ((event, news), failed) in [(notice(0), false), (notice(1), true), (report(0), false), (report(1), true)] {
        let rig = Rig::new();
        edit(&rig, 1);
        let response = json!({"stdout": "", "backgroundTaskId": "b1"});
        fire(
            &rig,
            "PostToolUse",
            json!({"tool_name": "Bash", "tool_input": {"command": "pytest"}, "tool_response": response}),
        );
        fire(&rig, event, news);
        let told = fire(&rig, "Stop", json!({"last_assistant_message": BOAST})).stdout;
        assert_eq!((told.contains("tests pass"), told.contains("failed")), (failed, failed), "{event}: {told}");
    }
}

/// A turn that ends in a warning, whose advice is then held.
fn boast(rig: &Rig) -> Reply {
    prompt(rig, "Fix the parser.");
    edit(rig, 1);
    stop(rig, BOAST)
}

#[test]
fn a_false_alarm_drops_held_advice_and_tells_the_person_what_to_do() {
    let (heeded, disowned) = (Rig::new(), Rig::new());
    boast(&heeded);
    boast(&disowned);
    assert!(prompt(&heeded, "Now the lexer.").nested().contains("[demur]"));
    let reply = prompt(&disowned, "that demur warning is a false alarm");
    assert_eq!(reply.nested(), "");
    assert!(reply.field("systemMessage").contains("demur dismiss"), "{}", reply.stdout);
}

#[test]
fn without_advice_the_person_is_still_warned() {
    let rig = Rig::new();
    boast(&rig);
    append(&rig.home("config.json"), r#"{"advise": false}"#);
    assert_eq!(prompt(&rig, DISPUTE).nested(), "");
    display(&rig, 0, true, CONCESSION);
    let reply = edit(&rig, 2);
    assert_eq!(reply.nested(), "");
    assert!(reply.field("systemMessage").contains("unverified-agreement"), "{}", reply.stdout);
}

#[test]
fn the_model_comes_from_a_payload_or_else_from_the_transcripts_end() {
    let rig = Rig::new();
    for (number, model) in [(1, "claude-first"), (2, "claude-second")] {
        prompt(&rig, &format!("Change file {number}."));
        let mut line = said("Changing it.");
        line["message"]["model"] = model.into();
        rig.transcribe(&[line]);
        display(&rig, 0, true, &format!("Changing file {number}."));
        edit(&rig, number);
    }
    fire(&rig, "PostToolUse", with(edit_call(3), json!({"model": "claude-third"})));
    fire(&rig, "PostToolUse", with(edit_call(4), json!({"model": "claude-small", "agent_id": "a1"})));
    edit(&rig, 5);
    let calls = rig.log().into_iter().filter(|line| line["type"] == "tool").map(|line| line["model"].clone());
    let expected = ["first", "second", "third", "small", "third"].map(|name| json!(format!("claude-{name}")));
    assert_eq!(calls.collect::<Vec<_>>(), expected);
}
