//! Puts agents' logs together as sessions. Every screen draws what this crate works out, so no two can disagree.
//!
//! The crate does no I/O and reads no clock. A [`Host`] supplies bytes when it is asked, and logs are read a slice
//! at a time, so events are never kept. Logs become groups (`groups`, `copies`), a group's events are merged in time
//! order (`replay`, `overlap`) and judged (`tally`), and the result is a [`Session`] or a [`Timeline`].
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

mod answers;
mod breakdown;
mod bytes;
mod copies;
mod counters;
mod explanation;
mod export;
mod groups;
mod history;
mod host;
mod journal;
mod live;
mod log;
mod narrow;
mod overlap;
mod past;
mod questions;
mod replay;
mod reported;
mod rulebook;
mod score;
mod scorecard;
mod session;
mod set;
mod stored;
mod stream;
mod tally;
mod timeline;
mod totals;
mod verdicts;

pub use answers::Answers;
pub use breakdown::{By, Row, breakdown};
pub use counters::Counter;
pub use explanation::{Explanation, Reason};
pub use export::ExportedLog;
pub use host::{Host, Problem};
pub use live::Liveness;
pub use log::{Log, LogIdentity};
pub use questions::Question;
pub use reported::{Fate, Reported};
pub use score::{Conditions, Part, Score};
pub use session::{Actions, Activity, Route, Session};
pub use set::Sessions;
pub use timeline::{SoFar, Step, StepCall, StepType, Timeline, Told};
pub use totals::{RuleTotals, Totals, Week, by_rule, by_week, clearest, judged_turns, worst_first};
pub use verdicts::{Given, Verdicts};
