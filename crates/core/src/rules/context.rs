//! What a rule may know about the event in hand, and how it speaks.

use crate::state::{Standing, Standings, digest};
use crate::{Config, Event, Evidence, Finding, Level, Outcome, Rule, sanitize};

/// Marks advice as demur's, for the agent and for the rules that must not take it for the person's words.
const ADVICE_MARK: &str = "[demur]";

pub(crate) struct Context<'a> {
    pub config: &'a Config,
    pub event: &'a Event,
    /// The current turn. While a prompt ends the previous turn, it is still that one.
    pub turn: u32,
    /// False before the first prompt and after a stop.
    pub turn_open: bool,
    /// This agent's calls so far, the one in hand included.
    pub call: u32,
    pub cwd: Option<&'a str>,
    pub at: Option<i64>,
    /// The subagent's key.
    pub agent: Option<u32>,
    pub standing: &'a mut Standings,
    pub outcome: &'a mut Outcome,
}

/// A finding as a rule words it.
pub(crate) struct Draft {
    pub rule: Rule,
    pub level: Level,
    /// One plain sentence for the person.
    pub message: String,
    pub evidence: Vec<Evidence>,
    /// For the agent: what was seen and which check to make. It must hold no outside text.
    pub advice: Option<String>,
}

impl Context<'_> {
    /// Raises a finding about the current turn, unless its rule is switched off.
    pub fn raise(&mut self, draft: Draft) {
        self.raise_about(self.turn, draft);
    }

    pub fn raise_about(&mut self, turn: u32, draft: Draft) {
        let Draft { rule, level, message, mut evidence, advice } = draft;
        if !self.config.enables(rule) {
            return;
        }
        let Event { session, agent, agent_type, .. } = self.event;
        let hash = digest(&[
            session.as_bytes(),
            agent.as_deref().unwrap_or_default().as_bytes(),
            rule.name().as_bytes(),
            level.name().as_bytes(),
            &turn.to_le_bytes(),
            &self.call.to_le_bytes(),
            &self.at.unwrap_or_default().to_le_bytes(),
        ]);
        let id = format!("{hash:016x}");
        evidence.drain(..evidence.len().saturating_sub(Evidence::MAX_ITEMS));
        self.standing
            .add(Standing { id: id.clone(), rule, level, turn, agent: self.agent }, &mut self.outcome.resolved);
        self.outcome.findings.push(Finding {
            id,
            rule,
            level,
            session: session.clone(),
            turn,
            call: self.call,
            at: self.at,
            message,
            advice: advice.as_ref().map(|advice| format!("{ADVICE_MARK} {advice}")),
            evidence,
            agent: agent.clone(),
            agent_type: agent.as_ref().and(agent_type.clone()),
        });
        if let Some(advice) = advice {
            self.advise(&advice);
        }
    }

    pub fn advise(&mut self, advice: &str) {
        self.outcome.advise(&format!("{ADVICE_MARK} {advice}"));
    }

    /// Ends this agent's standing findings of `rule`. A conversation rule's are the main agent's, whoever checks.
    pub fn resolve(&mut self, rule: Rule, checked: bool) {
        let agent = self.agent.filter(|_| rule.is_counter());
        let which = |finding: &Standing| finding.rule == rule && finding.agent == agent;
        self.standing.resolve(checked, &mut self.outcome.resolved, &which);
    }

    /// At a turn's end: the conversation rules' findings about earlier turns lapse.
    pub fn lapse_earlier_turns(&mut self) {
        let turn = self.turn;
        let which = |finding: &Standing| !finding.rule.is_counter() && finding.turn < turn;
        self.standing.resolve(false, &mut self.outcome.resolved, &which);
    }

    /// A resolved path as evidence keeps it: from the working folder, and cut at the front if it is long.
    pub fn short_path(&self, path: &str) -> String {
        const MAX_BYTES: usize = 120;
        let path = demur_calls::path::relative(path, self.cwd);
        let end = sanitize::tail(path, MAX_BYTES - '…'.len_utf8());
        if path.len() <= MAX_BYTES {
            Evidence::excerpt(path, MAX_BYTES)
        } else {
            Evidence::excerpt(&format!("…{end}"), MAX_BYTES)
        }
    }
}
