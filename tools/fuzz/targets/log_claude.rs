//! The reader of Claude Code transcripts.
#![no_main]

use demur_formats::Format;

libfuzzer_sys::fuzz_target!(|log: &[u8]| demur_fuzz::read_log(Format::Claude, log));
