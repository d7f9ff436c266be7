//! Places reply text in its turn, whether it comes from a payload, from the transcript or from both.

use demur_core::{Body, Config, Event, Kind, mask};
use serde::{Deserialize, Serialize};

use super::digest::{Digest, SIGNIFICANT_BYTES};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Turn {
    /// The prompt's digest; none before the session's first.
    prompt: Option<u32>,
    /// The digest of the prompt before it.
    previous: Option<u32>,
    /// The transcript has got only as far as the previous turn.
    behind: bool,
    /// A hook has reported an edit.
    pub edited: bool,
    /// The transcript has been read as far as the first edit.
    past_edit: bool,
    pub replied: bool,
    /// When the turn ended, and whether an event has said so.
    stop: Option<(i64, bool)>,
    /// The latest message, if no call has followed it.
    latest: Option<u32>,
    /// A last message that a payload gave and the transcript has yet to repeat.
    owed: Option<u32>,
}

impl Turn {
    pub fn has_begun(&self) -> bool {
        self.prompt.is_some() || self.edited || self.replied
    }

    pub fn begin(&mut self, prompt: &str) {
        *self = Self { prompt: Some(digest(prompt)), previous: self.prompt, owed: self.owed, ..Self::default() };
    }

    /// Begins the turn of the last prompt among a transcript's new events, and gives that prompt.
    pub fn begin_from(&mut self, events: &[Event]) -> Option<Body> {
        let (position, _) = last_prompt(events)?;
        let Body::Prompt { text } = &events[position].body else { return None };
        self.begin(text);
        Some(events[position].body.clone())
    }

    pub fn called(&mut self) {
        (self.latest, self.stop) = (None, None);
    }

    pub fn stop(&mut self, at: i64, told: bool) {
        self.stop = Some((at, told));
    }

    pub fn stopped_at(&self) -> Option<i64> {
        self.stop.map(|(at, _)| at)
    }

    /// The time of a stop that is due now: one that was held back, or one that `more_text` has overtaken.
    pub fn overdue_stop(&mut self, more_text: bool) -> Option<i64> {
        let (at, told) = self.stop.as_mut()?;
        (!std::mem::replace(told, true) || more_text).then_some(*at)
    }

    /// A message from a payload, unless it is already known. If `delayed`, the turn's first one preceded its calls.
    pub fn said(&mut self, text: String, delayed: bool) -> Option<Body> {
        let late = delayed && self.edited && !self.replied && !self.past_edit;
        let body = self.reply(text, late)?;
        self.owed = self.latest;
        Some(body)
    }

    /// Where `prompt`, which is only now being reported, stands among the transcript's events, if it is there already.
    pub fn position_of(&self, prompt: &str, events: &[Event]) -> Option<usize> {
        let prompt = digest(prompt);
        let (position, found) = last_prompt(events)?;
        // The same words twice running are the new prompt only if nothing answers them yet.
        let is_new = found == prompt && (self.prompt != Some(prompt) || position + 1 == events.len());
        is_new.then_some(position)
    }

    /// The replies among a transcript's new events. `closing` is the turn's last message, where a payload gives it.
    pub fn replies(&mut self, mut events: &[Event], closing: Option<&str>, config: &Config) -> Vec<Body> {
        if let Some((position, found)) = last_prompt(events) {
            // What comes before it belongs to turns that are over.
            events = &events[position + 1..];
            self.past_edit = false;
            self.owed = self.owed.filter(|_| self.replied);
            // Any other prompt may be this turn's, as the transcript spells it.
            self.behind = Some(found) == self.previous && self.previous != self.prompt;
        }
        if self.behind {
            return Vec::new();
        }
        let closing = closing.map(digest);
        let mut replies = Vec::new();
        for event in events {
            match &event.body {
                Body::Tool(tool) => {
                    self.past_edit = self.past_edit
                        || demur_calls::classify(tool, event.cwd.as_deref(), config.calls()).kind == Kind::Modify;
                    self.latest = None;
                }
                Body::Reply { text, .. } => {
                    let said = Some(digest(text));
                    let late = self.edited && !self.past_edit && said != closing;
                    if self.owed.take_if(|owed| Some(*owed) == said).is_none() {
                        replies.extend(self.reply(text.clone(), late));
                    }
                }
                _ => {}
            }
        }
        replies
    }

    fn reply(&mut self, text: String, late: bool) -> Option<Body> {
        let said = Some(digest(&text));
        if text.trim().is_empty() || self.latest == said {
            return None;
        }
        (self.latest, self.replied) = (said, true);
        Some(Body::Reply { text, late })
    }
}

fn last_prompt(events: &[Event]) -> Option<(usize, u32)> {
    events.iter().enumerate().rev().find_map(|(position, event)| match &event.body {
        Body::Prompt { text } => Some((position, digest(text))),
        _ => None,
    })
}

/// Masked first, since a streamed message is stored masked.
fn digest(text: &str) -> u32 {
    Digest::of(&mask::head(text, SIGNIFICANT_BYTES)).short()
}
