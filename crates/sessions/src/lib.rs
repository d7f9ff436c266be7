//! Puts agents' logs together as sessions. Every screen draws what this crate works out, so no two can disagree.
//!
//! The crate does no I/O and reads no clock. A [`Host`] supplies bytes when it is asked, and logs are read a slice
//! at a time, so events are never kept. Logs become groups (`groups`, `copies`), a group's events are merged in time
//! order (`replay`, `overlap`) and judged (`judge`), and the result is a [`Session`] or a [`Timeline`].
//!
//! ```
//! use std::{io, sync::Arc};
//! use demur_sessions::{Host, Log, Sessions};
//!
//! struct OneLog(&'static [u8]);
//!
//! impl Host for OneLog {
//!     fn read(&self, _path: &str, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
//!         io::Read::read(&mut &self.0[offset as usize..], buffer)
//!     }
//!
//!     fn config(&self, _cwd: Option<&str>) -> Arc<demur_core::Config> {
//!         Arc::default()
//!     }
//! }
//!
//! let (host, mut sessions) = (OneLog(br#"{"type":"tool","name":"Grep"}"#), Sessions::default());
//! sessions.add(Log::finished(&host, "run.jsonl"));
//! while sessions.work(&host) {}
//! assert_eq!(sessions.list()[0].actions.search, 1);
//! ```

mod bytes;
mod copies;
mod counters;
mod export;
mod groups;
mod host;
mod judge;
mod live;
mod log;
mod overlap;
mod past;
mod replay;
mod session;
mod set;
mod stored;
mod stream;
mod timeline;
mod totals;

pub use counters::Counter;
pub use export::ExportedLog;
pub use host::{Host, Problem};
pub use live::Liveness;
pub use log::{Log, LogIdentity};
pub use session::{Actions, Activity, Fate, Reported, Route, Session};
pub use set::Sessions;
pub use stored::STORED_VERSION;
pub use timeline::{SoFar, Step, StepCall, StepType, Timeline, Told};
pub use totals::{RuleTotals, Totals, Week, by_rule, by_week, worst_first};
