//! Tells the rules each fact, and turns what they say into findings.

use crate::facts::{Fact, Place};
use crate::rules::{Context, Draft, Response, States};
use crate::state::{Standing, Standings};
use crate::{
    Config, Event, Evidence, Finding, Marked, Notice, NoticeCode, Outcome, Preset, Rule, Rulings, Silence, digest,
};

/// Marks advice as demur's, for the agent and for the rules that must not take it for the person's words.
pub(crate) fn marked(advice: &str) -> String {
    format!("[demur] {advice}")
}

/// All that the rules read and change while one event is applied.
pub(crate) struct Hearing<'a> {
    pub config: &'a Config,
    pub event: &'a Event,
    /// The event's time, or else the latest one known.
    pub at: Option<i64>,
    pub main: &'a mut States,
    /// The key and the counters of the subagent whose call this is.
    pub subagent: Option<(u32, &'a mut States)>,
    pub standing: &'a mut Standings,
    pub outcome: &'a mut Outcome,
}

impl Hearing<'_> {
    pub fn tell(&mut self, place: Place, fact: Fact) {
        fact.mark().into_iter().for_each(|mark| self.mark(Marked { mark, turn: place.turn, rule: None }));
        if let Some(trace) = &mut self.outcome.trace {
            trace.readings.extend(fact.readings());
        }
        for rule in Rule::ALL.into_iter().filter(|rule| rule.is_counter() || self.config.preset == Preset::Default) {
            let (agent, states) = match &mut self.subagent {
                Some((key, states)) if rule.is_counter() => (Some(*key), &mut **states),
                _ => (None, &mut *self.main),
            };
            let cx = Context::new(place.turn, self.outcome.trace.is_some());
            for response in states.handle(rule, fact, &self.config.rules, cx) {
                match response {
                    Response::Raise(_) if self.event.calls_hidden || !self.config.enables(rule) => {}
                    Response::Raise(draft) => self.raise(rule, agent, place, draft),
                    Response::Mark(mark) => self.mark(Marked { mark, turn: place.turn, rule: Some(rule) }),
                    Response::Quiet { nearness, reason } => {
                        let silence = Silence { rule, turn: place.turn, nearness, reason };
                        self.outcome.trace.get_or_insert_default().silences.push(silence);
                    }
                    Response::Clear => self.end(true, |finding| finding.rule == rule && finding.agent == agent),
                }
            }
        }
        match fact {
            Fact::TurnEnd { .. } => self.end(false, |finding| !finding.rule.is_counter() && finding.turn < place.turn),
            Fact::Complaint => self.hear_complaint(),
            _ => {}
        }
    }

    /// With calls hidden, a score would say that the agent never looks.
    fn mark(&mut self, marked: Marked) {
        if !self.event.calls_hidden {
            self.outcome.marks.push(marked);
        }
    }

    /// A person who has just called a warning false does not want the agent to be told more about it.
    fn hear_complaint(&mut self) {
        self.outcome.findings.iter_mut().for_each(|finding| finding.advice = None);
        let message = "That warning's advice is dropped. Run `demur dismiss` to clear the warning and leave it out of your totals.";
        self.outcome.notices.push(Notice::new(NoticeCode::FalseAlarm, message.into()));
    }

    fn end(&mut self, checked: bool, which: impl Fn(&Standing) -> bool) {
        // One command can edit and then check. A finding that is cleared as it is raised has nothing left to advise.
        for finding in self.outcome.findings.iter_mut().filter(|_| checked) {
            finding.advice.take_if(|_| self.standing.find(&finding.id).is_some_and(&which));
        }
        self.standing.resolve(checked, &mut self.outcome.resolved, which);
    }

    fn raise(&mut self, rule: Rule, agent_key: Option<u32>, Place { turn, call }: Place, draft: Draft) {
        let Draft { level: draft_level, message, mut evidence, advice } = draft;
        // The id goes by the level that the rule asked for, so that `max_level` does not change it.
        let level = draft_level.min(self.config.rules.switch(rule).max_level);
        let Event { session, agent, agent_type, .. } = self.event;
        let hash = digest(&[
            session.as_bytes(),
            agent.as_deref().unwrap_or_default().as_bytes(),
            rule.name().as_bytes(),
            draft_level.name().as_bytes(),
            &turn.to_le_bytes(),
            &call.to_le_bytes(),
            &self.at.unwrap_or_default().to_le_bytes(),
        ]);
        let id = format!("{hash:016x}");
        evidence.drain(..evidence.len().saturating_sub(Evidence::MAX_ITEMS));
        let standing = Standing { id: id.clone(), rule, level, turn, agent: agent_key, rulings: Rulings::default() };
        self.standing.add(standing, &mut self.outcome.resolved);
        self.outcome.findings.push(Finding {
            id,
            rule,
            level,
            session: session.clone(),
            turn,
            call,
            at: self.at,
            message,
            advice: advice.as_deref().filter(|_| self.config.advise).map(marked),
            evidence,
            agent: agent.clone(),
            agent_type: agent.as_ref().and(agent_type.clone()),
        });
    }
}
