//! `demur mute`: silences advice and warnings for a session or a while. Events are still counted and logged.

mod list;
mod mode;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use demur_core::{sanitize, time};
pub use list::{Mute, active, silences};
pub use mode::Mode;

use crate::clock;
use crate::home;
use crate::home::files::SessionFiles;

const HOUR_MS: i64 = 3_600_000;

const EXAMPLES: &str = "\
Examples:
  demur mute                   Every session, for an hour
  demur mute --for 30m         Every session, for half an hour
  demur mute --session ID      One session, until turned off (`demur audit` prints the ids)
  demur mute --off             End every mute";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Only this session
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    session: Option<String>,
    /// How long, such as 90s, 30m, 1h30m or 2d
    #[arg(long = "for", value_name = "DURATION", value_parser = duration)]
    duration: Option<i64>,
    /// End the session's mute, or with no --session every mute
    #[arg(long, conflicts_with = "duration")]
    off: bool,
    /// Show the mutes in force, and change nothing
    #[arg(long, conflicts_with_all = ["session", "duration", "off"])]
    list: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let home = home::demur().context("cannot find your home folder; set DEMUR_HOME")?;
    let now = clock::now();
    let mutes = if args.list {
        list::read(&home, now)?
    } else if args.off && args.session.is_none() {
        list::update(&home, || Ok(Vec::new()))?
    } else {
        // Muting everything by a slip must not last for ever.
        let until = args.duration.or(args.session.is_none().then_some(HOUR_MS)).map(|duration| now + duration);
        list::update(&home, || {
            let mut mutes = list::read(&home, now)?;
            mutes.retain(|mute| mute.session != args.session);
            mutes.extend((!args.off).then(|| Mute { session: args.session.clone(), until }));
            Ok(mutes)
        })?
    };

    let mut out = io::stdout().lock();
    for mute in &mutes {
        writeln!(out, "{}", describe(mute, now))?;
    }
    let closing =
        if mutes.is_empty() { "Nothing is muted." } else { "Events are still counted. To undo: demur mute --off" };
    writeln!(out, "{closing}")?;
    if let Some(session) = args.session.filter(|session| !args.off && !SessionFiles::of(&home, session).log.exists()) {
        writeln!(io::stderr(), "demur: no hook has reported a session \"{}\" yet", sanitize::line(&session, 100))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn describe(mute: &Mute, now: i64) -> String {
    let whom =
        mute.session.as_ref().map_or("Every session".into(), |id| format!("Session {}", sanitize::line(id, 100)));
    match mute.until {
        Some(until) => {
            format!("{whom} is muted for {} min, until {}.", (until - now + 59_999) / 60_000, time::format(until))
        }
        None => format!("{whom} is muted until you turn that off."),
    }
}

fn duration(text: &str) -> Result<i64, &'static str> {
    let millis = clock::duration(text).filter(|millis| (1..=365 * 24 * HOUR_MS).contains(millis));
    millis.ok_or("give a number with a unit (s, m, h, d or w), such as 30m or 1h30m, up to 365d")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mute_lasts_for_some_time_and_at_most_a_year() {
        assert_eq!(["0s", "1s", "365d", "999d"].map(|text| duration(text).is_ok()), [false, true, true, false]);
    }
}
