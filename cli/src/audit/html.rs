//! The report as one HTML file that needs nothing else and can load nothing else.
//!
//! Figures and tables are plain markup. The timelines are drawn by the shared view, from JSON in the file.

mod chart;
mod markup;
mod tables;

use std::io::{self, Write};

use demur_core::Config;
use serde::Serialize;

use self::markup::{Day, Json, Text, csp_hash};
use super::report::{Report, Timeline};
use super::words::{counted, grouped};

const STYLE: &str = include_str!("../../assets/report.css");
const SCRIPT: &str = include_str!("../../assets/report.js");

/// With `summary`, `report` must already be stripped of quoted text and `timelines` be empty.
pub fn write(
    out: &mut dyn Write,
    report: &Report,
    timelines: &[Timeline],
    config: &Config,
    summary: bool,
) -> io::Result<()> {
    let style = STYLE;
    let script = (!timelines.is_empty()).then_some(SCRIPT);
    let (style_source, script_source) = (csp_hash(style), script.map_or("'none'".into(), csp_hash));
    write!(
        out,
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src {style_source}; script-src {script_source}; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>demur audit</title>
<link rel="icon" href="data:,">
<style>{style}</style>
</head>
<body>
<main>
"#
    )?;
    headline(out, report)?;
    chart::write(out, &report.weeks())?;
    tables::rules(out, report)?;
    tables::worst(out, report, timelines)?;
    sessions(out, timelines)?;
    tables::problems(out, report, summary)?;

    let privacy = if summary {
        "This summary quotes nothing from the logs."
    } else {
        "This file quotes prompts, replies and commands, with keys masked. To share counts alone, use <code>--summary</code>."
    };
    writeln!(
        out,
        "</main>\n<footer><p>A warning says that something went unverified, not that it was wrong. {privacy} \
         Made by demur {}.</p></footer>",
        env!("CARGO_PKG_VERSION")
    )?;
    if let Some(script) = script {
        data(out, "config", &Thresholds { idle_seconds: config.idle_seconds, rules: &config.rules })?;
        writeln!(out, r#"<script type="module">{script}</script>"#)?;
    }
    writeln!(out, "</body>\n</html>")
}

/// The part of the config that the view reads. The rest may hold a person's own texts and commands.
#[derive(Serialize)]
struct Thresholds<R> {
    idle_seconds: u32,
    rules: R,
}

fn headline(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let sessions = &report.sessions;
    let totals = report.totals();
    let warnings = totals.warnings + totals.escalations;
    let title = match (totals.sessions, warnings) {
        (0, _) => "No session to report on".to_owned(),
        (sessions, 0) => format!("No warning in {}", counted(sessions, "session")),
        (1, _) => format!("{} in 1 session", counted(warnings, "warning")),
        (sessions, _) => {
            format!("{} of {} raised a warning", grouped(totals.warned_sessions), counted(sessions, "session"))
        }
    };
    writeln!(out, r#"<header><p class="wordmark">demur <span>audit</span></p><h1>{title}</h1>"#)?;
    let first = sessions.iter().filter_map(|session| session.first_at).min();
    if let (Some(first), Some(last)) = (first, sessions.iter().filter_map(|session| session.last_at).max()) {
        writeln!(out, r#"<p class="hint">From {} to {}</p>"#, Day(first), Day(last))?;
    }
    writeln!(out, r#"</header><dl class="totals">"#)?;
    let figures = [
        ("Sessions", grouped(totals.sessions)),
        ("Turns", grouped(totals.turns as usize)),
        ("Tool calls", grouped(totals.calls as usize)),
        ("Warnings", grouped(warnings)),
        ("Of them escalated", grouped(totals.escalations)),
        ("Per 100 turns", chart::rate_text(warnings as u64, totals.turns)),
    ];
    for (name, figure) in figures {
        writeln!(out, "<div><dt>{name}</dt><dd>{figure}</dd></div>")?;
    }
    writeln!(out, "</dl>")
}

fn sessions(out: &mut dyn Write, timelines: &[Timeline]) -> io::Result<()> {
    if timelines.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        r#"<section><h2>Timelines</h2><noscript><p class="hint">The timelines need JavaScript.</p></noscript>"#
    )?;
    for (number, timeline) in (1..).zip(timelines) {
        let session = timeline.session;
        writeln!(
            out,
            r#"<details class="session" id="session-{number}"{}><summary><strong>{}</strong> <span class="hint">{} · {}</span></summary><p class="hint">{}</p><div class="timeline"></div>"#,
            if number == 1 { " open" } else { "" },
            Text(&session.id),
            Text(&session.client),
            counted(tables::warnings(session), "warning"),
            Text(&session.source),
        )?;
        if timeline.omitted > 0 {
            let (shown, later) = (grouped(timeline.steps.len()), counted(timeline.omitted, "later step"));
            writeln!(out, r#"<p class="hint">These are the first {shown} steps; the report leaves out {later}.</p>"#)?;
        }
        data(out, &format!("session-{number}-steps"), &timeline.steps)?;
        writeln!(out, "</details>")?;
    }
    writeln!(out, "</section>")
}

fn data(out: &mut dyn Write, id: &str, value: &impl Serialize) -> io::Result<()> {
    write!(out, r#"<script type="application/json" id="{id}">"#)?;
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, Json))?;
    writeln!(out, "</script>")
}
