//! Sessions in the host's vars: one var each, so that an event costs the same however many are live.
//!
//! A host does not roll vars back when a call fails, so nothing is written until nothing here can fail.

use std::cell::Cell;

use demur_core::{Config, Event, Notice, NoticeCode, Outcome, State, digest};
use extism_pdk::{Error, var};

use crate::manifest;
use crate::roster::Roster;

const ROSTER_VAR: &str = "demur:ledger";

thread_local! {
    /// Newer than the roster's var in the order of sessions, which changes at every event. It is taken out while in
    /// use, so after an error or a trap the next call finds none and reads the var.
    static ROSTER: Cell<Option<Roster>> = const { Cell::new(None) };
}

pub fn observe(config: &Config, event: &Event) -> Result<Outcome, Error> {
    let key = key(&event.session);
    let mut state = State::open_keyed(read(&var_name(key))?.as_deref(), &event.session);
    let mut outcome = demur_core::step(config, &mut state, event);
    with_roster(|roster| store(roster, key, &state.save(), event.at, &mut outcome))?;
    Ok(outcome)
}

/// Drops a session, and says whether there was one.
pub fn forget(session: &str) -> Result<bool, Error> {
    let key = key(session);
    let held = var::get_memory(var_name(key))?.is_some();
    if held {
        var::remove(var_name(key))?;
        with_roster(|roster| {
            roster.remove(key);
            var::set(ROSTER_VAR, roster.save())
        })?;
    }
    Ok(held)
}

fn store(roster: &mut Roster, key: u64, state: &str, now: Option<i64>, outcome: &mut Outcome) -> Result<(), Error> {
    if roster.touch(key, state.len(), outcome.status.expires_at) {
        return var::set(var_name(key), state);
    }
    let budget = manifest::var_budget()?;
    roster.enter(key, state.len(), outcome.status.expires_at);
    // In this order, a host that refuses a write is left with every session as it was, and none that is not listed.
    var::set(ROSTER_VAR, roster.save())?;
    var::set(var_name(key), state)?;
    let mut live = 0;
    for (dropped, is_live) in roster.evict(budget, now) {
        var::remove(var_name(dropped))?;
        live += usize::from(is_live);
    }
    if live > 0 {
        let sessions = if live == 1 { "another live session".into() } else { format!("{live} other live sessions") };
        let message = format!(
            "demur dropped {sessions} to stay within `var_budget`. A dropped session counts from zero again. Raise the \
             budget, `forget` sessions that have ended, or use `step`."
        );
        outcome.notices.push(Notice::new(NoticeCode::SessionDropped, message));
    }
    Ok(())
}

fn with_roster(work: impl FnOnce(&mut Roster) -> Result<(), Error>) -> Result<(), Error> {
    let mut roster = match ROSTER.take() {
        Some(roster) => roster,
        None => Roster::open(&read(ROSTER_VAR)?.unwrap_or_default()),
    };
    work(&mut roster)?;
    ROSTER.set(Some(roster));
    Ok(())
}

/// A var that is not text is damaged like any other, and must not fail every later call.
fn read(name: &str) -> Result<Option<String>, Error> {
    Ok(var::get::<Vec<u8>>(name)?.map(|bytes| String::from_utf8(bytes).unwrap_or_else(|_| "\u{fffd}".into())))
}

/// A hash, since a session id may be of any length.
fn key(session: &str) -> u64 {
    digest(&[session.as_bytes()])
}

fn var_name(key: u64) -> String {
    format!("demur:{key}")
}
