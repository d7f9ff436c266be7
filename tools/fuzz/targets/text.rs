//! The text rules and the router. The input is prompts and replies in turn, with a `|` between them.
#![no_main]

use demur_core::{Body, Event, State, ToolCall, ToolInput};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bodies = Vec::new();
    for (index, text) in String::from_utf8_lossy(bytes).split('|').map(String::from).enumerate() {
        if index % 2 == 0 {
            bodies.push(Body::Prompt { text });
            continue;
        }
        // The reply's length picks one of three turns: words alone, words then an edit, or an edit then words.
        let shape = text.len() % 3;
        let input = ToolInput::of("file_path", "src/cache.rs");
        let edit = Body::Tool(ToolCall { name: "Edit".into(), input, ..ToolCall::default() });
        let reply = Body::Reply { text, late: shape == 2 };
        bodies.extend(match shape {
            0 => vec![reply, Body::Stop],
            1 => vec![reply, edit, Body::Stop],
            _ => vec![edit, reply, Body::Stop],
        });
    }
    demur_fuzz::replay(State::new("default"), bodies.into_iter().map(Event::new));
});
