//! What the fuzz targets share.

use demur_core::{Config, Event, State, step};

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
