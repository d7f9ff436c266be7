//! The demur detector as an Extism plugin. Every export takes and gives JSON; `docs/embedding.md` has the contract.
//!
//! It imports neither WASI nor a host function, so it loads in any Extism host. Build it for
//! `wasm32-unknown-unknown`.

// Only a WASM host can supply Extism's imports, and the macOS and Windows linkers refuse to leave them open.
#![cfg(any(target_arch = "wasm32", clippy))]

mod manifest;
mod request;
mod roster;
mod sessions;

use demur_core::host::{self, Stepped, SteppedBatch};
use demur_core::{Outcome, json};
use extism_pdk::{FnResult, Json, plugin_fn};

/// An event in, its outcome out. The session's state stays in the host's vars.
#[plugin_fn]
pub fn observe(input: Vec<u8>) -> FnResult<Json<Outcome>> {
    let event = host::event(&String::from_utf8_lossy(&input))?;
    Ok(Json(sessions::observe(&*manifest::config()?, &event)?))
}

/// `{session}` in, `{forgotten}` out: whether `observe` held any state for it.
#[plugin_fn]
pub fn forget(input: Vec<u8>) -> FnResult<serde_json::Value> {
    let request::Forget { session } = request::parse(&input)?;
    // An event with an empty session belongs to this one too.
    let session = if session.is_empty() { demur_core::UNNAMED_SESSION } else { &session };
    Ok(serde_json::json!({ "forgotten": sessions::forget(session)? }))
}

/// `{state, event, config?}` in, `{state, outcome}` out. It touches no vars.
#[plugin_fn]
pub fn step(input: Vec<u8>) -> FnResult<Json<Stepped>> {
    let request::Step { state, event, config } = request::parse(&input)?;
    let event = host::event(event.get())?;
    Ok(Json(host::step(&*config.resolve()?, state.as_deref(), &event)?))
}

/// `{state, events, config?}` in, `{state, outcomes}` out. One bad event fails them all.
#[plugin_fn]
pub fn step_batch(input: Vec<u8>) -> FnResult<Json<SteppedBatch>> {
    let request::StepBatch { state, events, config } = request::parse(&input)?;
    let events: Vec<&str> = events.iter().map(|event| event.get()).collect();
    Ok(Json(host::step_batch(&*config.resolve()?, state.as_deref(), &events)?))
}

/// Nothing or `{config}` in, the briefing out.
#[plugin_fn]
pub fn briefing(input: Vec<u8>) -> FnResult<String> {
    let request::Texts { config } = request::parse(&input)?;
    Ok(json::to_string(&demur_core::briefing::text(&*config.resolve()?)))
}

/// Nothing or `{config}` in, `[{name, description, instructions}]` out.
#[plugin_fn]
pub fn reviewers(input: Vec<u8>) -> FnResult<String> {
    let request::Texts { config } = request::parse(&input)?;
    Ok(json::to_string(&host::reviewers(&*config.resolve()?)))
}

/// Every rule's manual page.
#[plugin_fn]
pub fn rules() -> FnResult<String> {
    Ok(json::to_string(&demur_core::rules::ALL))
}

/// The JSON Schemas of `event`, `outcome` and `config`.
#[plugin_fn]
pub fn schemas() -> FnResult<&'static str> {
    Ok(host::SCHEMAS)
}

/// The version of this release.
#[plugin_fn]
pub fn version() -> FnResult<Json<&'static str>> {
    Ok(Json(demur_core::VERSION))
}
