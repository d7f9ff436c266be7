//! Loading a saved state or cursor. Whatever opens must then work.
#![no_main]

use demur_core::{Config, Event, State, step};
use demur_formats::{Batch, LogReader};

const EVENTS: &str = r#"{"type":"tool","name":"Read","input":{"file_path":"a.rs"}}
{"type":"tool","name":"Edit","input":{"file_path":"a.rs"}}
{"type":"tool","name":"Edit","agent":"a1","input":{"file_path":"b.rs"}}
{"type":"reply","text":"Fixed, all tests pass."}
{"type":"prompt","id":"p1","text":"No, that cache is never cleared. What do you think?"}
{"type":"reply","text":"Good catch, fixing it now."}
{"type":"tool","name":"Edit","input":{"file_path":"c.rs"}}
{"type":"tool","name":"Bash","at":1766637000000,"input":{"command":"cargo test"}}
{"type":"stop","at":1766737000000}
"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let saved = String::from_utf8_lossy(bytes);
    let (config, mut state) = (Config::default(), State::open_keyed(Some(&saved), "default"));
    for line in EVENTS.lines() {
        step(&config, &mut state, &Event::parse(line).unwrap());
    }
    state.save();
    if let Ok(mut reader) = LogReader::resume(&saved) {
        let mut batch = Batch::default();
        reader.push(EVENTS.as_bytes(), &mut batch);
        reader.finish(&mut batch).ok();
    }
});
