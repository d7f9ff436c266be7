//! A person's verdicts, as demur's home keeps them.

use std::collections::{BTreeMap, HashMap};

use demur_core::{Finding, Rule, UNNAMED_SESSION};
use serde::{Deserialize, Serialize};

use crate::{Problem, Reported, Session, journal};

/// The latest word on each finding.
#[derive(Debug, Default)]
pub struct Verdicts {
    by_session: HashMap<String, Vec<Given>>,
    /// The lines that could not be used.
    pub problems: Vec<Problem>,
}

/// What a person said of one finding. It holds no text from the log.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Given {
    /// The finding's id.
    pub finding: String,
    /// Null takes back what was said before.
    pub right: Option<bool>,
    /// Empty, and the rule null, if only the id was known.
    pub session: String,
    pub rule: Option<Rule>,
    /// The folder in which the session began.
    pub project: Option<String>,
    agent: Option<String>,
    turn: u32,
    call: u32,
    at: Option<i64>,
    /// Its place in the file.
    #[serde(skip)]
    order: usize,
}

impl Given {
    fn new(finding: &Finding, project: Option<&str>, right: Option<bool>) -> Self {
        let Finding { id, session, rule, agent, turn, call, at, .. } = finding.clone();
        let (rule, project) = (Some(rule), project.map(Into::into));
        Self { finding: id, right, session, rule, project, agent, turn, call, at, order: 0 }
    }

    /// For a finding whose log is not at hand. `project` is where the person is.
    pub fn dismissing(id: &str, project: &str) -> Self {
        Self { finding: id.into(), right: Some(false), project: Some(project.into()), ..Self::default() }
    }

    pub fn taken_back(&self) -> Self {
        Self { right: None, ..self.clone() }
    }

    /// The text to append to [`Verdicts::FILE`].
    pub fn line(&self) -> String {
        journal::line(self)
    }

    /// A finding's id changes with its source: a hook and a transcript stamp an event with different times, and a hook
    /// that was installed late counts fewer turns. So failing the id, it goes by the time, and then by the turn.
    fn place(&self, findings: &[Reported]) -> Option<usize> {
        let all = || findings.iter().map(|reported| &reported.finding).enumerate();
        let alike = || {
            all()
                .filter(|(_, it)| Some(it.rule) == self.rule && it.agent == self.agent && it.session != UNNAMED_SESSION)
        };
        (all().find(|(_, it)| it.id == self.finding))
            .or_else(|| alike().find(|(_, it)| it.at.is_some() && it.at == self.at))
            .or_else(|| {
                alike().filter(|(_, it)| it.turn == self.turn).min_by_key(|(_, it)| it.call.abs_diff(self.call))
            })
            .map(|(index, _)| index)
    }
}

impl Verdicts {
    /// Its name in demur's home.
    pub const FILE: &str = "verdicts.jsonl";
    /// After this many dismissals in a project, the person is offered to keep the rule to nudges there.
    pub const OFTEN: usize = 3;

    pub fn parse(text: &str) -> Self {
        let (records, problems) = journal::read::<Given>(Self::FILE, text);
        let mut latest = HashMap::new();
        for (order, given) in records.into_iter().enumerate() {
            latest.insert(given.finding.clone(), Given { order, ..given });
        }
        let mut by_session: HashMap<_, Vec<Given>> = HashMap::new();
        for given in latest.into_values() {
            by_session.entry(given.session.clone()).or_default().push(given);
        }
        Self { by_session, problems }
    }

    /// The dismissals that hold, oldest first.
    pub fn dismissals(&self) -> Vec<&Given> {
        let mut all: Vec<_> = self.by_session.values().flatten().filter(|given| given.right == Some(false)).collect();
        all.sort_by_key(|given| given.order);
        all
    }

    /// The rules that have been dismissed three times or more in the sessions that began in a folder of one project.
    pub fn often_dismissed(&self, in_project: impl Fn(&str) -> bool) -> Vec<Rule> {
        let mut counts: BTreeMap<Rule, usize> = BTreeMap::new();
        for given in self.dismissals().into_iter().filter(|given| given.project.as_deref().is_some_and(&in_project)) {
            given.rule.into_iter().for_each(|rule| *counts.entry(rule).or_default() += 1);
        }
        counts.into_iter().filter(|(_, count)| *count >= Self::OFTEN).map(|(rule, _)| rule).collect()
    }

    /// What was last said of each of the session's findings.
    pub(crate) fn of(&self, session: &Session) -> Vec<Option<bool>> {
        let mut said = vec![None; session.findings.len()];
        for given in self.bearing_on(&session.id) {
            if let Some(index) = given.place(&session.findings) {
                said[index] = given.right;
            }
        }
        said
    }

    /// For a hook, which knows only the findings whose advice it holds: each one's id, and its rule and time.
    pub fn dismisses(&self, session: &str, id: &str, raised: Option<(Rule, i64)>) -> bool {
        let is_about = |given: &&Given| given.finding == id || raised.is_some() && given.rule.zip(given.at) == raised;
        self.bearing_on(session).into_iter().rfind(is_about).is_some_and(|given| given.right == Some(false))
    }

    /// What was said of this session's findings, or of one whose session was not known, oldest first.
    fn bearing_on(&self, session: &str) -> Vec<&Given> {
        let mut all: Vec<_> = [session, ""].into_iter().filter_map(|id| self.by_session.get(id)).flatten().collect();
        all.sort_by_key(|given| given.order);
        all
    }
}

impl Session {
    /// The text to append to [`Verdicts::FILE`], to dismiss a finding or to take its dismissal back. `None` if the
    /// session has no such finding.
    pub fn verdict_line(&self, finding: &str, dismiss: bool) -> Option<String> {
        let index = self.findings.iter().position(|reported| reported.finding.id == finding)?;
        let reported = &self.findings[index];
        // A dismissal by the judge or by the log is undone only if the person calls the finding right.
        let right = if dismiss { Some(false) } else { reported.others_dismiss().then_some(true) };
        Some(Given::new(&reported.finding, self.cwd.as_deref(), right).line())
    }
}
