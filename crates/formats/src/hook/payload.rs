//! One payload, once it has been read.

use demur_core::{Body, Event};

use super::moment::Moment;
use crate::Client;

/// One run of a hook.
#[derive(Clone)]
pub struct Hook {
    /// The client that wrote the payload.
    pub client: Client,
    pub session: String,
    pub cwd: Option<String>,
    /// The subagent that the hook ran for.
    pub agent: Option<String>,
    pub(crate) agent_type: Option<String>,
    /// The hook event's name, as the client's settings spell it.
    pub(crate) name: &'static str,
    pub(crate) at: Option<i64>,
    pub(crate) transcript: Option<String>,
    /// The model as the payload names it, which may be a placeholder.
    pub(crate) model: Option<String>,
    /// What tells this hook from an earlier one of its name: why the session starts, or the prompt being worked on.
    pub(crate) occasion: String,
    pub(crate) moment: Moment,
}

impl Hook {
    /// Whether this is a hook event that demur has no use for.
    pub fn is_ignored(&self) -> bool {
        matches!(self.moment, Moment::Ignored)
    }

    pub fn is_start(&self) -> bool {
        matches!(self.moment, Moment::Start { .. })
    }

    /// An event of this hook's session and agent.
    pub(crate) fn event(&self, body: Body, at: i64) -> Event {
        Event {
            session: self.session.clone(),
            client: self.client.name().into(),
            at: Some(at),
            cwd: self.cwd.clone(),
            agent: self.agent.clone(),
            agent_type: self.agent_type.clone(),
            ..Event::new(body)
        }
    }
}
