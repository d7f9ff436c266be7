//! Turns an event into facts: what happened, in the terms that the rules judge. Nothing here raises a finding.

mod activity;
mod called;
mod conversation;
mod excuse;
mod fact;
mod trail;
mod turn;

pub(crate) use activity::Activity;
pub(crate) use called::{Called, Place};
use conversation::Conversation;
use demur_calls::{Call, Settings};
use demur_language::Models;
pub(crate) use excuse::Excuse;
use excuse::KnownFiles;
pub(crate) use fact::{Fact, Listener, Said};
use serde::{Deserialize, Serialize};
pub(crate) use trail::{Modification, Trail};
pub(crate) use turn::{Basis, Edit, Tone, Turn};

use crate::compact::is_default;
use crate::{Event, ToolCall};

/// Longer than any real working folder, and short enough to keep.
const MAX_CWD_BYTES: usize = 400;

/// What must be remembered of a session to understand its next event.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Observer {
    #[serde(skip_serializing_if = "is_default")]
    cwd: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    files: KnownFiles,
    #[serde(skip_serializing_if = "is_default")]
    conversation: Conversation,
}

impl Observer {
    /// The session's prompts so far.
    pub fn turn(&self) -> u32 {
        self.conversation.number
    }

    pub fn use_models(&mut self, models: &'static Models) {
        self.conversation.models = Some(models);
    }

    pub fn pause(&mut self) {
        self.files.pause();
        self.conversation.pause();
    }

    /// A subagent may work in a folder of its own, which must not move the main agent's.
    pub fn keep_cwd(&mut self, event: &Event) {
        if let Some(cwd) = &event.cwd
            && self.cwd.as_ref() != Some(cwd)
            && (event.agent.is_none() || self.cwd.is_none())
        {
            let fits = cwd.len() <= MAX_CWD_BYTES && !cwd.contains(char::is_control);
            self.cwd = fits.then(|| cwd.clone());
        }
    }

    /// `call` is the number of the main agent's latest call. Under `classic` no words are read.
    pub fn prompt(&mut self, text: &str, call: u32, classic: bool, tell: &mut Listener) {
        self.stop(call, tell);
        self.files.new_turn();
        self.conversation.prompt(if classic { "" } else { text }, call, tell);
    }

    pub fn reply(&mut self, text: &str, late: bool, call: u32, classic: bool, tell: &mut Listener) {
        if !classic && !text.trim().is_empty() {
            self.conversation.reply(text, late, call, tell);
        }
    }

    pub fn stop(&mut self, call: u32, tell: &mut Listener) {
        self.conversation.stop(call, tell);
    }

    /// Says what the call did. `activity` is that of the agent that made the call.
    pub fn call(
        &mut self,
        event: &Event,
        tool: &ToolCall,
        settings: Settings,
        activity: &mut Activity,
        tell: &mut Listener,
    ) -> Call {
        let cwd = event.cwd.as_deref().or(self.cwd.as_deref());
        let meaning = demur_calls::classify(tool, cwd, settings);
        let place = Place { turn: self.conversation.number, call: activity.next_call() };
        let called = Called { tool, meaning: &meaning, cwd, place, by_subagent: event.agent.is_some() };
        if event.agent.is_none() && !settings.classic {
            self.conversation.call(&called, tell);
        }
        let agent = event.agent.as_deref().unwrap_or_default();
        let excuses = (!settings.classic).then(|| {
            self.files.learn(agent, &called);
            &self.files
        });
        activity.record(agent, &called, excuses);
        let modification = activity.trail.last().filter(|edit| edit.call == place.call);
        tell(place, Fact::Call { called: &called, modification, trail: &activity.trail, calls: activity.calls });
        meaning
    }
}
