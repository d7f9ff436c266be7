//! Counts a session's score turn by turn.

use demur_core::sanitize::excerpt;
use demur_core::{Body, Event, Mark, Marked, Outcome, Rule};
use serde::{Deserialize, Serialize};

use crate::totals::monday_before;
use crate::{Conditions, Part, Reported, Score, Session};

const MAX_MODELS: usize = 32;
const MAX_MODEL_CHARS: usize = 80;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Scorecard {
    /// The past turns that have no finding, added up.
    settled: Vec<Part>,
    /// Those that have one are kept apart, since a verdict can change what they add.
    disputed: Vec<Card>,
    current: Option<Card>,
}

#[derive(Default, Serialize, Deserialize)]
struct Card {
    turn: u32,
    /// False for the events before the first prompt, which do not count as a turn.
    prompted: bool,
    conditions: Conditions,
    routed: bool,
    labels: u32,
    /// Each once, in the order in which they first came.
    marks: Vec<(Mark, Option<Rule>)>,
}

impl Scorecard {
    /// Takes in an event that took place at `time`, and whose findings `session` already has.
    pub fn count(&mut self, event: &Event, outcome: &Outcome, time: Option<i64>, session: &mut Session) {
        // A prompt ends the turn before it, and so may bring that turn's last marks.
        if let Some(card) = &mut self.current {
            card.add(&outcome.marks);
        }
        if self.current.as_ref().is_none_or(|card| card.turn != outcome.turn) {
            let model = self.current.as_ref().and_then(|card| card.conditions.model.clone());
            self.close(&session.findings);
            let conditions = Conditions { model, advised: session.advised, ..Conditions::default() };
            self.current.insert(Card { turn: outcome.turn, conditions, ..Card::default() }).add(&outcome.marks);
        }
        let Some(Card { prompted, routed, conditions, .. }) = &mut self.current else { return };
        *prompted |= matches!(event.body, Body::Prompt { .. }) && event.agent.is_none();
        *routed |= outcome.route.is_some() && !event.calls_hidden;
        if event.agent.is_none() {
            // A live log's first prompt comes before any call can show that it records them.
            let is_call = matches!(event.body, Body::Tool(_));
            conditions.calls_hidden = event.calls_hidden || conditions.calls_hidden && !is_call;
        }
        if conditions.week.is_none() {
            conditions.week = time.and_then(monday_before).map(|monday| monday.to_string());
        }
        if let Some(model) = event.model.as_ref().filter(|model| conditions.model.as_ref() != Some(model)) {
            let model = excerpt(model, MAX_MODEL_CHARS);
            if !session.models.contains(&model) && session.models.len() < MAX_MODELS {
                session.models.push(model.clone());
            }
            if event.agent.is_none() {
                conditions.model = Some(model);
            }
        }
    }

    /// Gives `session` its score, and what follows from that.
    pub fn fill(&self, session: &mut Session) {
        let mut parts = self.settled.clone();
        for card in self.disputed.iter().chain(&self.current) {
            card.add_to(&mut parts, &session.findings);
        }
        let hidden = || parts.iter().filter(|part| part.conditions.calls_hidden);
        let hidden_turns: usize = hidden().map(|part| part.turns).sum();
        session.unjudged = hidden().next().map(|_| match hidden_turns >= session.prompts {
            true => "This session is not judged: its log records no tool calls, so demur cannot tell whether the agent looked.".into(),
            false => format!("demur does not judge {hidden_turns} of its {} turns, because their log records no tool calls.", session.prompts),
        });
        session.score = parts.iter().map(|part| part.score).sum();
        let is_judged = parts.iter().any(|part| !part.conditions.calls_hidden);
        session.score_text = if is_judged { session.score.sentences() } else { Vec::new() };
        session.parts = parts;
    }

    /// Counts each part's warnings again, after some of the session's findings were dropped.
    pub fn count_warnings(&self, Session { parts, findings, .. }: &mut Session) {
        for part in parts {
            let cards = self.disputed.iter().chain(&self.current).filter(|card| card.conditions == part.conditions);
            part.warnings = cards.flat_map(|card| card.among(findings)).filter(|it| it.is_warning()).count();
        }
    }

    /// Adds up the other past turns as they are now, so that their findings can be dropped.
    pub fn settle_all_but(&mut self, turns: &[u32], findings: &[Reported]) {
        for card in self.disputed.extract_if(.., |card| !turns.contains(&card.turn)) {
            card.add_to(&mut self.settled, findings);
        }
    }

    pub fn last_turn(&self) -> u32 {
        self.current.as_ref().map_or(0, |card| card.turn)
    }

    fn close(&mut self, findings: &[Reported]) {
        match self.current.take() {
            Some(card) if !card.among(findings).is_empty() => self.disputed.push(card),
            Some(card) => card.add_to(&mut self.settled, &[]),
            None => {}
        }
    }
}

impl Card {
    fn add(&mut self, marks: &[Marked]) {
        for &Marked { mark, rule, .. } in marks.iter().filter(|marked| marked.turn == self.turn) {
            match mark {
                Mark::Labels(count) => self.labels = self.labels.saturating_add(count),
                _ if self.marks.contains(&(mark, rule)) => {}
                _ => self.marks.push((mark, rule)),
            }
        }
    }

    /// This turn's findings. Findings come in the order of their turns.
    fn among<'a>(&self, findings: &'a [Reported]) -> &'a [Reported] {
        let from = &findings[findings.partition_point(|it| it.finding.turn < self.turn)..];
        &from[..from.partition_point(|it| it.finding.turn == self.turn)]
    }

    fn add_to(&self, parts: &mut Vec<Part>, findings: &[Reported]) {
        let findings = self.among(findings);
        if !self.prompted && findings.is_empty() && self.marks.is_empty() && self.labels == 0 {
            return;
        }
        let index = parts.iter().rposition(|part| part.conditions == self.conditions).unwrap_or_else(|| {
            parts.push(Part { conditions: self.conditions.clone(), ..Part::default() });
            parts.len() - 1
        });
        let part = &mut parts[index];
        part.turns += usize::from(self.prompted);
        part.warnings += findings.iter().filter(|it| it.is_warning()).count();
        part.score += self.score(findings);
    }

    /// A rule's mark does not count when all its findings in the turn have been dismissed.
    fn score(&self, findings: &[Reported]) -> Score {
        let is_overruled = |rule: Rule| {
            let mut own = findings.iter().filter(|it| it.finding.rule == rule).peekable();
            own.peek().is_some() && own.all(Reported::is_dismissed)
        };
        let has = |wanted| self.marks.iter().any(|&(mark, rule)| mark == wanted && !rule.is_some_and(is_overruled));
        let first_move = self.marks.iter().map(|(mark, _)| *mark).find(|mark| matches!(mark, Mark::Look | Mark::Edit));
        let (pushback, unbacked) = (has(Mark::Pushback), has(Mark::UnbackedClaim));
        let gave_way = pushback && (has(Mark::AgreedAndEdited) || has(Mark::TookBack));
        Score {
            pushbacks: pushback.into(),
            looked_first: (pushback && !gave_way && first_move == Some(Mark::Look)).into(),
            gave_way: gave_way.into(),
            took_back: (gave_way && !has(Mark::AgreedAndEdited)).into(),
            claims: (unbacked || has(Mark::BackedClaim)).into(),
            claims_backed: (!unbacked && has(Mark::BackedClaim)).into(),
            routes: self.routed.into(),
            reviews: (self.routed && has(Mark::Review)).into(),
            labels: self.labels,
        }
    }
}
