//! The report for a terminal: the verdict first, then the rules behind it, then the worst sessions' evidence.

use std::io::{self, Write};

use demur_core::{Evidence, EvidenceKind, Level};
use demur_sessions::{Fate, Reported, RuleTotals, Session, by_rule, worst_first};

use super::report::{Detail, Report};
use super::words::{counted, day, grouped, shown};
use crate::screen::{BOLD, DIM, calm, coloured, problem, styled};

const MAX_SESSIONS: usize = 10;
const MAX_FINDINGS: usize = 8;
const MAX_PROBLEMS: usize = 20;

/// It is always coloured: `out` removes the colours where they are not wanted.
pub fn write(out: &mut dyn Write, report: &Report, detail: Detail) -> io::Result<()> {
    if report.sessions.is_empty() {
        writeln!(out, "No sessions to report on.")?;
    } else {
        verdict(out, report)?;
    }
    report.switched_off.iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    rules(out, report)?;
    if detail != Detail::Counts {
        let mut sessions = worst_first(&report.sessions);
        if detail == Detail::All {
            let only_notes = |session: &&Session| session.count(Level::Note) == session.findings.len();
            sessions.extend(
                report.sessions.iter().copied().filter(|session| !session.findings.is_empty()).filter(only_notes),
            );
        }
        for session in sessions.iter().take(detail.limit(MAX_SESSIONS)) {
            self::session(out, session, detail)?;
        }
        more(out, "\n", sessions.len(), detail.limit(MAX_SESSIONS), "session")?;
    }
    problems(out, report, detail)?;
    footer(out, report, detail)
}

fn verdict(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let totals = report.totals();
    let (sessions, raised) = (counted(totals.sessions, "session"), totals.raised());
    let levels = [(Level::Escalate, totals.escalations, "escalation"), (Level::Warn, totals.warnings, "warning")];
    let levels = levels.iter().filter(|(_, count, _)| *count > 0);
    let levels: Vec<_> = levels.map(|(level, count, noun)| coloured(*level, &counted(*count, noun))).collect();
    match totals.sessions {
        _ if raised == 0 => writeln!(out, "{} in {sessions}.", calm("No warnings"))?,
        1 => writeln!(out, "{} in {sessions}.", levels.join(" and "))?,
        _ => writeln!(out, "{} in {} of {sessions}.", levels.join(" and "), grouped(totals.warned_sessions))?,
    }
    write!(out, "{} and {}", counted(totals.turns, "turn"), counted(totals.calls, "call"))?;
    if raised > 0 && totals.turns >= 20 {
        write!(out, ": {:.1} warnings per 100 turns", 100.0 * raised as f64 / totals.turns as f64)?;
    }
    if raised > 0 {
        write!(out, ". {} of {} {}", grouped(totals.checked), grouped(raised), Fate::Checked.text())?;
    }
    writeln!(out, ".")
}

fn rules(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let rules = by_rule(&report.sessions);
    if !rules.is_empty() {
        writeln!(out)?;
    }
    for RuleTotals { rule, warnings, .. } in rules {
        writeln!(out, "{:>5}  {:<21} {}", grouped(warnings), rule.name(), styled(DIM, rule.info().summary))?;
    }
    Ok(())
}

fn session(out: &mut dyn Write, session: &Session, detail: Detail) -> io::Result<()> {
    let mut facts = vec![format!("{} session {}", shown(&session.client), shown(&session.id))];
    facts.extend(session.first_at.and_then(day));
    facts.extend([counted(session.prompts, "turn"), counted(session.tool_calls, "call")]);
    writeln!(out, "\n{}\n{}", styled(BOLD, &shown(&session.source)), styled(DIM, &facts.join(", ")))?;

    // When some must go, the escalations stay.
    let mut findings: Vec<_> =
        session.findings.iter().filter(|it| it.is_warning() || detail == Detail::All).enumerate().collect();
    let total = findings.len();
    findings.sort_by_key(|(_, reported)| std::cmp::Reverse(reported.finding.level));
    findings.truncate(detail.limit(MAX_FINDINGS));
    findings.sort_by_key(|(order, _)| *order);
    findings.iter().try_for_each(|(_, reported)| finding(out, reported))?;
    more(out, "\n  ", total, findings.len(), "warning")
}

fn finding(out: &mut dyn Write, reported: &Reported) -> io::Result<()> {
    let finding = &reported.finding;
    let mut facts = format!("turn {}, call {}", finding.turn, finding.call);
    if let Some(agent) = finding.agent_type.as_ref().or(finding.agent.as_ref()) {
        facts += &format!(", subagent {}", shown(agent));
    }
    if finding.level > Level::Note {
        facts += &format!(", {}", reported.fate_text);
    }
    let label = if reported.is_nudge() { "nudge" } else { finding.level.name() };
    let (level, rule) = (coloured(finding.level, label), styled(BOLD, finding.rule.name()));
    writeln!(out, "\n  {level} {rule} {}\n    {}", styled(DIM, &format!("({facts})")), shown(&finding.message))?;
    for evidence in &finding.evidence {
        let (who, what) = self::evidence(evidence);
        writeln!(out, "      {} {what}", styled(DIM, &format!("{who:<9}")))?;
    }
    if let Some((told, advice)) =
        reported.told_text.as_ref().zip(finding.advice.as_ref()).filter(|_| reported.is_nudge())
    {
        writeln!(out, "    {} {}", styled(DIM, &format!("{told}:")), shown(advice))?;
    }
    Ok(())
}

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

/// The fatal ones have gone to standard error.
fn problems(out: &mut dyn Write, report: &Report, detail: Detail) -> io::Result<()> {
    let problems: Vec<_> = report.problems.iter().filter(|problem| !problem.fatal).collect();
    if problems.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}", styled(BOLD, &format!("{} reading the logs", counted(problems.len(), "problem"))))?;
    if detail == Detail::Counts {
        return Ok(());
    }
    let limit = detail.limit(MAX_PROBLEMS);
    problems.iter().take(limit).try_for_each(|it| writeln!(out, "  {}", problem(it)))?;
    more(out, "  ", problems.len(), limit, "problem")
}

fn footer(out: &mut dyn Write, report: &Report, detail: Detail) -> io::Result<()> {
    let totals = report.totals();
    let mut lines: Vec<_> = match report.notices.len() {
        count if count > 1 && detail != Detail::All => {
            vec![format!("Calls to {} counted as neutral. --all names them.", counted(count, "unknown tool"))]
        }
        _ => report.notices.iter().map(|notice| shown(&notice.message)).collect(),
    };
    let quiet = [(totals.nudges, "nudge"), (totals.notes, "note")].into_iter().filter(|(count, _)| *count > 0);
    let quiet = quiet.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(" and ");
    match detail {
        _ if quiet.is_empty() => {}
        Detail::Counts => lines.push(format!("Also {quiet}.")),
        Detail::Worst => lines.push(format!("Also {quiet}, which --all lists.")),
        Detail::All => {}
    }
    if totals.warned_sessions > 0 {
        lines.push("Unverified does not mean wrong. `demur explain RULE` says what each rule looks for.".into());
    }
    if lines.is_empty() { Ok(()) } else { writeln!(out, "\n{}", styled(DIM, &lines.join("\n"))) }
}

fn more(out: &mut dyn Write, lead: &str, total: usize, listed: usize, noun: &str) -> io::Result<()> {
    if total <= listed {
        return Ok(());
    }
    let text = format!("… and {}, which --all lists.", counted(total - listed, &format!("more {noun}")));
    writeln!(out, "{lead}{}", styled(DIM, &text))
}
