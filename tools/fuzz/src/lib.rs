//! What the fuzz targets share.

use demur_core::{Config, Event, State, json, step};
use demur_formats::{Batch, Format, LogReader};

/// The documented bound on one session's saved state.
const MAX_STATE: usize = 16 * 1024;

/// Steps through the events. The state must stay within its bound and survive being saved.
pub fn replay(mut state: State, events: impl IntoIterator<Item = Event>) {
    let config = Config::default();
    for event in events {
        step(&config, &mut state, &event);
    }
    let saved = state.save();
    assert!(saved.len() <= MAX_STATE, "the state has grown to {} bytes", saved.len());
    assert_eq!(State::open_keyed(Some(&saved), "default").save(), saved);
}

/// Reads a log whole and in chunks, which must agree, then resumes from its cursor and replays its events.
pub fn read_log(format: Format, log: &[u8]) {
    let read = |mut reader: LogReader, chunk: usize| {
        let mut batch = Batch::default();
        log.chunks(chunk).for_each(|bytes| reader.push(bytes, &mut batch));
        LogReader::resume(&reader.cursor()).expect("a reader's own cursor opens");
        // A log in which nothing is recognised is an error, not a crash.
        reader.finish(&mut batch).ok();
        batch
    };
    let whole = read(LogReader::of(format), usize::MAX);
    let chunked = read(LogReader::of(format), 1 + log.len() % 61);
    assert_eq!(json::to_string(&whole), json::to_string(&chunked));
    read(LogReader::new("log.jsonl"), usize::MAX);
    replay(State::new("default"), whole.entries.into_iter().map(|entry| entry.event));
}
