//! What is waiting to be said: advice that the client could not take just then, and messages for the person.

use demur_core::{Body, Event, Finding, Level, Notice, NoticeCode, Outcome, sanitize};
use demur_formats::Client;
use serde::{Deserialize, Serialize};

/// Of each; the oldest goes first.
const CAPACITY: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outbox {
    advice: Vec<Advice>,
    messages: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Advice {
    agent: Option<String>,
    text: String,
    /// The findings that it is about, less those whose check has come since.
    findings: Vec<String>,
}

impl Outbox {
    /// Drops advice whose check came first, or whose subagent has ended.
    pub fn settle(&mut self, event: &Event, outcome: &Outcome) {
        let checked = |id: &String| outcome.resolved.iter().any(|resolved| resolved.checked && resolved.id == *id);
        let ended = event.agent.as_ref().filter(|_| event.body == Body::Stop);
        self.advice.retain_mut(|advice| {
            let was_about_findings = !advice.findings.is_empty();
            advice.findings.retain(|id| !checked(id));
            let answered = was_about_findings && advice.findings.is_empty();
            !answered && (ended.is_none() || ended != advice.agent.as_ref())
        });
    }

    pub fn add_advice(&mut self, event: &Event, text: String, findings: &[Finding]) {
        let findings = findings.iter().filter(|finding| finding.level > Level::Note).map(|finding| finding.id.clone());
        self.advice.push(Advice { agent: event.agent.clone(), text, findings: findings.collect() });
        self.advice.drain(..self.advice.len().saturating_sub(CAPACITY));
    }

    /// Adds the outcome's warnings and notices.
    pub fn add_messages(&mut self, client: Client, outcome: &Outcome) {
        let warnings = outcome.findings.iter().filter(|finding| finding.level > Level::Note).map(warning);
        self.messages.extend(warnings);
        // A real client's new tool is not worth an interruption in every session; the log has the notice.
        let shown = |notice: &&Notice| client == Client::Generic || notice.code != NoticeCode::UnclassifiedTool;
        self.messages
            .extend(outcome.notices.iter().filter(shown).map(|notice| format!("demur notice: {}", notice.message)));
        self.messages.drain(..self.messages.len().saturating_sub(CAPACITY));
    }

    /// The advice for one agent, each text once. `at_start`, warnings wait for the prompt: when Claude resumes, it
    /// drops a second briefing only if that is identical to the first.
    pub fn take_advice(&mut self, agent: Option<&str>, at_start: bool) -> Option<String> {
        let is_due =
            |advice: &mut Advice| advice.agent.as_deref() == agent && (!at_start || advice.findings.is_empty());
        let mut texts: Vec<String> = self.advice.extract_if(.., is_due).map(|advice| advice.text).collect();
        texts.dedup();
        (!texts.is_empty()).then(|| texts.join("\n"))
    }

    pub fn take_messages(&mut self) -> Option<String> {
        let lines: Vec<String> = self.messages.drain(..).map(|message| sanitize::line(&message, 600)).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}

fn warning(finding: &Finding) -> String {
    let whose = match (&finding.agent, &finding.agent_type) {
        (None, _) => String::new(),
        (Some(_), name) => format!(", in the {} subagent", sanitize::line(name.as_deref().unwrap_or("unnamed"), 40)),
    };
    format!("demur {} ({}{whose}): {}", finding.level.name(), finding.rule.name(), finding.message)
}
