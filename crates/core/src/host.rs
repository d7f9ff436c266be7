//! The parts of the host interface that the JavaScript package and the Extism plugin share, so that neither holds
//! logic of its own.

use serde::Serialize;

use crate::{Config, Event, Outcome, Result, Reviewer, State};

/// The answer of `step`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stepped {
    /// Opaque. Store it, and pass it with the session's next event.
    pub state: String,
    pub outcome: Outcome,
}

/// The answer of the batch form of `step`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SteppedBatch {
    /// Opaque. Null only when there was neither a state nor an event.
    pub state: Option<String>,
    /// One for each event, in order.
    pub outcomes: Vec<Outcome>,
}

/// What a host needs to start a reviewer.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ReviewerInfo<'a> {
    pub name: Reviewer,
    /// When to call it.
    pub description: &'static str,
    /// Its system prompt.
    pub instructions: &'a str,
}

/// Reads an event, saying in any error that the event is at fault.
pub fn event(text: &str) -> Result<Event> {
    Event::parse(text).map_err(|error| error.within("event"))
}

/// One step from stored state to stored state.
pub fn step(config: &Config, saved: Option<&str>, event: &Event) -> Result<Stepped> {
    let mut state = State::open(saved, &event.session).map_err(|error| error.within("event"))?;
    let outcome = crate::step(config, &mut state, event);
    Ok(Stepped { state: state.save(), outcome })
}

/// Steps through several events of one session, each given as JSON text. One bad event fails them all.
pub fn step_batch(config: &Config, saved: Option<&str>, events: &[&str]) -> Result<SteppedBatch> {
    let mut opened: Option<State> = None;
    let mut outcomes = Vec::with_capacity(events.len());
    for (index, text) in events.iter().enumerate() {
        let at_index = |error: crate::Error| error.within(&format!("events[{index}]"));
        let event = Event::parse(text).map_err(at_index)?;
        let state = match &mut opened {
            Some(state) => state,
            None => opened.insert(State::open(saved, &event.session).map_err(at_index)?),
        };
        state.check_session(&event.session).map_err(at_index)?;
        outcomes.push(crate::step(config, state, &event));
    }
    Ok(SteppedBatch { state: opened.map(|state| state.save()).or(saved.map(String::from)), outcomes })
}

pub fn reviewers(config: &Config) -> [ReviewerInfo<'_>; 2] {
    Reviewer::ALL.map(|name| ReviewerInfo {
        name,
        description: name.description(),
        instructions: name.instructions(config),
    })
}

/// The JSON Schemas of `event`, `outcome` and `config`, as one JSON object.
pub const SCHEMAS: &str = include_str!("../schema/all.min.json");
