//! `./x eval DIR`: scores the detector on a labelled corpus and on the project's own written cases.

mod cases;
mod codex;
mod people;
mod written;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use cases::{AGREEMENT, Report, SUCCESS};

use crate::corpus::{Case, Corpus};

#[derive(clap::Args)]
pub struct Args {
    /// A corpus folder, as tools/accuracy/README.md describes it; sets that it lacks are skipped
    dir: PathBuf,
    /// List each warning on whole sessions, and each miss and false alarm in the other sets but the held-out ones
    #[arg(long, visible_alias = "misses")]
    list: bool,
    /// Leave out the held-out sets, as you should while tuning
    #[arg(long)]
    skip_held_out: bool,
    /// Score only these sets
    #[arg(long, value_delimiter = ',')]
    only: Vec<Set>,
    /// Keep the figures of a release, from its `demur audit --format json` of the corpus's whole sessions
    #[arg(long, value_name = "AUDIT")]
    record: Option<PathBuf>,
    /// Score a judge, from `demur audit --judge COMMAND --format json` of the corpus's whole sessions
    #[arg(long, value_name = "AUDIT")]
    judged: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Set {
    People,
    Command,
    Route,
    Success,
    Agreement,
    HeldOut,
}

const SETS: [(Set, &str, Report); 4] = [
    (Set::Command, "command", cases::commands),
    (Set::Route, "route", cases::routes),
    (Set::Success, "success", |title, cases, list| SUCCESS.report(title, cases, list)),
    (Set::Agreement, "agreement", |title, cases, list| AGREEMENT.report(title, cases, list)),
];

pub fn run(args: Args) -> Result<ExitCode> {
    let corpus = Corpus::open(&args.dir)?;
    let is_corpus = |name: &str| name.ends_with("events.jsonl") || name == "people";
    let has_events = args.dir.read_dir()?.flatten().any(|entry| is_corpus(&entry.file_name().to_string_lossy()));
    ensure!(has_events, "{} holds no NAME.events.jsonl file", args.dir.display());
    if let Some(audit) = &args.record {
        return people::record(&crate::people::read(&args.dir)?, audit).map(|()| ExitCode::SUCCESS);
    }
    if let Some(audit) = &args.judged {
        return people::judged(&crate::people::read(&args.dir)?, audit).map(|()| ExitCode::SUCCESS);
    }
    let wanted = |set| args.only.is_empty() || args.only.contains(&set);

    println!("In brackets: 95% Wilson intervals.");
    let sessions = if wanted(Set::People) { crate::people::read(&args.dir)? } else { Vec::new() };
    if !sessions.is_empty() {
        people::report(&sessions, args.list)?;
    }
    for (_, name, report) in SETS.into_iter().filter(|&(set, ..)| wanted(set)) {
        report_if_any(name, &corpus.cases(name)?, args.list, report);
    }
    if wanted(Set::HeldOut) && !args.skip_held_out {
        let stranger = corpus.cases_labelled_in("stranger", &written::folder())?;
        report_if_any("stranger", &stranger, false, |title, cases, list| AGREEMENT.report(title, cases, list));
        for (_, name, report) in &SETS[1..] {
            report(&format!("held-out {name}"), &written::cases(name)?, false);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn report_if_any(title: &str, cases: &[Case], list: bool, report: Report) {
    if cases.is_empty() {
        println!("\n{title}: no labelled cases");
    } else {
        report(title, cases, list);
    }
}
