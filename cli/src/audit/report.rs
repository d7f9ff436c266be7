//! What an audit found, and its form in JSON.

use std::collections::BTreeMap;

use demur_core::{Finding, Notice, NoticeCode};
use demur_formats::Client;
use demur_sessions::{Actions, Problem, Reported, Route, Session, Totals};
use serde::{Serialize, Serializer};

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
    /// Sentences about the rules that were not applied. They name no path, so a summary has them too.
    pub switched_off: Vec<String>,
}

impl<'a> Report<'a> {
    pub fn new(sessions: Vec<&'a Session>, mut problems: Vec<Problem>, switched_off: Vec<String>) -> Self {
        let mut notices: Vec<_> = sessions.iter().flat_map(|session| &session.notices).collect();
        notices.sort_by_key(|notice| &notice.message);
        notices.dedup();
        problems.sort_by(Problem::order);
        Self { sessions, problems, notices, switched_off }
    }

    pub fn json(&self) -> impl Serialize {
        let switched_off = self.switched_off.iter().map(|text| Notice::new(NoticeCode::Config, text.clone()));
        let notices = switched_off.chain(self.notices.iter().copied().cloned()).collect();
        ReportJson { sessions: &self.sessions, problems: &self.problems, notices }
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
        let mut logs = BTreeMap::new();
        let mut rename = |source: &str| {
            let next = logs.len() + 1;
            format!("log-{}", logs.entry(source.to_owned()).or_insert(next))
        };
        let anonymous = |(number, session): (usize, &Session)| {
            let id = format!("session-{number}");
            let mut findings = session.findings.clone();
            for (number, Reported { finding, cwd, .. }) in (1..).zip(&mut findings) {
                (finding.id, finding.session, *cwd) = (format!("{id}-{number}"), id.clone(), None);
                finding.message = finding.rule.info().summary.into();
                (finding.agent, finding.agent_type) = (finding.agent.as_ref().map(|_| "subagent".into()), None);
                finding.evidence.clear();
            }
            Session {
                key: id.clone(),
                id,
                source: rename(&session.source),
                client: Client::from_name(&session.client).map_or("other", Client::name).into(),
                cwd: None,
                title: String::new(),
                findings,
                notices: Vec::new(),
                ..session.clone()
            }
        };
        let sessions = (1..).zip(self.sessions.drain(..)).map(anonymous).collect();
        for problem in &mut self.problems {
            problem.source = rename(&problem.source);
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
}

#[derive(Serialize)]
struct SessionJson<'a> {
    id: &'a str,
    source: &'a str,
    client: &'a str,
    prompts: usize,
    tool_calls: usize,
    actions: Actions,
    findings: Vec<FindingJson<'a>>,
    routes: &'a [Route],
    first_at: Option<i64>,
    last_at: Option<i64>,
}

#[derive(Serialize)]
pub struct FindingJson<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    checked: Option<bool>,
}

impl<'a> FindingJson<'a> {
    pub fn of(reported: &'a Reported) -> Self {
        Self { finding: &reported.finding, checked: reported.checked }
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
        prompts: session.prompts,
        tool_calls: session.tool_calls,
        actions: session.actions,
        findings: session.findings.iter().map(FindingJson::of).collect(),
        routes: &session.routes,
        first_at: session.first_at,
        last_at: session.last_at,
    }))
}

fn documented_problems<S: Serializer>(problems: &[Problem], serializer: S) -> Result<S::Ok, S::Error> {
    let documented = problems.iter().map(|it| ProblemJson { source: &it.source, line: it.line, message: &it.message });
    serializer.collect_seq(documented)
}
