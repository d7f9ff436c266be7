//! What an audit found, and its form in JSON.

use std::collections::BTreeMap;

use demur_core::{Finding, Notice, NoticeCode, Rule, Verdict};
use demur_formats::Client;
use demur_sessions::{Actions, Problem, Reported, Route, Row, Score, Session, Totals, breakdown};
use serde::{Serialize, Serializer};

use super::tables::Split;

/// How much of a report is listed.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Counts,
    Worst,
    All,
}

impl Detail {
    pub fn limit(self, usual: usize) -> usize {
        if self == Self::All { usize::MAX } else { usual }
    }
}

pub struct Report<'a> {
    pub sessions: Vec<&'a Session>,
    pub problems: Vec<Problem>,
    pub notices: Vec<&'a Notice>,
    /// Sentences about the rules that were not applied, or not counted. They name no path, so a summary has them too.
    pub switched_off: Vec<String>,
    /// The rules that it is narrowed to, if any.
    pub rules: &'a [Rule],
    pub splits: &'a [Split],
}

impl<'a> Report<'a> {
    pub fn new(sessions: Vec<&'a Session>, mut problems: Vec<Problem>, switched_off: Vec<String>) -> Self {
        let mut notices: Vec<_> = sessions.iter().flat_map(|session| &session.notices).collect();
        notices.sort_by_key(|notice| &notice.message);
        notices.dedup();
        problems.sort_by(Problem::order);
        Self { sessions, problems, notices, switched_off, rules: &[], splits: &[] }
    }

    pub fn json(&self) -> impl Serialize {
        let switched_off = self.switched_off.iter().map(|text| Notice::new(NoticeCode::Config, text.clone()));
        let notices = switched_off.chain(self.notices.iter().copied().cloned()).collect();
        let by = self.splits.iter().map(|&split| (split, breakdown(&self.sessions, split.by()))).collect();
        ReportJson { sessions: &self.sessions, problems: &self.problems, notices, score: self.totals().score, by }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Reported> {
        self.sessions.iter().flat_map(|session| &session.findings)
    }

    pub fn totals(&self) -> Totals {
        Totals::of(&self.sessions, None)
    }

    /// Removes everything that came from a log as text: quotes, paths, ids and names. It gives the sessions to put in
    /// place of the report's own.
    pub fn anonymise(&mut self) -> Vec<Session> {
        let mut numbers: BTreeMap<&str, BTreeMap<String, usize>> = BTreeMap::new();
        let mut rename = |kind: &'static str, name: &str| {
            let known = numbers.entry(kind).or_default();
            let next = known.len() + 1;
            format!("{kind}-{}", known.entry(name.to_owned()).or_insert(next))
        };
        let anonymous = |(number, session): (usize, &Session)| {
            let id = format!("session-{number}");
            let mut findings = session.findings.clone();
            for (number, Reported { finding, cwd, source, .. }) in (1..).zip(&mut findings) {
                (finding.id, finding.session, *cwd) = (format!("{id}-{number}"), id.clone(), None);
                finding.message = finding.rule.info().summary.into();
                (finding.agent, finding.agent_type) = (finding.agent.as_ref().map(|_| "subagent".into()), None);
                finding.evidence.clear();
                *source = source.as_ref().map(|source| rename("log", source));
            }
            // A private model's name may be a company's.
            let mut parts = session.parts.clone();
            for model in parts.iter_mut().filter_map(|part| part.conditions.model.as_mut()) {
                *model = rename("model", model);
            }
            Session {
                key: id.clone(),
                id,
                source: rename("log", &session.source),
                client: Client::from_name(&session.client).map_or("other", Client::name).into(),
                cwd: session.cwd.as_ref().map(|cwd| rename("project", cwd)),
                models: session.models.iter().map(|model| rename("model", model)).collect(),
                parts,
                resume: None,
                title: String::new(),
                findings,
                notices: Vec::new(),
                ..session.clone()
            }
        };
        let sessions = (1..).zip(self.sessions.drain(..)).map(anonymous).collect();
        for problem in &mut self.problems {
            problem.source = rename("log", &problem.source);
            problem.message = if problem.line.is_some() { "the line was skipped" } else { "not read in full" }.into();
        }
        self.notices.clear();
        sessions
    }
}

#[derive(Serialize)]
struct ReportJson<'a> {
    #[serde(serialize_with = "documented_sessions")]
    sessions: &'a [&'a Session],
    #[serde(serialize_with = "documented_problems")]
    problems: &'a [Problem],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<Notice>,
    score: Score,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    by: BTreeMap<Split, Vec<Row>>,
}

#[derive(Serialize)]
struct SessionJson<'a> {
    id: &'a str,
    source: &'a str,
    client: &'a str,
    cwd: Option<&'a str>,
    prompts: usize,
    tool_calls: usize,
    actions: Actions,
    findings: Vec<FindingJson<'a>>,
    routes: &'a [Route],
    first_at: Option<i64>,
    last_at: Option<i64>,
    models: &'a [String],
    score: Score,
    resume: Option<&'a str>,
    unjudged: Option<&'a str>,
}

#[derive(Serialize)]
pub struct FindingJson<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    checked: Option<bool>,
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
    verdict: Option<Verdict>,
}

impl<'a> FindingJson<'a> {
    pub fn of(reported: &'a Reported) -> Self {
        let Reported { finding, checked, line, source, verdict, .. } = reported;
        Self { finding, checked: *checked, line: *line, source: source.as_deref(), verdict: *verdict }
    }
}

#[derive(Serialize)]
struct ProblemJson<'a> {
    source: &'a str,
    line: Option<u64>,
    message: &'a str,
}

fn documented_sessions<S: Serializer>(sessions: &[&Session], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(sessions.iter().map(|session| SessionJson {
        id: &session.id,
        source: &session.source,
        client: &session.client,
        cwd: session.cwd.as_deref(),
        prompts: session.prompts,
        tool_calls: session.tool_calls,
        actions: session.actions,
        findings: session.findings.iter().map(FindingJson::of).collect(),
        routes: &session.routes,
        first_at: session.first_at,
        last_at: session.last_at,
        models: &session.models,
        score: session.score,
        resume: session.resume.as_deref(),
        unjudged: session.unjudged.as_deref(),
    }))
}

fn documented_problems<S: Serializer>(problems: &[Problem], serializer: S) -> Result<S::Ok, S::Error> {
    let documented = problems.iter().map(|it| ProblemJson { source: &it.source, line: it.line, message: &it.message });
    serializer.collect_seq(documented)
}
