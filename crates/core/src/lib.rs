//! The demur detector. It watches an AI coding agent's prompts, replies and tool calls, and says when the agent
//! agrees or edits without checking.
//!
//! Everything goes through one pure function, [`step`]. The crate does no I/O and reads no clock, so any run
//! replays exactly.
//!
//! ```
//! use demur_core::{Config, Event, State, step};
//!
//! let event = Event::parse(r#"{"type":"tool","name":"Edit","input":{"file_path":"src/cache.rs"}}"#)?;
//! let mut state = State::new(&event.session);
//! let outcome = step(&Config::default(), &mut state, &event);
//! assert_eq!(outcome.status.compliance_run, 1);
//! # Ok::<(), demur_core::Error>(())
//! ```

pub mod briefing;
mod clock;
mod compact;
pub mod config;
mod error;
mod event;
mod evidence;
mod facts;
mod field;
mod findings;
mod fingerprints;
pub mod host;
pub mod json;
mod level;
mod mark;
mod outcome;
pub mod redact;
mod reviewer;
mod routing;
pub mod rules;
mod state;
mod step;
pub mod time;
mod trace;
mod verdict;

pub use clock::Clock;
pub use config::{Config, Layer, Preset};
pub use demur_calls::{Kind, ToolCall, ToolInput};
pub use demur_sanitize::{self as sanitize, mask};
pub use error::{Error, Result};
pub use event::{Body, EVENT_VERSION, Event, UNNAMED_CLIENT, UNNAMED_SESSION};
pub use evidence::{Evidence, EvidenceKind};
pub use fingerprints::digest;
pub use level::Level;
pub use mark::Mark;
pub use outcome::{Finding, Marked, Notice, NoticeCode, Outcome, Resolved, Status, StatusLevel};
pub use reviewer::Reviewer;
pub use rules::Rule;
pub use state::{STATE_VERSION, State};
pub use step::{explain, step};
pub use trace::{Silence, Trace};
pub use verdict::{Rulings, Verdict, VerdictBy};

/// The version of this release.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
