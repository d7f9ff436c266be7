//! The report as one HTML file that needs nothing else and can load nothing else.
//!
//! The history is plain markup. The timelines are drawn by the shared view, from JSON in the file. Text from a log goes
//! through `shown`, which masks it and takes out control characters, and then the template escapes it.

mod markup;

use demur_history::words::{counted, shown};
use demur_history::{History, Medium};
use demur_sessions::{Session, Timeline};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::markup::{csp_hash, inline_json};
use super::report::{Detail, Report};

const STYLE: &str = include_str!("../../assets/report.css");
const SCRIPT: &str = include_str!("../../assets/report.js");
const LISTED: usize = 100;

/// The keys of the sessions whose timelines the report needs.
pub fn timeline_keys(sessions: &[&Session]) -> Vec<String> {
    History::new(sessions, Medium::Report).linked().iter().map(|session| session.key.clone()).collect()
}

/// For counts alone, `report` must already be stripped of quoted text and `timelines` be empty.
pub fn page(report: &Report, timelines: &[Timeline], detail: Detail) -> Markup {
    let medium = match detail {
        Detail::Counts => Medium::Summary,
        Detail::Worst => Medium::Report,
        Detail::All => Medium::FullReport,
    };
    let history = History::new(&report.sessions, medium);
    let script = (!timelines.is_empty()).then_some(SCRIPT);
    let policy = format!(
        "default-src 'none'; style-src {}; script-src {}; img-src data:; base-uri 'none'; form-action 'none'",
        csp_hash(STYLE),
        script.map_or("'none'".into(), csp_hash)
    );
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "demur audit" }
                link rel="icon" href="data:,";
                style { (PreEscaped(STYLE)) }
            }
            body {
                main.demur-history {
                    h1 { "demur " span { "audit" } }
                    @for sentence in &report.switched_off { p.switched-off { (sentence) } }
                    (history.markup())
                    @if !timelines.is_empty() { (sessions(timelines)) }
                    (nudges(report, &history, detail))
                    (problems(report, detail))
                }
                footer.dh-hint {
                    "A warning says that something went unverified, not that it was wrong. "
                    @if detail == Detail::Counts {
                        "This summary quotes nothing from the logs."
                    } @else {
                        "This file quotes prompts, replies and commands, with keys masked. "
                        @if detail != Detail::All {
                            "It has the findings' evidence and their turns; " code { "--all" } " adds the other turns. "
                        }
                        "To share counts alone, use " code { "--summary" } "."
                    }
                    " Made by demur " (env!("CARGO_PKG_VERSION")) "."
                }
                @if let Some(script) = script { script type="module" { (PreEscaped(script)) } }
            }
        }
        "\n"
    }
}

fn sessions(timelines: &[Timeline]) -> Markup {
    html! {
        section.dh-section {
            h2 { "Timelines" }
            noscript { p.dh-hint { "The timelines need JavaScript." } }
            @for (number, timeline) in (1..).zip(timelines) {
                @let session = &timeline.session;
                details.session id={ "session-" (number) } open[number == 1] {
                    summary {
                        strong { (shown(&session.id)) } " "
                        span.dh-hint { (shown(&session.client)) " · " (counted(session.warnings, "warning")) }
                    }
                    p.dh-hint { (shown(&session.source)) }
                    div.timeline {}
                    script type="application/json" id={ "session-" (number) "-timeline" } { (inline_json(timeline)) }
                }
            }
        }
    }
}

/// What is only likely is meant for the agent, so the person sees it on request.
fn nudges(report: &Report, history: &History, detail: Detail) -> Markup {
    let count = report.totals().nudges;
    let lead = format!("{}: advice for the agent alone, which raises no warning", counted(count, "nudge"));
    let items = report.sessions.iter().flat_map(|session| {
        session.findings.iter().filter(|it| it.is_nudge()).map(|nudge| history.finding(session, nudge))
    });
    folded_list("Nudges", &lead, "dh-findings", count, items, detail)
}

fn problems(report: &Report, detail: Detail) -> Markup {
    let count = report.problems.len();
    let lead = format!("{} in the logs; the figures cover the rest", counted(count, "problem"));
    let items = report.problems.iter().map(|problem| {
        html! {
            li {
                code { (shown(&problem.source)) @if let Some(line) = problem.line { ":" (line) } }
                " " (shown(&problem.message))
            }
        }
    });
    folded_list("Not read", &lead, "problems dh-hint", count, items, detail)
}

fn folded_list(
    title: &str,
    lead: &str,
    class: &str,
    count: usize,
    items: impl Iterator<Item = Markup>,
    detail: Detail,
) -> Markup {
    let limit = detail.limit(LISTED);
    html! {
        @if count > 0 {
            section.dh-section {
                h2 { (title) }
                @if detail == Detail::Counts {
                    p { (lead) "." }
                } @else {
                    details {
                        summary { (lead) }
                        ul class=(class) { @for item in items.take(limit) { (item) } }
                        @if count > limit {
                            p.dh-hint { "This list has the first " (limit) ". " code { "--all" } " gives them all." }
                        }
                    }
                }
            }
        }
    }
}
