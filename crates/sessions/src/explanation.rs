//! One turn, how each part of it was read, and why each rule did or did not speak.

use std::collections::{BTreeMap, HashSet};

use demur_core::{Config, Event, Preset, Rule, Silence};
use serde::Serialize;

use crate::replay::{Judged, Replay, config_for};
use crate::timeline::Builder;
use crate::{Host, Reported, Session, Sessions, Step};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Explanation {
    /// 0 is what came before the first prompt.
    pub turn: u32,
    /// Each has its `readings`. Their `findings` are positions in the session's.
    pub steps: Vec<Step>,
    /// The turn's findings.
    pub findings: Vec<Reported>,
    /// Every rule, those that spoke first.
    pub rules: Vec<Reason>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reason {
    pub rule: Rule,
    pub fired: bool,
    /// What it found, or why it found nothing, in whole sentences.
    pub text: String,
}

impl Explanation {
    /// For one session's events that are held in memory. The error says which turns there are.
    pub fn of(events: Vec<Event>, config: &Config, turn: u32) -> Result<Self, String> {
        let mut inquiry = Inquiry::new(config, turn);
        let session = Replay::of_events(events, config, false, true, &mut |judged| inquiry.add(&judged));
        inquiry.conclude(session)
    }
}

impl Sessions {
    /// The number of the session's last turn. It is above the count of prompts if the log opens with a copy.
    pub fn last_turn(&self, key: &str) -> Option<u32> {
        let mut tallies = self.groups.iter().flat_map(|group| &group.replay.tallies).filter(|tally| tally.steps > 0);
        tallies.find(|tally| tally.session.key == key).map(|tally| tally.scorecard.last_turn())
    }

    /// Reads the session's logs again. The error says which turns there are.
    pub fn explain(&self, host: &dyn Host, key: &str, turn: u32) -> Result<Explanation, String> {
        let (group, session) = self.find(key).ok_or("there is no such session")?;
        let logs = &self.groups[group].logs;
        let mut inquiry = Inquiry::new(&config_for(logs, host), turn);
        Replay::explaining().advance(logs, self.context(host), usize::MAX, &mut |judged| {
            if judged.session.id == session.id {
                inquiry.add(&judged);
            }
        });
        inquiry.conclude(session.clone())
    }
}

struct Inquiry {
    turn: u32,
    builder: Builder,
    /// The first and the last turn that have steps.
    turns: Option<(u32, u32)>,
    nearest: BTreeMap<Rule, Silence>,
    calls_hidden: bool,
}

impl Inquiry {
    fn new(config: &Config, turn: u32) -> Self {
        let mut builder = Builder::new(config, usize::MAX);
        builder.turns = Some(HashSet::from([turn]));
        Self { turn, builder, turns: None, nearest: BTreeMap::new(), calls_hidden: false }
    }

    fn add(&mut self, judged: &Judged) {
        self.builder.add(judged);
        let outcome = judged.outcome;
        if judged.counted {
            self.turns = Some((self.turns.map_or(outcome.turn, |(first, _)| first), outcome.turn));
            self.calls_hidden |= judged.entry.event.calls_hidden && outcome.turn == self.turn;
        }
        for silence in outcome.trace.iter().flat_map(|trace| &trace.silences).filter(|it| it.turn == self.turn) {
            if self.nearest.get(&silence.rule).is_none_or(|nearest| nearest.nearness <= silence.nearness) {
                self.nearest.insert(silence.rule, silence.clone());
            }
        }
    }

    fn conclude(self, session: Session) -> Result<Explanation, String> {
        let turn = self.turn;
        let findings: Vec<_> = session.findings.iter().filter(|it| it.finding.turn == turn).cloned().collect();
        let mut steps = self.builder.timeline(session, 0).steps;
        steps.retain(|step| step.turn == turn);
        if steps.is_empty() {
            return Err(match self.turns {
                Some((first, last)) => {
                    format!("there is no turn {turn}; the session has turns {} to {last}", first.max(1).min(last))
                }
                None => "the session's logs can no longer be read".into(),
            });
        }
        let mut rules: Vec<_> = Rule::ALL.into_iter().map(|rule| self.reason(rule, &findings)).collect();
        rules.sort_by_key(|reason| !reason.fired);
        Ok(Explanation { turn, steps, findings, rules })
    }

    fn reason(&self, rule: Rule, findings: &[Reported]) -> Reason {
        let config = &self.builder.config;
        let said: Vec<_> =
            findings.iter().filter(|it| it.finding.rule == rule).map(|it| &*it.finding.message).collect();
        let text = match self.nearest.get(&rule) {
            _ if !said.is_empty() => &said.join(" "),
            _ if config.preset == Preset::Classic && !rule.is_counter() => "Preset classic has only the counters.",
            _ if !config.enables(rule) => "The config switches it off.",
            _ if self.calls_hidden => "The log records no tool calls, so this turn is not judged.",
            Some(silence) => &silence.reason,
            None => rule.idle_reason(),
        };
        Reason { rule, fired: !said.is_empty(), text: text.into() }
    }
}
