//! The doctor's report for a terminal.

use std::fmt::{self, Write};
use std::path::Path;

use demur_core::sanitize::printable;
use demur_formats::install::{ClientStatus, Level, Machine, Problem, Trust};

use super::Report;
use crate::clock::roughly;
use crate::places::Places;

pub fn render(report: &Report, places: &Places, now: i64) -> Result<String, fmt::Error> {
    let mut out = String::new();
    writeln!(out, "demur {}, with its home in {}\n", env!("CARGO_PKG_VERSION"), places.show(Path::new(&report.home)))?;
    for client in &report.clients {
        writeln!(out, "{:<22} {}", format!("{} ({})", client.name, client.client), standing(client, now))?;
        for path in &client.hooks {
            writeln!(out, "  hooks  {}", places.show(Path::new(path)))?;
        }
        write_problems(&mut out, &client.problems)?;
    }
    if !report.problems.is_empty() {
        writeln!(out, "\nEvery client")?;
        write_problems(&mut out, &report.problems)?;
    }
    if !report.faults.is_empty() {
        writeln!(out, "\nFaults in the last week (the agent was not held up)")?;
    }
    for fault in &report.faults {
        let client = if fault.client.is_empty() { String::new() } else { format!(", {}", printable(&fault.client)) };
        writeln!(
            out,
            "  {} ago{client}: {}\n    {}",
            roughly(now - fault.at),
            printable(&fault.message),
            fault.remedy
        )?;
    }
    for mute in &report.mutes {
        let whose =
            mute.session.as_deref().map_or("every session".to_owned(), |id| format!("session {}", printable(id)));
        let until = mute.until.map(|until| format!(" for {} more", roughly(until - now))).unwrap_or_default();
        writeln!(out, "\nAdvice is muted in {whose}{until}. `demur mute --off` ends that.")?;
    }
    Ok(out)
}

fn standing(client: &ClientStatus, now: i64) -> String {
    let fired = client.last_fired.map(|at| format!("last fired {} ago", roughly(now - at)));
    let parts = if client.installed {
        let trust = match client.trust {
            Trust::Trusted => "trusted",
            Trust::Untrusted => "not trusted",
            Trust::NotNeeded => "needs no trust",
            Trust::Unknown => "trust unknown",
        };
        vec!["installed", trust, fired.as_deref().unwrap_or("never fired")]
    } else {
        let absent = (!client.found).then_some("client not found");
        [Some("hooks not installed"), absent, fired.as_deref()].into_iter().flatten().collect()
    };
    parts.join(", ")
}

fn write_problems(out: &mut String, problems: &[Problem]) -> fmt::Result {
    problems.iter().try_for_each(|problem| {
        let label = if problem.level == Level::Error { "error" } else { "next" };
        writeln!(out, "  {label:<6} {}\n         {}", printable(&problem.message), problem.remedy)
    })
}
