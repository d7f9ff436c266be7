//! Which model is at work. Few payloads say, so the last that one or the transcript named is remembered.

use demur_core::Body;
use serde::{Deserialize, Serialize};

use super::moment::Moment;
use super::run::Run;
use super::tail::News;
use crate::Format;
use crate::log::is_model;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Model {
    /// The main agent's.
    name: Option<String>,
    /// It has been named since the last prompt, before which the person may have changed it.
    is_current: bool,
}

impl Model {
    /// `unread` is the transcript's format, where it is not otherwise read.
    pub fn follow(&mut self, run: &Run, moment: &Moment, news: &News, unread: Option<Format>) {
        if run.hook.agent.is_some() {
            return;
        }
        let needs_name = !self.is_current && matches!(moment, Moment::Calls(_) | Moment::Stop(_));
        let glanced = || latest(&run.glance(unread.filter(|_| needs_name)?)?);
        if let Some(name) = run.hook.model.clone().or_else(|| latest(news)).or_else(glanced) {
            *self = Self { name: is_model(&name).then_some(name), is_current: true };
        }
        self.is_current &= !matches!(moment, Moment::Prompt(Some(_)) | Moment::Start { .. });
    }

    /// Names the model on the replies and calls that a hook has made.
    pub fn stamp(&self, run: &mut Run) {
        let own = run.hook.model.as_ref().filter(|name| is_model(name));
        for event in run.events.iter_mut().filter(|event| matches!(event.body, Body::Reply { .. } | Body::Tool(_))) {
            event.model = match &event.agent {
                None => self.name.clone(),
                agent => own.filter(|_| *agent == run.hook.agent).cloned(),
            };
        }
    }
}

fn latest(news: &News) -> Option<String> {
    news.events.iter().chain(&news.running).rev().find_map(|event| event.model.clone())
}
