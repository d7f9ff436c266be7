//! What the detector remembers about one session and its subagents: at most 16 KB, in storage the host provides.
//!
//! The stored form is JSON. A new field needs a default, so that older state still opens; a change of meaning
//! needs a new [`STATE_VERSION`] and a migration.

mod clock;
mod fingerprints;
mod standing;
mod subagents;

pub use clock::Clock;
pub(crate) use fingerprints::Fingerprints;
pub use fingerprints::digest;
use serde::{Deserialize, Serialize};
pub(crate) use standing::{Standing, Standings};
pub(crate) use subagents::Subagents;

use crate::routing::Cooldown;
use crate::rules::conversation::Conversation;
use crate::rules::counters::{Counters, KnownFiles};
use crate::rules::unverified_success::Untested;
use crate::{Error, Notice, NoticeCode, Result, json, sanitize};

/// The version of the stored form.
pub const STATE_VERSION: u32 = 1;

/// Far above what is ever saved; anything longer is not state.
const MAX_STORED_BYTES: usize = 64 << 10;

/// One session's memory.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    v: u32,
    session: String,
    #[serde(default)]
    pub(crate) turn: u32,
    /// A prompt has started a turn that nothing has ended yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) turn_open: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) cwd: Option<String>,
    #[serde(default)]
    pub(crate) clock: Clock,
    #[serde(default, skip_serializing_if = "Fingerprints::is_empty")]
    pub(crate) recent_ids: Fingerprints<128>,
    /// Unknown tools that the person has been told about.
    #[serde(default, skip_serializing_if = "Fingerprints::is_empty")]
    pub(crate) unclassified: Fingerprints<24>,
    #[serde(default, skip_serializing_if = "Standings::is_empty")]
    pub(crate) standing: Standings,
    #[serde(default)]
    pub(crate) main: Counters,
    #[serde(default, skip_serializing_if = "Subagents::is_empty")]
    pub(crate) subagents: Subagents,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) files: KnownFiles,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) conversation: Conversation,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) untested: Untested,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) cooldown: Cooldown,
    /// Why this state was started afresh, until an outcome has said so.
    #[serde(skip)]
    pub(crate) restarted: Option<Notice>,
}

/// For `skip_serializing_if`: defaults are left out, which keeps state small and quick to load.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl State {
    pub fn new(session: &str) -> Self {
        Self { v: STATE_VERSION, session: session_tag(session), ..Self::default() }
    }

    /// Opens what [`save`](Self::save) gave, or starts a session if there is nothing. State that is damaged or from
    /// a newer version restarts the session, with a notice on the next outcome. Another session's is an error.
    pub fn open(saved: Option<&str>, session: &str) -> Result<Self> {
        let Some(saved) = saved.filter(|saved| !saved.is_empty()) else { return Ok(Self::new(session)) };
        match Self::load(saved) {
            Ok(state) => state.check_session(session).map(|()| state),
            Err(cause) => Ok(Self::restart(session, cause)),
        }
    }

    /// Like [`open`](Self::open), for state that was stored under the session's own key, where another session's
    /// state is damage too.
    pub fn open_keyed(saved: Option<&str>, session: &str) -> Self {
        Self::open(saved, session).unwrap_or_else(|_| Self::restart(session, "belonged to another session"))
    }

    /// The state as opaque text.
    pub fn save(&self) -> String {
        json::to_plain_string(self)
    }

    /// An error unless this is the state of `session`.
    pub fn check_session(&self, session: &str) -> Result<()> {
        if self.session == session_tag(session) {
            return Ok(());
        }
        let (given, held) = (sanitize::line(session, 60), sanitize::line(&self.session, 60));
        Err(Error::field("session", &format!("is \"{given}\", but the state belongs to session \"{held}\"")))
    }

    /// The session's prompts so far.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    fn load(saved: &str) -> std::result::Result<Self, &'static str> {
        #[derive(Deserialize)]
        struct Header {
            v: u32,
        }
        if saved.len() > MAX_STORED_BYTES {
            return Err("was damaged");
        }
        match json::from_plain_str::<Self>(saved) {
            Ok(state) if state.v == STATE_VERSION => Ok(state),
            _ => match json::from_plain_str(saved) {
                Ok(Header { v }) if v > STATE_VERSION => Err("was written by a newer version of demur"),
                _ => Err("was damaged"),
            },
        }
    }

    fn restart(session: &str, cause: &str) -> Self {
        let message = format!("This session's stored state {cause}, so its counts start again.");
        Self { restarted: Some(Notice::new(NoticeCode::StateReset, message)), ..Self::new(session) }
    }
}

/// The id itself where it is short and plain, else its start and a hash.
fn session_tag(session: &str) -> String {
    let kept = sanitize::stored(session, 96);
    if kept == session { kept } else { format!("{kept}#{:016x}", digest(&[session.as_bytes()])) }
}
