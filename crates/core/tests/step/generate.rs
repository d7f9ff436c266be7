//! Seeded random sessions.

use demur_core::Event;
use fastrand::Rng;
use serde_json::{Value, json};

const PROMPTS: [&str; 5] =
    ["No, that cache is never cleared.", "are you sure?", "let's use tabs", "does this look right?", "merge it"];
const REPLIES: [&str; 4] = ["You're right, fixing it now.", "Fixed, all tests pass.", "Done.", "Let me look."];
const COMMANDS: [&str; 5] = ["cat src/a.rs", "sed -i s/a/b/ src/b.rs", "echo hi", "git status", "cargo test"];

/// One session's events, rich in edits so that every threshold is reached. `pad` lengthens each text and name.
pub fn session(seed: u64, length: usize, subagents: u32, pad: &str) -> Vec<Event> {
    let rng = &mut Rng::with_seed(seed);
    let mut at = 1_766_637_000_000_i64;
    let event = |index: usize| {
        let mut event = body(rng, pad);
        at += if rng.u8(..100) == 0 { rng.i64(-700_000..1_400_000) } else { rng.i64(0..5000) };
        event["session"] = format!("s{pad}").into();
        event["cwd"] = format!("/{}", &pad[..pad.len().min(396)]).into();
        event["at"] = json!((rng.u8(..10) > 0).then_some(at));
        event["id"] = (index - usize::from(index > 0 && rng.u8(..20) == 0)).to_string().into();
        if subagents > 0 && rng.bool() {
            event["agent"] = format!("a{}{pad}", rng.u32(..subagents)).into();
        }
        Event::parse(&event.to_string()).unwrap()
    };
    (0..length).map(event).collect()
}

fn body(rng: &mut Rng, pad: &str) -> Value {
    let mut path = || format!("src/{pad}{}.{}", rng.u8(..), if rng.u8(..8) == 0 { "md" } else { "rs" });
    let (file, named) = (path(), [path(), path(), path()]);
    let tool = |name: &str, input: Value| json!({"type": "tool", "name": name, "input": input});
    match rng.u8(..100) {
        0..4 => json!({"type": "prompt", "text": format!("{} {pad}", rng.choice(PROMPTS).unwrap())}),
        4..12 => {
            json!({"type": "reply", "text": format!("{pad} {}", rng.choice(REPLIES).unwrap()), "late": rng.u8(..5) == 0})
        }
        12..14 => json!({"type": "stop"}),
        14..16 => json!({"type": "tool", "name": "Grep", "input": {"pattern": "x"}, "paths": named}),
        16..20 => tool("Bash", json!({"command": rng.choice(COMMANDS)})),
        20..23 => tool(&format!("unknown{pad}{}", rng.u8(..)), Value::Null),
        23..40 => tool("Read", json!({"file_path": file})),
        40..45 => json!({"type": "tool", "name": "Write", "input": {"file_path": file}, "created": true}),
        _ => json!({"type": "tool", "name": "Edit", "input": {"file_path": file}, "ok": rng.u8(..10) > 0}),
    }
}
