//! The report's tables: what each rule raised, the worst sessions, and what could not be read.

use demur_core::Level;
use demur_sessions::{Timeline, by_rule, worst_first};
use maud::{Markup, html};

use crate::audit::report::{Detail, Report};
use crate::audit::words::{counted, day, grouped, shown};

pub const LISTED_SESSIONS: usize = 10;
const LISTED_PROBLEMS: usize = 100;
const LISTED_NUDGES: usize = 100;

pub fn rules(report: &Report) -> Markup {
    let rows = by_rule(&report.sessions).into_iter().map(|totals| {
        html! {
            td { code { (totals.rule.name()) } br; span.hint { (totals.rule.info().summary) } }
            (figures(&[totals.warnings, totals.checked]))
        }
    });
    let headings = html! { th { "Rule" } th.n { "Warnings" } th.n { "Checked afterwards" } };
    table("Warnings by rule", &headings, &rows.collect::<Vec<_>>())
}

pub fn worst(report: &Report, timelines: &[Timeline]) -> Markup {
    let rows = worst_first(&report.sessions).into_iter().take(LISTED_SESSIONS).map(|session| {
        html! {
            td.id {
                @match timelines.iter().position(|timeline| timeline.session.key == session.key) {
                    Some(index) => a href={ "#session-" (index + 1) } { (shown(&session.id)) },
                    None => (shown(&session.id)),
                }
            }
            td.wide { (shown(&session.client)) }
            td.wide { (session.first_at.and_then(day).unwrap_or("–".into())) }
            (figures(&[session.prompts, session.tool_calls, session.warnings, session.count(Level::Escalate)]))
        }
    });
    let headings = html! {
        th { "Session" } th.wide { "Client" } th.wide { "Began" }
        th.n { "Turns" } th.n { "Calls" } th.n { "Warnings" } th.n { "Escalated" }
    };
    table("The worst sessions", &headings, &rows.collect::<Vec<_>>())
}

/// What is only likely is meant for the agent, so the person sees it on request.
pub fn nudges(report: &Report, detail: Detail) -> Markup {
    let (count, limit) = (report.totals().nudges, detail.limit(LISTED_NUDGES));
    let lead = format!("{}: advice for the agent alone, which raises no warning", counted(count, "nudge"));
    html! {
        @if count > 0 {
            section {
                h2 { "Nudges" }
                @if detail == Detail::Counts {
                    p { (lead) "." }
                } @else {
                    details {
                        summary { (lead) }
                        ul {
                            @for nudge in report.findings().filter(|it| it.is_nudge()).take(limit) {
                                @let finding = &nudge.finding;
                                li {
                                    code { (finding.rule.name()) } " " (shown(&finding.message))
                                    p.hint {
                                        "Session " (shown(&finding.session)) ", turn " (finding.turn) ": "
                                        (nudge.told_text.as_deref().unwrap_or_default()) " "
                                        q { (shown(finding.advice.as_deref().unwrap_or_default())) }
                                    }
                                }
                            }
                            @if count > limit { li { "More follow; " code { "--all" } " lists them." } }
                        }
                    }
                }
            }
        }
    }
}

pub fn problems(report: &Report, detail: Detail) -> Markup {
    let (problems, limit) = (&report.problems, detail.limit(LISTED_PROBLEMS));
    let lead = format!("{} in the logs; the figures cover the rest", counted(problems.len(), "problem"));
    html! {
        @if !problems.is_empty() {
            section {
                h2 { "Not read" }
                @if detail == Detail::Counts {
                    p { (lead) "." }
                } @else {
                    details {
                        summary { (lead) }
                        ul.hint {
                            @for problem in problems.iter().take(limit) {
                                li {
                                    code { (shown(&problem.source)) @if let Some(line) = problem.line { ":" (line) } }
                                    " " (shown(&problem.message))
                                }
                            }
                            @if problems.len() > limit {
                                li { "More follow; " code { "--all" } " lists them." }
                            }
                        }
                    }
                }
            }
        }
    }
}

// A phone leaves `wide` cells out. The table may still scroll sideways, so the keyboard must be able to reach it.
fn table(title: &str, headings: &Markup, rows: &[Markup]) -> Markup {
    html! {
        @if !rows.is_empty() {
            section {
                h2 { (title) }
                div.table role="group" aria-label=(title) tabindex="0" {
                    table {
                        thead { tr { (headings) } }
                        tbody { @for row in rows { tr { (row) } } }
                    }
                }
            }
        }
    }
}

fn figures(figures: &[usize]) -> Markup {
    html! { @for &figure in figures { td.n { (grouped(figure)) } } }
}
