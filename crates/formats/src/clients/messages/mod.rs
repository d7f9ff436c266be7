//! An agent of one's own, known by the messages that it sends to OpenAI's or Anthropic's API.

mod calls;
mod item;
mod markup;
mod transcript;

pub(super) use transcript::Reader;

use crate::client::{Adapter, Home, SharedFolder, Spec};
use crate::install::Install;

pub(super) const INSTALL: Option<&dyn Install> = None;

pub(super) static ADAPTER: Adapter = Adapter {
    // Such logs lie wherever their owner puts them, so nothing is looked for.
    spec: Spec {
        id: "messages",
        title: "API messages",
        home: Home::new("", None),
        logs: &[],
        resume: None,
        export: Some("Your own agent’s OpenAI- or Anthropic-style messages, as JSON"),
    },
    logs: &SharedFolder,
    hooks: None,
};
