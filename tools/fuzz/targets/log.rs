//! Every log reader in the registry, or the one whose client `DEMUR_FUZZ_CLIENT` names.
#![no_main]

use std::sync::LazyLock;

use demur_core::{State, json};
use demur_formats::{Batch, Client, LogReader};

static NAMED: LazyLock<Option<Client>> = LazyLock::new(|| {
    let name = std::env::var("DEMUR_FUZZ_CLIENT").ok()?;
    Some(Client::from_name(&name).unwrap_or_else(|| panic!("no client is called {name}")))
});

libfuzzer_sys::fuzz_target!(|log: &[u8]| {
    // A log that no client claims goes to one that its length picks, as a log of a known format does.
    let detected = || LogReader::new("log.jsonl");
    let forced = NAMED.or_else(|| {
        let mut reader = detected();
        read(&mut reader, log, usize::MAX);
        reader.format().is_none().then(|| Client::ALL[log.len() % Client::ALL.len()])
    });
    let open = || forced.map_or_else(detected, LogReader::of);

    let whole = read(&mut open(), log, usize::MAX);
    assert_eq!(json::to_string(&whole), json::to_string(&read(&mut open(), log, 1 + log.len() % 61)));
    demur_fuzz::replay(State::new("default"), whole.entries.into_iter().map(|entry| entry.event));
    follow(open(), log);
});

fn read(reader: &mut LogReader, log: &[u8], chunk: usize) -> Batch {
    let mut batch = Batch::default();
    log.chunks(chunk).for_each(|bytes| reader.push(bytes, &mut batch));
    // A log in which nothing is recognised is an error, not a crash.
    reader.finish(&mut batch).ok();
    batch
}

/// Reads as a follower does, from a cursor each time, while the log grows and is then written anew.
fn follow(mut reader: LogReader, log: &[u8]) {
    let mut batch = Batch::default();
    for end in [log.len() / 3, log.len() / 2, log.len(), 0, log.len()] {
        if end == 0 {
            reader.rewind();
        }
        reader.push(log.get(reader.offset() as usize..end).unwrap_or_default(), &mut batch);
        reader.settle(&mut batch);
        reader = LogReader::resume(&reader.cursor()).expect("a reader's own cursor opens");
    }
}
