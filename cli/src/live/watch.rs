//! `demur watch`: the status, and then each change as it comes. It only adds lines, so it suits a pipe too.

use std::collections::HashMap;
use std::io;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use demur_core::Level;
use demur_history::words::{minute, shown};
use demur_sessions::{Fate, Reported, Session};

use super::project::LiveProject;
use super::status;
use crate::clock;
use crate::screen::{DIM, Screen, session_name, short_id, status_label, styled};

const CHECK_EVERY: Duration = Duration::from_millis(250);
const CHECKS_IN_A_SEARCH: u64 = 8;

#[derive(clap::Args)]
#[command(after_help = "It needs no hook. Press Ctrl+C to stop.")]
pub struct Args {
    /// Print nudges and notes too
    #[arg(long)]
    all: bool,
}

/// What the person has been told of one session.
#[derive(Default)]
struct Told {
    is_live: bool,
    routes: usize,
    fates: HashMap<String, Fate>,
}

impl Told {
    fn of(session: &Session) -> Self {
        Self {
            is_live: session.is_live(),
            routes: session.routes.len(),
            fates: session.findings.iter().map(|reported| (reported.finding.id.clone(), reported.fate)).collect(),
        }
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (mut screen, began) = (Screen::stdout(), clock::now());
    let mut project = LiveProject::read(began)?;
    status::write(&mut screen, &project.follower.live(), &project.places, began)?;
    screen.gap()?;
    screen.say(&styled(DIM, "Watching. Press Ctrl+C to stop."))?;

    let sessions = project.follower.sessions.list();
    let mut told: HashMap<_, _> = sessions.into_iter().map(|it| (it.key.clone(), Told::of(it))).collect();
    for check in 1.. {
        std::thread::sleep(CHECK_EVERY);
        let now = clock::now();
        if check % CHECKS_IN_A_SEARCH == 0 {
            project.search(now)
        } else {
            project.check(now)
        }
        for session in project.follower.sessions.list() {
            let before = told.insert(session.key.clone(), Told::of(session)).unwrap_or_default();
            News { screen: &mut screen, session, now }.tell(&before, began, args.all)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

struct News<'a> {
    screen: &'a mut Screen<'static>,
    session: &'a Session,
    now: i64,
}

impl News<'_> {
    fn tell(&mut self, before: &Told, began: i64, all: bool) -> io::Result<()> {
        let session = self.session;
        let is_live = session.is_live();
        if is_live && !before.is_live {
            self.line(&format!("at work on \"{}\"", shown(&session.title)))?;
        }
        // An old session that is taken up again brings its past with it, which is no news.
        let is_new = |it: &Reported| it.fate == Fate::Standing && it.is_warning() || it.time >= Some(began);
        for reported in session.findings.iter().filter(|reported| all || reported.finding.level > Level::Note) {
            match before.fates.get(&reported.finding.id) {
                None if is_new(reported) && !reported.is_dismissed() => {
                    self.line("a new finding.")?;
                    self.screen.finding(session, reported)?;
                }
                Some(&fate) if fate != reported.fate && reported.finding.level > Level::Note => {
                    let (rule, id) = (reported.finding.rule.name(), short_id(&reported.finding));
                    let change = if fate == Fate::Dismissed { "counted again" } else { reported.fate.text() };
                    self.line(&format!("{rule} {id}: {change}."))?;
                }
                _ => {}
            }
        }
        let routed = session.routes.iter().skip(before.routes).last();
        if let Some(route) = routed.filter(|route| is_live && route.turn as usize >= session.prompts) {
            let how = if session.advised { "demur asked for" } else { "demur would have asked for" };
            self.line(&format!("{how} a review by {}.", route.agent.name()))?;
        }
        if before.is_live && !is_live {
            self.line("idle.")?;
        }
        Ok(())
    }

    fn line(&mut self, news: &str) -> io::Result<()> {
        let time = styled(DIM, &minute(self.now).unwrap_or_default());
        self.screen.gap()?;
        self.screen.say(&format!("{time} {} {}: {news}", status_label(self.session.level), session_name(self.session)))
    }
}
