//! Properties of the whole step, and of what it stores. Rule behaviour is in the scenario suite.

mod config;
mod generate;
mod properties;
mod redaction;
mod state;
