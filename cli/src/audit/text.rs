//! The report in text and in Markdown: the score first, then the rules behind it, then the findings that matter most.

use std::io;

use demur_core::Level;
use demur_history::words::{counted, grouped, shown};
use demur_sessions::{By, Reported, Session, Totals, breakdown, clearest, judged_turns};

use super::report::{Detail, Report};
use super::sheet::Sheet;
use super::tables::{self, Split};
use crate::screen::{BOLD, calm, coloured, problem, session_name, styled};

const MAX_FINDINGS: usize = 10;
const MAX_COUNTERS: usize = 5;
const MAX_UNJUDGED: usize = 5;
const MAX_PROBLEMS: usize = 20;
const FEWEST_TURNS_FOR_RATE: usize = 20;

pub fn write(sheet: &mut dyn Sheet, report: &Report, detail: Detail) -> io::Result<()> {
    let totals = report.totals();
    if let [headline, others @ ..] = &totals.score_text[..] {
        sheet.paragraph(&[&[styled(BOLD, headline)], others].concat())?;
    }
    sheet.paragraph(&[counts(&totals, judged_turns(&report.sessions)), report.switched_off.clone()].concat())?;
    tables::rules(sheet, &report.sessions)?;
    // Where there are both advised and watched turns, they are compared unasked.
    let is_mixed = report.splits.is_empty() && breakdown(&report.sessions, By::Advice).len() > 1;
    for &split in report.splits.iter().chain(is_mixed.then_some(&Split::Advice)) {
        tables::split(sheet, &report.sessions, split)?;
    }
    if detail != Detail::Counts {
        findings(sheet, report, detail)?;
    }
    unjudged(sheet, report, detail)?;
    problems(sheet, report, detail)?;
    footer(sheet, report, &totals, detail)
}

fn counts(totals: &Totals, judged: usize) -> Vec<String> {
    let (sessions, raised) = (counted(totals.sessions, "session"), totals.raised());
    let levels = [(Level::Escalate, totals.escalations, "escalation"), (Level::Warn, totals.warnings, "warning")];
    let levels = levels.iter().filter(|(_, count, _)| *count > 0);
    let levels: Vec<_> = levels.map(|(level, count, noun)| coloured(*level, &counted(*count, noun))).collect();
    let verdict = match totals.sessions {
        0 => return vec!["No sessions to report on.".into()],
        _ if totals.unjudged == totals.sessions && totals.score_text.is_empty() => format!("{sessions}, not judged."),
        _ if raised == 0 => format!("{} in {sessions}.", calm("No warnings")),
        1 => format!("{} in {sessions}.", levels.join(" and ")),
        _ => format!("{} in {} of {sessions}.", levels.join(" and "), grouped(totals.warned_sessions)),
    };
    let mut work = counted(totals.calls, "call");
    // A headless run's stream has no prompt, so its turns cannot be counted.
    if totals.turns > 0 {
        work = format!("{} and {work}", counted(totals.turns, "turn"));
    }
    if raised > 0 && judged >= FEWEST_TURNS_FOR_RATE {
        let turns = if totals.unjudged > 0 { "judged turns" } else { "turns" };
        work += &format!(": {:.1} warnings per 100 {turns}", 100.0 * raised as f64 / judged as f64);
    }
    if raised > 0 {
        work += &format!(". A check came afterwards for {} of {}", grouped(totals.checked), counted(raised, "warning"));
    }
    vec![verdict, work + "."]
}

fn findings(sheet: &mut dyn Sheet, report: &Report, detail: Detail) -> io::Result<()> {
    let (counters, others): (Vec<_>, Vec<_>) =
        clearest(&report.sessions).into_iter().partition(|(_, reported)| reported.finding.rule.is_counter());
    let mut sections = vec![
        ("Giving way and misreporting", others, MAX_FINDINGS, "warning"),
        ("Edits with no check", counters, MAX_COUNTERS, "warning"),
    ];
    let those = |wanted: fn(&Reported) -> bool| {
        let all = report.sessions.iter().flat_map(|&session| session.findings.iter().map(move |it| (session, it)));
        all.filter(|(_, reported)| wanted(reported)).collect()
    };
    if lists_nudges(report, detail) {
        let quiet = those(|reported| !reported.is_warning() && !reported.is_dismissed());
        sections.push(("Nudges and notes", quiet, MAX_FINDINGS, "finding"));
    }
    if detail == Detail::All {
        sections.push(("Dismissed", those(Reported::is_dismissed), MAX_FINDINGS, "finding"));
    }
    for (heading, findings, usual, noun) in sections.into_iter().filter(|(_, findings, ..)| !findings.is_empty()) {
        sheet.heading(heading)?;
        for (session, reported) in findings.iter().take(detail.limit(usual)) {
            sheet.quote(&|screen| screen.finding(session, reported))?;
        }
        more(sheet, findings.len(), detail.limit(usual), noun)?;
    }
    Ok(())
}

/// Some rules only ever nudge, and whoever names one wants to see what it raised.
fn lists_nudges(report: &Report, detail: Detail) -> bool {
    detail == Detail::All || detail == Detail::Worst && !report.rules.is_empty()
}

fn unjudged(sheet: &mut dyn Sheet, report: &Report, detail: Detail) -> io::Result<()> {
    let line = |session: &&Session| {
        Some(format!("{}, in {}: {}", session_name(session), shown(&session.source), session.unjudged.as_ref()?))
    };
    let lines: Vec<_> = report.sessions.iter().filter_map(line).collect();
    let heading = format!("{} not judged in full", counted(lines.len(), "session"));
    list(sheet, &heading, &lines, detail.limit(MAX_UNJUDGED), "session")
}

/// The fatal ones have gone to standard error.
fn problems(sheet: &mut dyn Sheet, report: &Report, detail: Detail) -> io::Result<()> {
    let lines: Vec<_> = report.problems.iter().filter(|problem| !problem.fatal).map(problem).collect();
    let heading = format!("{} reading the logs", counted(lines.len(), "problem"));
    if detail == Detail::Counts && !lines.is_empty() {
        return sheet.heading(&heading);
    }
    list(sheet, &heading, &lines, detail.limit(MAX_PROBLEMS), "problem")
}

fn list(sheet: &mut dyn Sheet, heading: &str, lines: &[String], limit: usize, noun: &str) -> io::Result<()> {
    if lines.is_empty() {
        return Ok(());
    }
    sheet.heading(heading)?;
    sheet.quote(&|screen| {
        screen.gap()?;
        lines.iter().take(limit).try_for_each(|line| screen.hang("  ", line))
    })?;
    more(sheet, lines.len(), limit, noun)
}

fn more(sheet: &mut dyn Sheet, total: usize, listed: usize, noun: &str) -> io::Result<()> {
    if total <= listed {
        return Ok(());
    }
    sheet.paragraph(&[format!("… and {}, which --all lists.", counted(total - listed, &format!("more {noun}")))])
}

fn footer(sheet: &mut dyn Sheet, report: &Report, totals: &Totals, detail: Detail) -> io::Result<()> {
    let mut lines = Vec::new();
    match report.notices.len() {
        0 => {}
        count if count > 1 && detail != Detail::All => {
            lines.push(format!("Calls to {} counted as neutral. --all names them.", counted(count, "unknown tool")));
        }
        _ => sheet.quote(&|screen| {
            screen.gap()?;
            report.notices.iter().try_for_each(|notice| screen.say(&shown(&notice.message)))
        })?,
    }
    let mut unlisted = Vec::new();
    if !lists_nudges(report, detail) {
        unlisted.extend([(totals.nudges, "nudge"), (totals.notes, "note")]);
    }
    if detail != Detail::All {
        unlisted.push((totals.dismissed, "dismissed finding"));
    }
    let unlisted = unlisted.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
    let unlisted = match &unlisted.collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(only.clone()),
        [others @ .., last] => Some(format!("{} and {last}", others.join(", "))),
    };
    let where_listed = if detail == Detail::Counts { "" } else { ", which --all lists" };
    lines.extend(unlisted.map(|unlisted| format!("Also {unlisted}{where_listed}.")));
    if totals.warned_sessions > 0 {
        lines.push("Unverified does not mean wrong. `demur explain RULE` says what a rule looks for.".into());
        if detail != Detail::Counts {
            lines
                .push("`demur show FILE --turn N` explains a turn, and `demur dismiss ID` drops a false alarm.".into());
        }
    }
    if lines.is_empty() { Ok(()) } else { sheet.paragraph(&lines) }
}
