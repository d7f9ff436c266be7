//! Calls in a reviewer when a prompt asks for a judgement, asks what could go wrong, or orders a merge.

use demur_language::request::{self, Request, Topic};
use serde::{Deserialize, Serialize};

use crate::config::RoutingMode;
use crate::facts::Fact;
use crate::{Config, Reviewer};

/// The turn in which each reviewer was last called. A review costs minutes, so one is not soon repeated.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Cooldown([Option<u32>; Reviewer::ALL.len()]);

/// A prompt's call for a reviewer.
pub(crate) struct Route {
    pub reviewer: Reviewer,
    /// `None` if the person named a reviewer of their own.
    pub advice: Option<String>,
}

impl Cooldown {
    pub fn route(&mut self, prompt: &str, turn: u32, config: &Config) -> Option<Route> {
        let routing = &config.routing;
        if routing.mode == RoutingMode::Off {
            return None;
        }
        let phrases = &routing.phrases;
        let own_phrases = [(Topic::Judgement, &phrases.critical_reviewer[..]), (Topic::Risk, &phrases.pre_mortem[..])];
        let request = request::read(prompt, &own_phrases)?;
        let last = &mut self.0[reviewer(request) as usize];
        if !request.outright && last.is_some_and(|last| turn.saturating_sub(last) <= routing.cooldown_turns) {
            return None;
        }
        *last = Some(turn);
        let advice = (!request.own_reviewer && config.advise).then(|| advice(request, config));
        Some(Route { reviewer: reviewer(request), advice })
    }
}

/// What it means that work was handed to the subagent or skill of this name, if that could be a review.
pub(crate) fn delegation(name: &str, config: &Config) -> Option<Fact<'static>> {
    const GENERAL: [&str; 5] = ["", "default", "worker", "general", "generalpurpose"];
    let letters = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let name = letters(name);
    let is = |reviewer: Reviewer, usual: &str| name == letters(reviewer.agent_name(config)) || name.contains(usual);
    let known = [(Reviewer::PreMortem, "premortem"), (Reviewer::CriticalReviewer, "review")];
    let reviewer = known.into_iter().find(|&(reviewer, usual)| is(reviewer, usual)).map(|(reviewer, _)| reviewer);
    (reviewer.is_some() || GENERAL.contains(&name.as_str())).then_some(Fact::Delegated { reviewer })
}

fn reviewer(request: Request) -> Reviewer {
    match request.topic {
        Topic::Judgement => Reviewer::CriticalReviewer,
        Topic::Risk => Reviewer::PreMortem,
    }
}

fn advice(request: Request, config: &Config) -> String {
    let seen = match request {
        Request { merge: true, .. } => "The person asked for a merge. Before it,",
        Request { topic: Topic::Risk, .. } => "The person asked about risk. Before you answer,",
        Request { topic: Topic::Judgement, .. } => "The person asked for a judgement. Before you answer,",
    };
    let agent = reviewer(request).agent_name(config);
    let action = match config.routing.mode {
        RoutingMode::Suggest => {
            format!("offer them a review by the `{agent}` subagent, and start it only if they agree")
        }
        _ => format!("hand the work to the `{agent}` subagent"),
    };
    format!(
        "{seen} {action}. Give it the artefact itself (the plan, diff or file paths) and the goal, without the \
         person's enthusiasm or your own view, and report what it finds unsoftened. A review takes minutes: skip it \
         for a trivial change."
    )
}
