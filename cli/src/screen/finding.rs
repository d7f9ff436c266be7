//! A finding as every terminal command prints it.

use std::io;
use std::path::Path;

use demur_core::{Evidence, EvidenceKind, Finding, Level};
use demur_history::words::{minute, shown};
use demur_sessions::{Reported, Session};

use super::{BOLD, DIM, Screen, coloured, styled};

impl Screen<'_> {
    pub fn finding(&mut self, session: &Session, reported: &Reported) -> io::Result<()> {
        let finding = &reported.finding;
        let (level, rule) = (coloured(finding.level, label(reported)), styled(BOLD, finding.rule.name()));
        self.gap()?;
        self.line(&format!("  {level} {rule} {}", styled(DIM, &finding.id)))?;
        self.hang("    ", &shown(&finding.message))?;
        for (who, what) in finding.evidence.iter().map(evidence) {
            self.hang(&format!("      {}", caption(&who)), &what)?;
        }
        if let Some((told, advice)) = advice(reported) {
            self.hang("    ", &format!("{} {advice}", styled(DIM, &format!("{told}:"))))?;
        }
        self.hang(&format!("    {}", caption("when")), &facts(reported))?;
        let line = reported.line.map(|line| format!(":{line}")).unwrap_or_default();
        let source = shown(reported.source.as_ref().unwrap_or(&session.source));
        self.line(&format!("    {}{source}{line}", caption("log")))?;
        let Some(resume) = &session.resume else {
            return self.line(&format!("    {}{}", caption("session"), shown(&session.id)));
        };
        // Some clients look for a session only among those of the folder that they start in.
        let here = std::env::current_dir().ok();
        if let Some(folder) = session.cwd.as_ref().filter(|folder| here.as_deref() != Some(Path::new(folder))) {
            self.line(&format!("    {}{}", caption("folder"), shown(folder)))?;
        }
        self.line(&format!("    {}{resume}", caption("resume")))
    }
}

fn caption(text: &str) -> String {
    styled(DIM, &format!("{text:<9} "))
}

pub fn label(reported: &Reported) -> &'static str {
    let Finding { level, advice, .. } = &reported.finding;
    if *level == Level::Note && advice.is_some() { "nudge" } else { level.name() }
}

/// When it was raised, and what became of it.
fn facts(reported: &Reported) -> String {
    let finding = &reported.finding;
    let mut facts: Vec<_> = finding.at.or(reported.time).and_then(minute).into_iter().collect();
    facts.push(format!("turn {}, call {}", finding.turn, finding.call));
    let agent = finding.agent_type.as_ref().or(finding.agent.as_ref());
    facts.extend(agent.map(|agent| format!("subagent {}", shown(agent))));
    facts.extend((reported.is_warning() || reported.verdict.is_some()).then(|| reported.fate_text.clone()));
    facts.join(", ")
}

/// Whether a nudge was heard, and its words.
fn advice(reported: &Reported) -> Option<(&str, String)> {
    let advice = reported.finding.advice.as_deref().filter(|_| reported.is_nudge())?;
    Some((reported.told_text.as_deref()?, shown(advice)))
}

/// Whose it is, and what it says.
fn evidence(evidence: &Evidence) -> (String, String) {
    let quote = || format!("\"{}\"", shown(evidence.text.as_deref().unwrap_or_default()));
    match evidence.kind {
        EvidenceKind::Prompt => ("person".into(), quote()),
        EvidenceKind::Reply => ("agent".into(), quote()),
        EvidenceKind::Call => {
            let parts = [&evidence.tool, &evidence.path, &evidence.text].into_iter().flatten();
            let number = evidence.call.map(|call| format!(" {call}")).unwrap_or_default();
            (format!("call{number}"), parts.map(|part| shown(part)).collect::<Vec<_>>().join("  "))
        }
    }
}
