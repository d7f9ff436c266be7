//! `demur dismiss`: the person calls a finding wrong, or takes that back.

use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use demur_core::Rule;
use demur_formats::install::Machine;
use demur_history::words::{counted, shown};
use demur_sessions::{Fate, Given, Reported, Session, Verdicts};

use super::soften::is_soft;
use crate::home::journal;
use crate::logs::past::{Past, finding_id, is_whole_id};
use crate::screen::{DIM, Screen, short_id, styled};

const EXAMPLES: &str = "\
Examples:
  demur dismiss            This project's latest warning
  demur dismiss 3f9c2a71   One finding, by the start of the id that status or audit prints
  demur dismiss --undo     Take back this project's latest dismissal";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The finding [default: this project's latest warning]
    #[arg(value_parser = finding_id)]
    id: Option<String>,
    /// Take the dismissal back
    #[arg(long)]
    undo: bool,
}

type Found<'a> = (&'a Session, &'a Reported);

pub fn run(args: &Args) -> Result<ExitCode> {
    let past = Past::of_project()?;
    let id = match &args.id {
        Some(id) => id.clone(),
        None if args.undo => latest_dismissal(&past)?,
        None => latest_warning(&past)?,
    };
    let mut screen = Screen::stdout();
    match past.finding(&id)? {
        Some(found) => answer(&mut screen, &past, found, args.undo)?,
        None => answer_unseen(&mut screen, &past, &id, args.undo)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// One that turns the status goes before one that has ended, since that is the one the person sees.
fn latest_warning(past: &Past) -> Result<String> {
    let idle_since = crate::clock::now().saturating_sub(past.config.idle_millis());
    let warnings = past.findings().filter(|(_, reported)| reported.is_warning());
    let latest = warnings.max_by_key(|(session, reported)| {
        let stands = reported.fate == Fate::Standing && session.last_at.is_none_or(|at| at >= idle_since);
        (stands, reported.time)
    });
    let nothing = || format!("there is no warning to dismiss in {}", past.places.show(&past.places.project));
    Ok(latest.with_context(nothing)?.1.finding.id.clone())
}

fn latest_dismissal(past: &Past) -> Result<String> {
    let is_here = |given: &&Given| given.project.as_deref().is_some_and(|folder| past.project.holds(folder));
    let latest = past.sessions.verdicts().dismissals().into_iter().rfind(is_here);
    let nothing = || format!("you have dismissed nothing in {}", past.places.show(&past.places.project));
    Ok(latest.with_context(nothing)?.finding.clone())
}

fn answer(screen: &mut Screen, past: &Past, (session, reported): Found, undo: bool) -> Result<()> {
    let (finding, home) = (&reported.finding, &past.places.demur_home);
    let name = format!("{} {}", finding.rule.name(), short_id(finding));
    if reported.is_dismissed() != undo {
        let state = if undo { "not dismissed" } else { &format!("already {}", reported.fate_text) };
        return Ok(screen.say(&format!("{name} is {state}."))?);
    }
    let line = session.verdict_line(&finding.id, !undo).context("the finding is no longer in its session")?;
    journal::append(home, Verdicts::FILE, &line)?;
    screen.say(&if undo { format!("{name} counts again.") } else { format!("Dismissed {name}.") })?;
    screen.hang("  ", &shown(&finding.message))?;
    if !undo {
        screen.say(&styled(DIM, &format!("To undo: demur dismiss {} --undo", short_id(finding))))?;
        let is_other = |it: &&Reported| it.is_warning() && it.fate == Fate::Standing && it.finding.id != finding.id;
        match session.findings.iter().filter(is_other).count() {
            0 => {}
            others => screen.say(&format!("Its session has {} with no check yet.", counted(others, "more warning")))?,
        }
        offer_to_soften(screen, past, finding.rule)?;
    }
    Ok(())
}

/// The finding may be in a log that was named to an audit, or in one that is gone. A whole id is enough for both.
fn answer_unseen(screen: &mut Screen, past: &Past, id: &str, undo: bool) -> Result<()> {
    let home = &past.places.demur_home;
    let dismissal = past.sessions.verdicts().dismissals().into_iter().rfind(|given| given.finding.starts_with(id));
    match dismissal {
        Some(given) if undo => {
            journal::append(home, Verdicts::FILE, &given.taken_back().line())?;
            screen.say(&format!("{} counts again.", shown(&given.finding)))?;
        }
        Some(given) => screen.say(&format!("{} is already dismissed by you.", shown(&given.finding)))?,
        None if undo => bail!("you have dismissed no finding {id}"),
        None if is_whole_id(id) => {
            let given = Given::dismissing(id, &past.places.project.to_string_lossy());
            journal::append(home, Verdicts::FILE, &given.line())?;
            screen.say(&format!(
                "Dismissed {id}, in whichever log has it. This project's logs do not, so a mistyped id would go unnoticed."
            ))?;
            screen.say(&styled(DIM, &format!("To undo: demur dismiss {id} --undo")))?;
        }
        None => bail!("no log of this project has a finding {id}; for one in another log, give its whole id"),
    }
    Ok(())
}

fn offer_to_soften(screen: &mut Screen, past: &Past, rule: Rule) -> Result<()> {
    let verdicts = journal::verdicts(&past.places.demur_home)?;
    let is_often = verdicts.often_dismissed(|folder| past.project.holds(folder)).contains(&rule);
    if is_often && !is_soft(rule, &past.config) && past.places.has_project() {
        let rule = rule.name();
        screen.gap()?;
        screen.say(&format!(
            "You have dismissed {rule} three times or more in this project. To keep it to nudges here, which only the \
             agent hears:"
        ))?;
        screen.line(&format!("  demur soften {rule}"))?;
    }
    Ok(())
}
