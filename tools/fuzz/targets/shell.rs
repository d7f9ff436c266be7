//! The shell classifier, masking and redaction. The input is a command and its output, with `¦` between them.
#![no_main]

use demur_calls::classify;
use demur_core::{Body, Config, Event, Kind, ToolCall, ToolInput, mask, redact};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The seeds are one a line, and write a line break as the classifier's examples do.
    let text = String::from_utf8_lossy(bytes).replace(" \\n", "\n");
    let (command, output) = text.split_once('¦').unwrap_or((&text, ""));
    let config = Config::default();
    for (name, cwd) in [("Bash", Some("/home/dev/shop")), ("PowerShell", Some(r"C:\shop")), ("apply_patch", None)] {
        let input = ToolInput::of("command", command);
        let call = ToolCall { name: name.into(), input, output: Some(output.into()), ..ToolCall::default() };
        let meaning = classify(&call, cwd, config.calls());
        assert!(meaning.edited.is_empty() || matches!(meaning.kind, Kind::Modify | Kind::Verify));
        assert!(meaning.kind != Kind::Verify || !meaning.runs.is_empty());
        redact::event(Event::new(Body::Tool(call)));
    }
    let masked = mask::secrets(&text);
    assert_eq!(mask::secrets(&masked), masked);
});
