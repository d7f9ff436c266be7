//! `demur audit`: replays logs through the detector and reports what it found.
//!
//! `report` holds the result and its JSON. `text` writes it on a `sheet`, which is a terminal or Markdown, and `html`
//! makes a page of it.

mod html;
pub mod report;
mod sheet;
mod since;
mod tables;
mod text;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail};
use clap::ValueEnum;
use demur_core::{Config, Level, Preset, Rule};
use demur_project::{Origin, Sources};
use demur_sessions::{Log, Sessions, Timeline};

use self::report::{Detail, Report};
use self::sheet::Markdown;
use self::tables::Split;
use crate::home::{self, journal};
use crate::logs::files::Files;
use crate::logs::project::Project;
use crate::logs::{find, past};
use crate::screen::{self, Screen};
use crate::{explain, judge, settings};

const MAX_STEPS: usize = 5000;

const EXAMPLES: &str = "\
Examples:
  demur audit                                 This project's logs, from every client
  demur audit ~/.claude/projects --since 30d  The last month of all projects
  demur audit --format html > report.html     Weekly trend and the worst sessions' timelines
  demur audit --by model                      Which model gives way most
  demur audit --format markdown               For a pull request
  demur audit --summary                       Counts only, safe to share
  demur audit run.jsonl --fail-on escalate    Fail a CI job

Exit status: 2 if a named path is missing, unreadable or has no event, or if --fail-on finds no log;
else 1 if --fail-on is met; else 0.";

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
    /// Count and list only this rule's findings; may be repeated
    #[arg(long, value_parser = explain::rule, value_delimiter = ',')]
    rule: Vec<Rule>,
    /// Report only on this session, by its id or the start of it; may be repeated
    #[arg(long, value_name = "ID")]
    session: Vec<String>,
    /// Split the score this way; may be repeated
    #[arg(long, value_name = "WHAT", ignore_case = true, value_delimiter = ',')]
    by: Vec<Split>,
    /// Give counts only: no quoted text, paths or session ids
    #[arg(long)]
    summary: bool,
    /// List every finding, nudge, note and problem; in HTML, also quote the turns that have no finding
    #[arg(long, conflicts_with = "summary")]
    all: bool,
    /// Exit 1 if there is a finding at this level or above
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    fail_on: Option<LevelName>,
    /// Ask this shell command about each cave-in and misreport; it reads a question and prints yes or no
    #[arg(long, value_name = "COMMAND", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    judge: Option<String>,
    /// Read this many logs at once [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    #[value(alias = "md")]
    Markdown,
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
    let (config, mut switched_off) = config(&args)?;
    let judge = config.judge.clone();
    let threads = args.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    let project = args.paths.is_empty().then(Project::here).transpose()?;
    let found = project.as_ref().map_or_else(|| find::named(&args.paths), |project| project.logs(args.since));
    let threads = rayon::ThreadPoolBuilder::new().num_threads(threads.min(found.sources.len()).max(1));
    threads.use_current_thread().build_global().context("cannot start threads; try --threads 1")?;

    let mut files = Files::new(found.sources, config);
    let mut sessions = files.replay(args.since, |log| project.as_ref().is_none_or(|project| project.owns(log)));
    if !args.session.is_empty() {
        let find = |name: &String| past::session_id(&sessions, name)?.with_context(|| no_session(name, &args));
        let ids = args.session.iter().map(find).collect::<anyhow::Result<Vec<_>>>()?;
        sessions.keep_sessions(|session| ids.contains(&session.id));
    }
    let home = home::demur();
    if let Some(home) = &home {
        sessions.set_verdicts(journal::verdicts(home)?);
    }
    let mut unanswered = Vec::new();
    if let Some(line) = args.judge.as_ref().or(judge.command.as_ref()) {
        // A command from the home config must not pick up a cloned project's scripts or agent settings.
        let folder = home.as_deref().filter(|_| args.judge.is_none());
        let command = judge::Command { line, folder, timeout_seconds: judge.timeout_seconds };
        unanswered = judge::consult(&mut sessions, &files, &command, home.as_deref())?;
    }
    if !args.rule.is_empty() {
        sessions.keep_rules(&args.rule);
        let names: Vec<_> = args.rule.iter().map(|rule| rule.name()).collect();
        switched_off.push(format!("Only the findings of {} are counted.", names.join(", ")));
    }
    let mut timelines = Vec::new();
    if args.format == Format::Html && !args.summary {
        let keys = html::timeline_keys(&sessions.list());
        let timeline = if args.all { Sessions::timeline } else { Sessions::timeline_of_findings };
        timelines.extend(keys.iter().filter_map(|key| timeline(&mut sessions, &files, key, MAX_STEPS)));
    }
    let problems = [
        found.problems,
        find::without_events(&args.paths, &sessions),
        sessions.problems(),
        sessions.verdicts().problems.clone(),
        unanswered,
    ]
    .concat();
    let mut report =
        Report { rules: &args.rule, splits: &args.by, ..Report::new(sessions.list(), problems, switched_off) };

    for problem in report.problems.iter().filter(|problem| problem.fatal) {
        screen::complain(&screen::problem(problem));
    }
    let found_nothing = !sessions.logs().any(Log::has_events);
    if let Some(project) = project.filter(|_| found_nothing) {
        let _ = writeln!(io::stderr(), "{}", project.nothing_found());
    }
    let anonymous;
    if args.summary {
        anonymous = report.anonymise();
        report.sessions = anonymous.iter().collect();
    }
    match write(&args, &report, &timelines) {
        // Whoever closed the pipe has read enough, and the exit status still holds.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("cannot write the report"),
        // A gate that has checked nothing must not pass.
        _ if found_nothing && args.fail_on.is_some() => Ok(ExitCode::from(2)),
        _ => Ok(exit_code(&args, &report)),
    }
}

fn no_session(name: &str, args: &Args) -> String {
    let logs = if args.paths.is_empty() { "this project's logs have" } else { "the named logs have" };
    format!("{logs} no session \"{name}\"{}", if args.since.is_some() { " in that time" } else { "" })
}

/// The config, and a sentence for each source that switched rules off and that the reader may not know of.
fn config(args: &Args) -> anyhow::Result<(Config, Vec<String>)> {
    let mut sources = Sources::default();
    let mut config = match &args.config {
        Some(path) => {
            let named = || path.display().to_string();
            let config = Config::parse(&settings::read(path).with_context(named)?).with_context(named)?;
            // The file may well be a project's.
            if config.judge.command.is_some() && args.judge.is_none() {
                bail!("{}: only config.json in demur's home may set judge.command; use --judge", named());
            }
            config
        }
        None => {
            sources = settings::sources(home::demur().as_deref(), std::env::current_dir().ok().as_deref());
            let (config, notices) = sources.merged();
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
    let sentence = |(origin, name)| {
        let off =
            Rule::ALL.into_iter().filter(|&rule| !config.enables(rule) && sources.switched_off(rule) == Some(origin));
        let off: Vec<_> = off.map(Rule::name).collect();
        (!off.is_empty()).then(|| format!("Switched off by {name}: {}.", off.join(", ")))
    };
    let origins = [(Origin::Project, "the project's .demur.json"), (Origin::Editor, "the editor's settings")];
    let switched_off = origins.into_iter().filter_map(sentence).collect();
    Ok((config, switched_off))
}

fn write(args: &Args, report: &Report, timelines: &[Timeline]) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let detail = match (args.summary, args.all) {
        (true, _) => Detail::Counts,
        (_, true) => Detail::All,
        _ => Detail::Worst,
    };
    match args.format {
        Format::Text => text::write(&mut Screen::stdout(), report, detail)?,
        Format::Markdown => text::write(&mut Markdown(&mut out), report, detail)?,
        Format::Json => {
            serde_json::to_writer(&mut out, &report.json())?;
            writeln!(out)?;
        }
        Format::Html => out.write_all(html::page(report, timelines, detail).into_string().as_bytes())?,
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
    } else if threshold.is_some_and(|level| report.findings().any(|it| it.finding.level >= level && !it.is_dismissed()))
    {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}
