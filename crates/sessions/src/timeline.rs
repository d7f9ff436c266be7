//! A session step by step, with everything worked out that a screen shows.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use demur_core::{
    Body, Clock, Config, Event, Kind, Level, Reviewer, Rule, Status, StatusLevel, mask, redact, sanitize,
};
use demur_formats::Entry;
use serde::{Deserialize, Serialize};

use crate::counters::{self, Counter};
use crate::replay::{Judged, Replay};
use crate::reported::{Fate, telling};
use crate::session::Session;

const MAX_TEXT_BYTES: usize = 2000;
/// When steps must be left out, this many stay before each warning, and this many after it.
const BEFORE_WARNING: usize = 24;
const AFTER_WARNING: usize = 6;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Timeline {
    pub session: Session,
    /// Those that are switched on.
    pub counters: Vec<Counter>,
    pub steps: Vec<Step>,
    /// How many steps there are, with those left out.
    pub total: usize,
    /// While a followed session's timeline keeps this number, it only gains steps.
    pub edition: u32,
    /// The fate of a finding that stands, for a screen that shows the session as it was at an earlier step.
    pub standing_text: &'static str,
}

/// One event and what demur made of it. Its texts come from the log: treat them as untrusted.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Step {
    /// Its place among all the session's steps.
    pub index: usize,
    /// How many steps are left out just before it.
    pub omitted: usize,
    pub r#type: StepType,
    /// Its line in the log that it came from.
    pub line: u64,
    pub at: Option<i64>,
    pub turn: u32,
    /// Milliseconds of idleness just before it, after which the counters start again.
    pub idle: Option<i64>,
    /// The name of the subagent whose step it is.
    pub subagent: Option<String>,
    /// It is a subagent's, and the step before was another agent's.
    pub enters_subagent: bool,
    /// What was said, what a call was aimed at, or what began or ended. Masked and shortened.
    pub text: String,
    pub call: Option<StepCall>,
    /// The main agent's value of each counter after it. Null while the counter's rule is not judged.
    pub counts: Vec<Option<u32>>,
    /// The positions, in the session's findings, of those raised here.
    pub findings: Vec<usize>,
    /// It is the check that a warning was missing.
    pub checks: bool,
    pub route: Option<Reviewer>,
    pub told: Vec<Told>,
    pub notices: Vec<String>,
    /// How demur read it, in whole sentences. Only an explanation has them.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub readings: Vec<String>,
    pub so_far: SoFar,
}

/// The session's figures just after a step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SoFar {
    pub prompts: usize,
    pub tool_calls: usize,
    pub warnings: usize,
    pub level: StatusLevel,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum StepType {
    Start,
    Prompt,
    Reply,
    Tool,
    Stop,
}

impl StepType {
    /// A verdict is no step of the agent's.
    fn of(body: &Body) -> Option<Self> {
        match body {
            Body::Start => Some(Self::Start),
            Body::Prompt { .. } => Some(Self::Prompt),
            Body::Reply { .. } => Some(Self::Reply),
            Body::Tool(_) => Some(Self::Tool),
            Body::Stop => Some(Self::Stop),
            Body::Verdict { .. } => None,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct StepCall {
    /// Among its agent's calls, as evidence cites it.
    pub number: u32,
    pub tool: String,
    pub kind: Kind,
    pub failed: bool,
    /// How it moved its agent's counters. It may be empty.
    pub effect: String,
}

/// A text for the agent, under a title that says whether the agent heard it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Told {
    pub title: String,
    pub text: String,
}

impl Timeline {
    /// The timeline of one session's events that are held in memory. With `advised`, the agent heard all advice.
    pub fn of(events: Vec<Event>, config: &Config, advised: bool) -> Self {
        let mut builder = Builder { advised, ..Builder::new(config, usize::MAX) };
        let session = Replay::of_events(events, config, advised, false, &mut |judged| builder.add(&judged));
        builder.timeline(session, 0)
    }
}

/// Collects one session's steps as they are judged.
pub(crate) struct Builder {
    pub config: Config,
    /// The turns to quote, if not all.
    pub turns: Option<HashSet<u32>>,
    counters: Vec<Counter>,
    limit: usize,
    advised: bool,
    latest: VecDeque<Step>,
    /// Older steps that lie around a warning.
    evidence: VecDeque<Step>,
    /// Older steps that raised a finding. None is dropped, so that every finding can be shown.
    raising: Vec<Step>,
    warned_at: BTreeSet<usize>,
    /// What a hook advised for rules that have since been switched off.
    muted_advice: HashSet<String>,
    total: usize,
    clock: Clock,
    last_agent: Option<String>,
    /// Each agent's number of calls, and its counters.
    agents: HashMap<Option<String>, (u32, Status)>,
}

impl Builder {
    pub fn new(config: &Config, limit: usize) -> Self {
        Self {
            config: config.clone(),
            turns: None,
            counters: Counter::all(config),
            limit,
            advised: false,
            latest: VecDeque::new(),
            evidence: VecDeque::new(),
            raising: Vec::new(),
            warned_at: BTreeSet::new(),
            muted_advice: HashSet::new(),
            total: 0,
            clock: Clock::default(),
            last_agent: None,
            agents: HashMap::new(),
        }
    }

    pub fn add(&mut self, judged: &Judged) {
        let &Judged { entry: &Entry { ref event, line, .. }, outcome, session, .. } = judged;
        let Some(r#type) = StepType::of(&event.body).filter(|_| !outcome.repeat) else { return };
        let idle = self.idle_before(event);
        let (calls, status) = self.agents.entry(event.agent.clone()).or_default();
        *calls += u32::from(matches!(event.body, Body::Tool(_)));
        let (number, before) = (*calls, std::mem::replace(status, outcome.status.clone()));
        if event.agent.is_some() && matches!(event.body, Body::Stop) {
            self.agents.remove(&event.agent);
        }
        if !judged.counted {
            return;
        }

        let text = self.describe(event, session);
        let kind = outcome.kind.unwrap_or_default();
        let call = match &event.body {
            Body::Tool(call) => Some(StepCall {
                number,
                tool: sanitize::excerpt(&call.name, 60),
                kind,
                failed: call.ok == Some(false),
                effect: counters::effect(&self.counters, kind, &before, &outcome.status),
            }),
            _ => None,
        };
        let main = self.agents.get(&None).map(|(_, status)| status.clone()).unwrap_or_default();
        let is_warning = |id: &String| session.findings.iter().rev().any(|it| it.finding.id == *id && it.is_warning());
        let step = Step {
            index: self.total,
            omitted: 0,
            r#type,
            line,
            at: event.at,
            turn: outcome.turn,
            idle,
            subagent: event
                .agent
                .as_ref()
                .map(|agent| sanitize::excerpt(event.agent_type.as_ref().unwrap_or(agent), 40)),
            enters_subagent: event.agent.is_some() && event.agent != self.last_agent,
            text,
            call,
            counts: self.counters.iter().map(|counter| counter.read(&main)).collect(),
            findings: (session.findings.len() - outcome.findings.len()..session.findings.len()).collect(),
            checks: outcome.resolved.iter().any(|ended| ended.checked && is_warning(&ended.id)),
            route: outcome.route,
            told: self.told(judged),
            notices: outcome.notices.iter().map(|notice| notice.message.clone()).collect(),
            readings: outcome.trace.iter().flat_map(|trace| trace.readings.clone()).collect(),
            so_far: SoFar {
                prompts: session.prompts,
                tool_calls: session.tool_calls,
                warnings: 0,
                level: StatusLevel::Ok,
            },
        };
        self.last_agent.clone_from(&event.agent);
        if outcome.findings.iter().any(|finding| finding.level > Level::Note) {
            self.warned_at.insert(step.index);
        }
        self.keep(step);
    }

    pub fn timeline(&self, session: Session, edition: u32) -> Timeline {
        let mut steps: Vec<_> = self.raising.iter().chain(&self.evidence).chain(&self.latest).cloned().collect();
        steps.sort_by_key(|step| step.index);
        // Verdicts come after the steps, so these figures are worked out last.
        let mut warnings = session.findings.iter().filter(|reported| reported.is_warning()).peekable();
        let (mut next, mut raised, mut standing) = (0, 0, Vec::new());
        for step in &mut steps {
            (step.omitted, next) = (step.index - next, step.index + 1);
            // The session may have been narrowed to some rules since the step was taken.
            let raised_before = |index| session.findings.partition_point(|reported| reported.step < index);
            step.findings = (raised_before(step.index)..raised_before(next)).collect();
            while let Some(warning) = warnings.next_if(|warning| warning.step <= step.index) {
                standing.push(warning);
                raised += 1;
            }
            standing.retain(|warning| warning.ended.is_none_or(|ended| ended > step.index));
            step.so_far.warnings = raised;
            step.so_far.level = standing.iter().map(|warning| warning.finding.level.into()).max().unwrap_or_default();
        }
        Timeline {
            session,
            counters: self.counters.clone(),
            steps,
            total: self.total,
            edition,
            standing_text: Fate::Standing.text(),
        }
    }

    fn keep(&mut self, mut step: Step) {
        self.total += 1;
        if self.turns.as_ref().is_some_and(|turns| !turns.contains(&step.turn)) {
            if step.findings.is_empty() {
                return;
            }
            // A prompt can end the turn before it, and so carry that turn's finding.
            step.text = "(not quoted)".into();
        }
        self.latest.push_back(step);
        if self.latest.len() <= self.limit {
            return;
        }
        let Some(old) = self.latest.pop_front() else { return };
        let mut near = self.warned_at.range(old.index.saturating_sub(AFTER_WARNING)..=old.index + BEFORE_WARNING);
        if !old.findings.is_empty() {
            self.raising.push(old);
        } else if near.next().is_some() {
            self.evidence.push_back(old);
            self.evidence.drain(..self.evidence.len().saturating_sub(self.limit));
        }
    }

    fn idle_before(&mut self, event: &Event) -> Option<i64> {
        let at = event.at?;
        let (before, limit) = (self.clock.clone(), self.config.idle_millis());
        if !self.clock.advance(at, limit) {
            return None;
        }
        self.agents.values_mut().for_each(|(_, status)| *status = Status::default());
        // After the clock was set back, the pause is known only to have passed the limit.
        before.now().map(|before| at.saturating_sub(before).max(limit))
    }

    fn describe(&self, event: &Event, session: &Session) -> String {
        let of_subagent = event.agent.is_some();
        let said = |text: &str| {
            let masked = mask::head(text.trim(), 4 * MAX_TEXT_BYTES);
            let kept = sanitize::head(&masked, MAX_TEXT_BYTES);
            if kept.len() < masked.len() { format!("{kept}…") } else { kept.into() }
        };
        match redact::event_under(event.clone(), &self.config).body {
            Body::Prompt { text } | Body::Reply { text, .. } => said(&text),
            Body::Tool(call) => demur_calls::subject(&call, event.cwd.as_deref().or(session.cwd.as_deref())),
            Body::Start => if of_subagent { "Subagent started" } else { "Session started" }.into(),
            _ => if of_subagent { "Subagent finished" } else { "Agent stopped" }.into(),
        }
    }

    fn told(&mut self, &Judged { entry, outcome, .. }: &Judged) -> Vec<Told> {
        #[derive(Deserialize)]
        struct Recorded {
            advice: String,
            #[serde(default)]
            findings: Vec<RecordedFinding>,
        }
        #[derive(Deserialize)]
        struct RecordedFinding {
            rule: Rule,
            advice: Option<String>,
        }
        let recorded = entry.outcome.as_ref().and_then(|raw| serde_json::from_str::<Recorded>(raw.get()).ok());
        let muted = recorded.iter().flat_map(|it| &it.findings).filter(|it| !self.config.enables(it.rule));
        self.muted_advice.extend(muted.filter_map(|it| it.advice.clone()));

        let verb = if matches!(entry.event.body, Body::Start) { "briefed" } else { "told" };
        let heard = || telling(verb, true);
        let delivered = entry.delivered.as_deref().unwrap_or_default();
        let mut told = Vec::new();
        let shown: Vec<_> = delivered.lines().filter(|line| !self.muted_advice.contains(*line)).collect();
        if !shown.is_empty() {
            told.push(Told { title: heard(), text: mask::secrets(&shown.join("\n")).into_owned() });
        }
        if let Some(advice) = outcome.advice.as_ref().filter(|advice| !delivered.contains(*advice)) {
            let title = match recorded {
                _ if self.advised => heard(),
                Some(recorded) if entry.advised != Some(false) && recorded.advice.contains(advice) => {
                    "Held until the agent could take it".into()
                }
                _ => telling(verb, false),
            };
            told.push(Told { title, text: advice.clone() });
        }
        told
    }
}
