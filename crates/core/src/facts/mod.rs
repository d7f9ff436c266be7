//! Turns an event into facts: what happened, in the terms that the rules judge. Nothing here raises a finding.

mod activity;
mod called;
mod conversation;
mod excuse;
mod fact;
mod files;
mod reading;
mod trail;
mod turn;

pub(crate) use activity::Activity;
pub(crate) use called::{Called, Place};
use conversation::Conversation;
use demur_calls::{Call, Settings, path};
use demur_language::{Model, label};
pub(crate) use excuse::Excuse;
use excuse::KnownFiles;
pub(crate) use fact::{Fact, Listener, Said};
use serde::{Deserialize, Serialize};
pub(crate) use trail::{Modification, Trail};
pub(crate) use turn::{Basis, Edit, Target, Turn};

use crate::compact::is_default;
use crate::evidence::Quote;
use crate::{Event, ToolCall};

/// Longer than any real working folder, and short enough to keep.
const MAX_CWD_BYTES: usize = 400;

/// What must be remembered of a session to understand its next event.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Observer {
    #[serde(skip_serializing_if = "is_default")]
    cwd: Option<String>,
    /// The project's folder, while the agent works in one below it.
    #[serde(skip_serializing_if = "is_default")]
    root: Option<String>,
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

    pub fn use_model(&mut self, model: Model) {
        self.conversation.model = Some(model);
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
            self.root = self.root.take().or(self.cwd.take()).filter(|root| is_below(cwd, root));
            self.cwd = fits.then(|| cwd.clone());
        }
    }

    /// `main` is the main agent's activity. Under `classic` no words are read.
    pub fn prompt(&mut self, text: &str, main: &mut Activity, classic: bool, tell: &mut Listener) {
        self.stop(main, tell);
        self.files.new_turn();
        main.checked_in_turn = false;
        self.conversation.prompt(if classic { "" } else { text }, main.call, tell);
    }

    /// `speaker` is the activity of the agent that replied.
    pub fn reply(&mut self, text: &str, late: bool, speaker: &Activity, is_main: bool, tell: &mut Listener) {
        if is_main && !text.trim().is_empty() {
            self.conversation.reply(text, late, speaker.call, tell);
        }
        if let label::Labels { count: count @ 1.., fact } = label::read(text) {
            let fact = fact.map(|claim| Quote::of(self.turn(), claim));
            tell(self.place(speaker), Fact::Labelled { count, fact: fact.as_ref(), has_looked: speaker.has_looked });
        }
    }

    pub fn stop(&mut self, main: &Activity, tell: &mut Listener) {
        tell(self.place(main), Fact::Stop { trail: &main.trail, calls: main.calls });
        self.conversation.stop(main.call, tell);
    }

    pub fn place(&self, activity: &Activity) -> Place {
        Place { turn: self.turn(), call: activity.call }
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
        let root = self.root.as_deref().filter(|root| cwd.is_some_and(|cwd| is_below(cwd, root))).or(cwd);
        let called = Called { tool, meaning: &meaning, cwd, root, place, by_subagent: event.agent.is_some() };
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
        let prepared = !settings.classic && (activity.checked_in_turn || self.conversation.follows_plan);
        tell(
            place,
            Fact::Call { called: &called, modification, trail: &activity.trail, calls: activity.calls, prepared },
        );
        meaning
    }
}

fn is_below(folder: &str, root: &str) -> bool {
    let folder = path::resolve(folder, None);
    path::relative(&folder, Some(root)) != folder
}
