//! The reader of demur's own event logs.
#![no_main]

use demur_formats::Format;

libfuzzer_sys::fuzz_target!(|log: &[u8]| demur_fuzz::read_log(Format::Demur, log));
