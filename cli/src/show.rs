//! `demur show`: one turn, how each part of it was read, and why each rule did or did not fire.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use demur_core::sanitize;
use demur_history::words::{counted, minute, shown};
use demur_sessions::{Explanation, Session, Step, StepType, clearest};

use crate::logs::past::{Past, finding_id, session_id};
use crate::screen::{BOLD, DIM, Screen, coloured, label, session_name, styled};

/// More than a step's text ever has.
const MAX_TEXT_CHARS: usize = 4000;

const EXAMPLES: &str = "\
Examples:
  demur show 0b1f6c1e            A session of this project, by the start of its id
  demur show 3f9c2a71            The turn of a finding, by the start of its id
  demur show run.jsonl --turn 3  A turn of any log";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A session or a finding of this project, or a log's path
    #[arg(value_name = "SESSION-OR-PATH")]
    what: PathBuf,
    /// The turn, counted from the first prompt [default: that of the clearest warning, else the last]
    #[arg(long, value_name = "N")]
    turn: Option<u32>,
    /// The session, where the path holds several [default: the latest]
    #[arg(long, value_name = "ID")]
    session: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let is_path = args.what.exists() || args.what.as_os_str() == "-";
    ensure!(is_path || args.session.is_none(), "{} is no file, and --session goes with a path", args.what.display());
    let past = if is_path { Past::of_path(args.what.clone())? } else { Past::of_project()? };
    let name = if is_path { args.session } else { Some(args.what.to_string_lossy().into_owned()) };
    let (session, turn) = choose(&past, name.as_deref())?.with_context(|| match (is_path, &name) {
        (false, _) => format!("{} is no file, and no session or finding of this project", args.what.display()),
        (true, Some(name)) => format!("{} has no session \"{name}\"", args.what.display()),
        (true, None) => format!("{} has no session", args.what.display()),
    })?;
    let warned = || clearest(&[session]).first().map(|(_, reported)| reported.finding.turn);
    let last_turn = past.sessions.last_turn(&session.key).unwrap_or_default();
    let turn = args.turn.or(turn).or_else(warned).unwrap_or(last_turn);
    let explanation = past.sessions.explain(&past.files, &session.key, turn).map_err(|error| anyhow!(error))?;

    let mut screen = Screen::stdout();
    write(&mut screen, session, &explanation, last_turn)?;
    let sessions = past.sessions.list().len();
    if name.is_none() && sessions > 1 {
        screen.gap()?;
        screen.say(&format!("This is the latest of {}. --session chooses another.", counted(sessions, "session")))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The session, and the turn if a finding was named.
fn choose<'a>(past: &'a Past, name: Option<&str>) -> Result<Option<(&'a Session, Option<u32>)>> {
    let mut sessions = past.sessions.list();
    if let Some(name) = name {
        let id = session_id(&past.sessions, name)?;
        if let (None, Ok(start)) = (&id, finding_id(name)) {
            return Ok(past.finding(&start)?.map(|(session, reported)| (session, Some(reported.finding.turn))));
        }
        sessions.retain(|session| Some(&session.id) == id.as_ref());
    }
    Ok(sessions.into_iter().max_by_key(|session| session.last_at).map(|session| (session, None)))
}

fn write(screen: &mut Screen, session: &Session, explanation: &Explanation, last_turn: u32) -> io::Result<()> {
    let Explanation { turn, steps, findings, rules } = explanation;
    screen.say(&styled(BOLD, &format!("{}, turn {turn} of {last_turn}", session_name(session))))?;
    screen.line(&styled(DIM, &shown(&session.source)))?;
    if let Some(began) = steps.iter().find_map(|step| minute(step.at?)) {
        screen.line(&styled(DIM, &began))?;
    }
    session.unjudged.iter().try_for_each(|why| screen.say(why))?;
    for step in steps {
        self::step(screen, session, step)?;
    }

    if !findings.is_empty() {
        screen.heading("What fired")?;
        findings.iter().try_for_each(|reported| screen.finding(session, reported))?;
    }
    screen.heading("What did not fire")?;
    screen.gap()?;
    for reason in rules.iter().filter(|reason| !reason.fired) {
        screen.hang(&format!("  {:<21} ", reason.rule.name()), &shown(&reason.text))?;
    }
    Ok(())
}

fn step(screen: &mut Screen, session: &Session, step: &Step) -> io::Result<()> {
    let text = sanitize::shown(&step.text, MAX_TEXT_CHARS);
    let (who, what) = match (step.r#type, &step.call) {
        (_, Some(call)) => {
            let (tool, failed) = (shown(&call.tool), if call.failed { ", failed" } else { "" });
            (format!("call {}", call.number), format!("{tool}  {text} ({}{failed})", call.kind.name()))
        }
        (StepType::Prompt, _) => ("person".into(), format!("\"{text}\"")),
        (StepType::Reply, _) => ("agent".into(), format!("\"{text}\"")),
        _ => (String::new(), text),
    };
    let whose = step.subagent.as_ref().map(|name| format!("[subagent {}] ", shown(name))).unwrap_or_default();
    screen.gap()?;
    screen.hang(&format!("  {} ", styled(BOLD, &format!("{who:<9}"))), &(whose + &what))?;

    let mut notes: Vec<_> = step.readings.iter().chain(&step.notices).map(|it| shown(it)).collect();
    let effect = step.call.iter().map(|call| &call.effect).filter(|effect| !effect.is_empty());
    notes.extend(effect.map(|effect| format!("Counts: {effect}.")));
    for reported in step.findings.iter().filter_map(|&index| session.findings.get(index)) {
        let finding = &reported.finding;
        notes.push(format!("{} {}", coloured(finding.level, label(reported)), finding.rule.name()));
    }
    notes.iter().try_for_each(|note| screen.hang(&format!("{:12}{} ", "", styled(DIM, ">")), note))
}
