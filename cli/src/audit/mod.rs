//! `demur audit`: replays logs through the detector and reports what it found.
//!
//! This folder finds the files (`find`, `project`), reads them for the sessions crate (`files`), and writes the result
//! (`report`, `text`, `html`).

mod files;
mod find;
mod html;
mod project;
mod report;
mod since;
mod text;
mod words;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::ValueEnum;
use demur_core::{Config, Level, Preset};
use demur_sessions::{Timeline, worst_first};

use self::files::Files;
use self::report::Report;
use crate::{home, settings};

const MAX_STEPS: usize = 5000;

const EXAMPLES: &str = "\
Examples:
  demur audit                                 This project's logs, from every client
  demur audit ~/.claude/projects --since 30d  The last month of all projects
  demur audit --format html > report.html     Weekly trend and the worst sessions' timelines
  demur audit --summary                       Counts only, safe to share
  demur audit run.jsonl --fail-on escalate    Fail a CI job

Exit status: 2 if a named path is missing, unreadable or has no event; else 1 if --fail-on is met; else 0.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Log files, folders of them, or - for standard input [default: this project's logs]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Use this preset, whatever the config says
    #[arg(long, ignore_case = true)]
    preset: Option<PresetName>,
    /// Use this config file in place of the project's and your own
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// Count only what happened from a date (2026-03-01, UTC), a time, or a while ago (12h, 7d, 4w)
    #[arg(long, value_name = "WHEN", value_parser = since::parse)]
    since: Option<i64>,
    /// Give counts only: no quoted text, paths or session ids
    #[arg(long)]
    summary: bool,
    /// List every finding and problem in the text report, notes included
    #[arg(long, conflicts_with = "summary")]
    all: bool,
    /// Exit 1 if there is a finding at this level or above
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    fail_on: Option<LevelName>,
    /// Read this many logs at once [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
}

#[derive(Clone, Copy, ValueEnum)]
enum PresetName {
    Default,
    Classic,
}

#[derive(Clone, Copy, ValueEnum)]
enum LevelName {
    Note,
    Warn,
    Escalate,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let config = config(&args)?;
    let threads = args.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let project = args.paths.is_empty().then(project::Project::here).transpose()?;
    let found = project.as_ref().map_or_else(|| find::named(&args.paths), |project| project.logs(args.since));
    let threads = rayon::ThreadPoolBuilder::new().num_threads(threads.min(found.sources.len()).max(1));
    threads.use_current_thread().build_global().context("cannot start threads; try --threads 1")?;

    let mut files = Files::new(found.sources, config);
    let mut sessions = files.replay(args.since, |log| project.as_ref().is_none_or(|project| project.owns(log)));
    let mut timelines = Vec::new();
    if args.format == Format::Html && !args.summary {
        let worst = worst_first(&sessions.list()).into_iter().take(html::LISTED_SESSIONS);
        let keys: Vec<_> = worst.map(|session| session.key.clone()).collect();
        timelines.extend(keys.iter().filter_map(|key| sessions.timeline(&files, key, MAX_STEPS)));
    }
    let problems = [found.problems, find::without_events(&args.paths, &sessions), sessions.problems()].concat();
    let mut report = Report::new(sessions.list(), problems);

    let mut stderr = io::stderr();
    for problem in report.problems.iter().filter(|problem| problem.fatal) {
        let _ = writeln!(stderr, "demur: {}", text::problem(problem));
    }
    if let Some(project) = project.filter(|_| sessions.logs().next().is_none()) {
        let _ = writeln!(stderr, "{}", project.nothing_found());
    }
    let anonymous;
    if args.summary {
        anonymous = report.anonymise();
        report.sessions = anonymous.iter().collect();
    }
    match write(&args, &report, &timelines) {
        // Whoever closed the pipe has read enough, and the exit status still holds.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("cannot write the report"),
        _ => Ok(exit_code(&args, &report)),
    }
}

fn config(args: &Args) -> anyhow::Result<Config> {
    let mut config = match &args.config {
        Some(path) => {
            let named = || path.display().to_string();
            Config::parse(&settings::read(path).with_context(named)?).with_context(named)?
        }
        None => {
            let (config, notices) = settings::load(home::demur().as_deref(), std::env::current_dir().ok().as_deref());
            if let Some(notice) = notices.first() {
                bail!("{}", notice.message);
            }
            config
        }
    };
    config.preset = match args.preset {
        Some(PresetName::Default) => Preset::Default,
        Some(PresetName::Classic) => Preset::Classic,
        None => config.preset,
    };
    Ok(config)
}

fn write(args: &Args, report: &Report, timelines: &[Timeline]) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match args.format {
        Format::Text => {
            let detail = match (args.summary, args.all) {
                (true, _) => text::Detail::Counts,
                (_, true) => text::Detail::All,
                _ => text::Detail::Worst,
            };
            text::write(&mut anstream::stdout().lock(), report, detail)?;
        }
        Format::Json => {
            serde_json::to_writer(&mut out, report)?;
            writeln!(out)?;
        }
        Format::Html => out.write_all(html::page(report, timelines, args.summary).into_string().as_bytes())?,
    }
    out.flush()
}

fn exit_code(args: &Args, report: &Report) -> ExitCode {
    let threshold = args.fail_on.map(|level| match level {
        LevelName::Note => Level::Note,
        LevelName::Warn => Level::Warn,
        LevelName::Escalate => Level::Escalate,
    });
    if report.problems.iter().any(|problem| problem.fatal) {
        ExitCode::from(2)
    } else if threshold.is_some_and(|level| report.findings().any(|reported| reported.finding.level >= level)) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}
