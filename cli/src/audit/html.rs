//! The report as one HTML file that needs nothing else and can load nothing else.
//!
//! Figures and tables are plain markup. The timelines are drawn by the shared view, from JSON in the file. Text from a
//! log goes through `shown`, which masks it and takes out control characters, and then the template escapes it.

mod chart;
mod markup;
mod tables;

use demur_sessions::{Timeline, by_week};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::markup::{csp_hash, inline_json};
pub use self::tables::LISTED_SESSIONS;
use super::report::{Detail, Report};
use super::words::{counted, day, grouped, shown};

const STYLE: &str = include_str!("../../assets/report.css");
const SCRIPT: &str = include_str!("../../assets/report.js");

/// For counts alone, `report` must already be stripped of quoted text and `timelines` be empty.
pub fn page(report: &Report, timelines: &[Timeline], detail: Detail) -> Markup {
    let summary = detail == Detail::Counts;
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
                main {
                    (headline(report))
                    (chart::section(&by_week(&report.sessions)))
                    (tables::rules(report))
                    (tables::worst(report, timelines))
                    @if !timelines.is_empty() { (sessions(timelines)) }
                    (tables::nudges(report, detail))
                    (tables::problems(report, detail))
                }
                footer {
                    p {
                        "A warning says that something went unverified, not that it was wrong. "
                        @if summary {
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
                }
                @if let Some(script) = script { script type="module" { (PreEscaped(script)) } }
            }
        }
        "\n"
    }
}

fn headline(report: &Report) -> Markup {
    let totals = report.totals();
    let title = match (totals.sessions, totals.raised()) {
        (0, _) => "No session to report on".to_owned(),
        (sessions, 0) => format!("No warning in {}", counted(sessions, "session")),
        (1, warnings) => format!("{} in 1 session", counted(warnings, "warning")),
        (sessions, _) => {
            format!("{} of {} raised a warning", grouped(totals.warned_sessions), counted(sessions, "session"))
        }
    };
    let first = report.sessions.iter().filter_map(|session| session.first_at).min().and_then(day);
    let last = report.sessions.iter().filter_map(|session| session.last_at).max().and_then(day);
    let figures = [
        ("Sessions", grouped(totals.sessions)),
        ("Turns", grouped(totals.turns)),
        ("Tool calls", grouped(totals.calls)),
        ("Warnings", grouped(totals.raised())),
        ("Of them escalated", grouped(totals.escalations)),
        ("Per 100 turns", chart::rate_text(totals.raised(), totals.turns)),
    ];
    html! {
        header {
            p.wordmark { "demur " span { "audit" } }
            h1 { (title) }
            @if let Some((first, last)) = first.zip(last) { p.hint { "From " (first) " to " (last) } }
            @for sentence in &report.switched_off { p { (sentence) } }
        }
        dl.totals {
            @for (name, figure) in figures { div { dt { (name) } dd { (figure) } } }
        }
    }
}

fn sessions(timelines: &[Timeline]) -> Markup {
    html! {
        section {
            h2 { "Timelines" }
            noscript { p.hint { "The timelines need JavaScript." } }
            @for (number, timeline) in (1..).zip(timelines) {
                @let session = &timeline.session;
                details.session id={ "session-" (number) } open[number == 1] {
                    summary {
                        strong { (shown(&session.id)) } " "
                        span.hint { (shown(&session.client)) " · " (counted(session.warnings, "warning")) }
                    }
                    p.hint { (shown(&session.source)) }
                    div.timeline {}
                    script type="application/json" id={ "session-" (number) "-timeline" } { (inline_json(timeline)) }
                }
            }
        }
    }
}
