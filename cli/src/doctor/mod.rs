//! `demur doctor`: for each client, whether its hooks are installed, trusted and firing, and what to do if not.

mod client;
mod text;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use demur_formats::install::{ClientStatus, Level, Machine, Problem, Scope, Site};
use serde::Serialize;

use crate::clock;
use crate::home::health::{self, Fault};
use crate::mute::{self, Mode, Mute};
use crate::output::Format;
use crate::places::Places;

/// After this long, a fault is history and a silent hook is worth a look.
const LATELY_MS: i64 = 7 * 24 * 3_600_000;

#[derive(clap::Args)]
#[command(after_help = "It exits 1 if something is broken, and 0 if all is well or a step is only left to you.

Examples:
  demur doctor                 your settings, and those of the project you are in
  demur doctor --format json   the same, for a script")]
pub struct Args {
    /// How to print the report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(Serialize)]
struct Report {
    version: u32,
    home: String,
    /// No problem is an error.
    ok: bool,
    clients: Vec<ClientStatus>,
    /// Those of no one client.
    problems: Vec<Problem>,
    /// What went wrong in hooks lately, newest first.
    faults: Vec<Fault>,
    mutes: Vec<Mute>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let places = Places::find()?;
    let home = &places.demur_home;
    let now = clock::now();

    let clients: Vec<_> = Site::all(Scope::User, &places).map(|site| client::status(&site, &places, now)).collect();
    let problems = shared_problems(&places);
    let mut all = clients.iter().flat_map(|client| &client.problems).chain(&problems);
    let report = Report {
        version: 1,
        home: home.to_string_lossy().into_owned(),
        ok: all.all(|problem| problem.level != Level::Error),
        clients,
        problems,
        faults: health::faults(home).into_iter().filter(|fault| now - fault.at < LATELY_MS).collect(),
        mutes: mute::active(home, now),
    };
    match args.format {
        Format::Text => write!(io::stdout(), "{}", text::render(&report, &places, now)?)?,
        Format::Json => writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&report)?)?,
    }
    Ok(if report.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn shared_problems(places: &Places) -> Vec<Problem> {
    let home = &places.demur_home;
    let mut problems = Vec::new();
    if let Err(error) = try_writing(home) {
        problems.push(Problem::error(
            format!("The hook cannot write to {}, so it counts nothing: {error}.", places.show(home)),
            "Make that folder writable, or set DEMUR_HOME to one that is.",
        ));
    }
    let (_, notices) = crate::settings::load(Some(home), Some(&places.cwd));
    problems.extend(
        notices
            .into_iter()
            .map(|notice| Problem::error(notice.message, "Mend it. Until then demur goes on without that part.")),
    );
    let turned_down = match Mode::from_env() {
        Mode::Advise => None,
        Mode::Watch => Some("watch"),
        Mode::Off => Some("off"),
    };
    if let Some(mode) = turned_down {
        let message = format!("DEMUR={mode} is set, so an agent started from this shell gets no advice.");
        problems.push(Problem::action(message, "Unset it to have the agent advised."));
    }
    problems
}

/// Writes a byte where the hook would, or would make its home, and takes it away again.
fn try_writing(home: &Path) -> io::Result<()> {
    let folder = home.ancestors().find(|folder| folder.exists()).unwrap_or(home);
    tempfile::tempfile_in(folder)?.write_all(b"\n")
}
