//! Many hooks at once, and hooks that are killed.

use std::process::Child;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::rig::*;
use crate::{claude, copilot};

/// Starts every process before any has its payload.
fn at_once(rig: &Rig, client: &str, payloads: &[Value]) -> Vec<Reply> {
    let waiting: Vec<Child> = payloads.iter().map(|_| rig.command(DEMUR, &["hook", client]).spawn().unwrap()).collect();
    let running: Vec<Child> =
        waiting.into_iter().zip(payloads).map(|(child, payload)| feed(child, payload.to_string().as_bytes())).collect();
    running.into_iter().map(finish).collect()
}

fn calls_counted(rig: &Rig) -> Vec<u64> {
    rig.log().iter().map(|line| line["outcome"]["status"]["calls"].as_u64().unwrap()).collect()
}

#[test]
fn fifty_calls_that_each_fire_two_hooks_count_fifty() {
    let rig = Rig::new();
    let call = |number| claude::payload(&rig, "PostToolUse", claude::edit_call(number));
    let replies = at_once(&rig, "claude", &(0..100).map(|number| call(number / 2)).collect::<Vec<_>>());
    assert_eq!(calls_counted(&rig), (1..=50).collect::<Vec<_>>());
    assert_eq!(rig.warnings(), ["compliance-run:warn", "compliance-run:escalate", "modification-ratio:warn"]);
    assert_eq!(replies.iter().filter(|reply| !reply.stdout.is_empty()).count(), 3);
}

#[test]
fn fifty_calls_that_look_alike_count_fifty() {
    let by_timestamp = |rig: &Rig, number: i64| copilot::edit_payload(rig, number);
    let by_nothing = |_: &Rig, _: i64| edit_event(1);
    for (client, payload) in [("copilot", by_timestamp as fn(&Rig, i64) -> Value), ("generic", by_nothing)] {
        let rig = Rig::new();
        at_once(&rig, client, &(0..50).map(|number| payload(&rig, number)).collect::<Vec<_>>());
        assert_eq!(calls_counted(&rig), (1..=50).collect::<Vec<_>>(), "{client}");
    }
}

#[test]
fn a_thousand_kills_lose_no_answered_event() {
    let rig = Rig::new();
    let mut random = fastrand::Rng::with_seed(7);
    let started = Instant::now();
    rig.edit(0);
    // Kept near a hook's real lifetime, so that on any machine the kills fall all over it.
    let mut span = started.elapsed();
    let (mut answered, mut killed, mut number) = (Vec::new(), 0, 0);
    while killed < 1000 {
        number += 1;
        let name = if random.u8(..12) == 0 { "Grep" } else { "Edit" };
        let event = with(edit_event(number), json!({"id": number.to_string(), "name": name}));
        let mut child = feed(rig.command(DEMUR, &["hook", "generic"]).spawn().unwrap(), event.to_string().as_bytes());
        std::thread::sleep(span.mul_f64(random.f64()));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        killed += usize::from(!output.status.success());
        span = span.mul_f64(if output.status.success() { 0.8 } else { 1.05 }).min(Duration::from_millis(50));
        if !output.stdout.is_empty() {
            answered.push(event["id"].clone());
        }
    }
    rig.edit(0);

    let log = rig.log();
    assert!(!answered.is_empty());
    assert!(answered.iter().all(|id| log.iter().any(|line| line["id"] == *id)));
    assert_eq!(calls_counted(&rig), (1..=log.len() as u64).collect::<Vec<_>>());
    rig.warnings();
}
