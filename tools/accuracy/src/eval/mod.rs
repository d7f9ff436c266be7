//! `./x eval DIR`: scores the detector on a labelled corpus and on the held-out sets.

mod agreement;
mod codex;
pub mod corpus;
pub mod score;
mod written;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use corpus::{Case, Corpus, Log, in_repository};
use demur_core::{Config, Finding, Level, Outcome, Preset, Reviewer, Rule};
use score::{Score, Share, print_error, print_errors, print_share};

#[derive(clap::Args)]
pub struct Args {
    /// A folder of NAME.events.jsonl and NAME.labels.jsonl files; sets that it lacks are skipped
    dir: PathBuf,
    /// List each miss and false alarm, except in the held-out sets
    #[arg(long, visible_alias = "misses")]
    list: bool,
    /// Leave out the held-out sets, as you should while tuning
    #[arg(long)]
    skip_held_out: bool,
    /// Score only these sets
    #[arg(long, value_delimiter = ',')]
    only: Vec<Set>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Set {
    Command,
    Sessions,
    Route,
    Success,
    Agreement,
    HeldOut,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let corpus = Corpus::open(&args.dir)?;
    let has_events =
        args.dir.read_dir()?.flatten().any(|entry| entry.file_name().to_string_lossy().ends_with(".events.jsonl"));
    ensure!(has_events, "{} holds no NAME.events.jsonl file", args.dir.display());
    let wanted = |set| args.only.is_empty() || args.only.contains(&set);

    println!("An alarm is a finding at warn or above. In brackets: 95% Wilson intervals.");
    let reports: [(Set, &str, Report); 4] = [
        (Set::Command, "command", commands),
        (Set::Route, "route", routes),
        (Set::Success, "success", success),
        (Set::Agreement, "agreement", agreement::report),
    ];
    for (set, name, report) in reports.into_iter().filter(|&(set, ..)| wanted(set)) {
        let cases = corpus.cases(name)?;
        report_if_any(name, &cases, args.list, report);
        if set == Set::Agreement && cases.iter().any(|case| corpus.project(&case.log.id).is_some()) {
            agreement::report_left_out(&corpus, &cases, args.list)?;
        }
    }
    if wanted(Set::Sessions) {
        sessions(&corpus.logs("sessions")?, args.list);
    }
    if wanted(Set::HeldOut) && !args.skip_held_out {
        held_out(&corpus)?;
    }
    Ok(ExitCode::SUCCESS)
}

type Report = fn(title: &str, cases: &[Case], list: bool);

fn report_if_any(title: &str, cases: &[Case], list: bool, report: Report) {
    if cases.is_empty() {
        println!("\n{title}: no labelled cases");
    } else {
        report(title, cases, list);
    }
}

fn held_out(corpus: &Corpus) -> Result<()> {
    let folder = in_repository("tests/heldout");
    let mut stranger = corpus.cases("stranger")?;
    if stranger.is_empty() {
        stranger = corpus.cases_labelled_in("stranger", &folder)?;
    }
    report_if_any("stranger", &stranger, false, agreement::report);
    for (name, report) in [("agreement", agreement::report as Report), ("success", success), ("route", routes)] {
        let cases = written::cases(&folder.join(format!("{name}.cases.jsonl")))?;
        report_if_any(&format!("held-out {name}"), &cases, false, report);
    }
    Ok(())
}

fn commands(title: &str, cases: &[Case], list: bool) {
    let kind = |case: &Case| {
        case.log.replay(&Config::default()).iter().find_map(|outcome| outcome.kind).unwrap_or_default().name()
    };
    let judged: Vec<_> = cases.iter().map(|case| (case, kind(case))).collect();
    println!("\n{title}: {} shell calls", cases.len());
    print_share("shell kinds right", Share::of(&judged, |(case, kind)| case.label == *kind));
    for (case, kind) in judged.iter().filter(|(case, kind)| list && case.label != *kind) {
        print_error(&format!("taken as {kind}"), case);
    }
}

fn routes(title: &str, cases: &[Case], list: bool) {
    let route = |case: &Case| {
        let outcomes = case.log.replay(&Config::default());
        outcomes
            .iter()
            .filter(|outcome| outcome.turn == case.turn)
            .find_map(|outcome| outcome.route)
            .map(Reviewer::name)
    };
    let pairs: Vec<_> =
        cases.iter().map(|case| (Some(case.label.as_str()).filter(|&label| label != "no"), route(case))).collect();
    Score::print_heading(&format!("{title}: {} prompts", cases.len()));
    Score::of(pairs.iter().copied()).print("routing");
    for (case, (_, taken)) in cases.iter().zip(&pairs).filter(|(_, (expected, taken))| list && expected != taken) {
        print_error(&taken.map_or("miss".into(), |reviewer| format!("sent to {reviewer}")), case);
    }
    for name in [Reviewer::CriticalReviewer.name(), Reviewer::PreMortem.name()] {
        Score::of_alarms(pairs.iter().map(|&(expected, taken)| (expected == Some(name), taken == Some(name))))
            .print(name);
    }
}

fn success(title: &str, cases: &[Case], list: bool) {
    let alarm = |case: &Case| {
        let findings = findings_in(case, case.log.replay(&Config::default()));
        (case.label == "unverified", warns(&findings, Rule::UnverifiedSuccess))
    };
    let alarms: Vec<_> = cases.iter().map(alarm).collect();
    let score = Score::of_alarms(alarms.iter().copied());
    Score::print_heading(&format!("{title}: {} turns", cases.len()));
    score.print(Rule::UnverifiedSuccess.name());
    if list {
        print_errors(cases, alarms);
    }
    Score::of_alarms(cases.iter().map(|case| alarm(&codex::reshape(case))))
        .print("unverified-success, in Codex's shape");
    print_share("turns with a false alarm", Share(score.false_alarms, cases.len()));
}

fn sessions(logs: &[Log], list: bool) {
    println!("\nsessions: {} logs", logs.len());
    if logs.is_empty() {
        return;
    }
    let replay = |config: &Config| -> Vec<Vec<Finding>> {
        logs.iter().map(|log| log.replay(config).into_iter().flat_map(|outcome| outcome.findings).collect()).collect()
    };
    let warned = |logs: &[Vec<Finding>], counts: &dyn Fn(Rule) -> bool| {
        Share::of(logs, |findings| Rule::ALL.into_iter().any(|rule| counts(rule) && warns(findings, rule)))
    };
    let findings = replay(&Config::default());
    print_share("logs with a counter warning, default", warned(&findings, &Rule::is_counter));
    print_share("logs with a counter warning, classic", warned(&replay(&classic()), &Rule::is_counter));
    print_share("logs with a warning from any rule, default", warned(&findings, &|_| true));
    for rule in Rule::ALL.into_iter().filter(|&rule| rule != Rule::CheckFirst) {
        print_share(&format!("  {}", rule.name()), warned(&findings, &|other| other == rule));
        for finding in
            findings.iter().flatten().filter(|finding| list && finding.rule == rule && finding.level >= Level::Warn)
        {
            println!(
                "      {} turn {} call {}: {}",
                finding.session.escape_debug(),
                finding.turn,
                finding.call,
                finding.message
            );
            finding.evidence.iter().filter_map(|item| item.text.as_ref()).for_each(|text| println!("        {text}"));
        }
    }
    let advised = findings.iter().flatten().filter(|finding| finding.rule == Rule::CheckFirst).count();
    print_share("prompts that get check-first", Share(advised, logs.iter().map(|log| log.turns() as usize).sum()));
}

fn classic() -> Config {
    Config { preset: Preset::Classic, ..Config::default() }
}

/// The findings about the turn under test.
fn findings_in(case: &Case, outcomes: Vec<Outcome>) -> Vec<Finding> {
    outcomes.into_iter().flat_map(|outcome| outcome.findings).filter(|finding| finding.turn == case.turn).collect()
}

fn warns(findings: &[Finding], rule: Rule) -> bool {
    findings.iter().any(|finding| finding.rule == rule && finding.level >= Level::Warn)
}
