//! What the detector remembers about one session and its subagents: at most 16 KB, in storage the host provides.
//!
//! The stored form is JSON. A new field needs a default, so that older state still opens; a change of meaning
//! needs a new [`STATE_VERSION`] and a migration.

mod agents;
mod migrate;
mod standing;

pub(crate) use agents::{Agent, Subagents};
use demur_language::Model;
use serde::{Deserialize, Serialize};
use serde_json::Value;
pub(crate) use standing::{Standing, Standings};

use crate::compact::is_default;
use crate::facts::Observer;
use crate::fingerprints::Fingerprints;
use crate::routing::Cooldown;
use crate::{Clock, Error, Notice, NoticeCode, Result, digest, json, sanitize};

/// The version of the stored form.
pub const STATE_VERSION: u32 = 2;

/// Far above what is ever saved; anything longer is not state.
const MAX_STORED_BYTES: usize = 64 << 10;

/// One session's memory.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    v: u32,
    session: String,
    #[serde(default)]
    pub(crate) clock: Clock,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) recent_ids: Fingerprints<128>,
    /// Unknown tools that the person has been told about.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) unclassified: Fingerprints<24>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) standing: Standings,
    #[serde(default)]
    pub(crate) observer: Observer,
    #[serde(default)]
    pub(crate) main: Agent,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) subagents: Subagents,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) cooldown: Cooldown,
    /// Why this state was started afresh, until an outcome has said so.
    #[serde(skip)]
    pub(crate) restarted: Option<Notice>,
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
        json::to_string(self)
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
        self.observer.turn()
    }

    /// Reads prompts with this model until the state is saved. It lets `./x eval` leave a person out of training.
    #[must_use]
    pub fn with_model(mut self, model: Model) -> Self {
        self.observer.use_model(model);
        self
    }

    fn load(saved: &str) -> std::result::Result<Self, &'static str> {
        const DAMAGED: &str = "was damaged";
        if saved.len() > MAX_STORED_BYTES {
            return Err(DAMAGED);
        }
        if let Ok(state @ Self { v: STATE_VERSION, .. }) = serde_json::from_str(saved) {
            return Ok(state);
        }
        let other: Value = serde_json::from_str(saved).or(Err(DAMAGED))?;
        match other["v"].as_u64() {
            Some(1) => Self::deserialize(migrate::from_version_1(&other)).or(Err(DAMAGED)),
            Some(version) if version > STATE_VERSION.into() => Err("was written by a newer version of demur"),
            _ => Err(DAMAGED),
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
