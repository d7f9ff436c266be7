//! `demur install` and `demur uninstall`: hooks and reviewers in each agent client's own settings.

pub mod hooks_file;
mod plan;
pub mod program;
mod record;
mod report;
mod status_line;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use demur_core::Config;
use demur_formats::Client;
use demur_formats::install::{Launch, Machine, Scope, Site};

use plan::{Goal, Plan, Planner};
use program::Packaged;
use record::Record;
use report::Report;

use crate::home::files;
use crate::output::Format;
use crate::places::Places;
use crate::{screen, settings};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  demur install                       offer the clients on this machine
  demur install claude codex          for you, in every project and worktree
  demur install claude --statusline   also show demur in its status line
  demur install gemini --dry-run      show the changes and make none
  demur install claude --project      files for your team to commit")]
pub struct Args {
    #[command(flatten)]
    pub options: Options,
    /// Also show demur in the client's status line, below any that you have
    #[arg(long)]
    statusline: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  demur uninstall                    offer every client that has demur's hooks
  demur uninstall claude --project   take them out of this project's files")]
pub struct UninstallArgs {
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// With none, demur offers those it finds
    #[arg(value_name = "CLIENT", ignore_case = true, value_parser = client_parser())]
    clients: Vec<Client>,
    /// Use this project's files, which a team can commit, instead of your own settings
    #[arg(long)]
    project: bool,
    /// Show what would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// With no client named, accept the offer without being asked
    #[arg(long, short)]
    yes: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

fn client_parser() -> impl TypedValueParser<Value = Client> {
    let names = PossibleValuesParser::new(Client::installable().map(Client::name));
    names.try_map(|name| Client::from_name(&name).ok_or("not a client"))
}

pub fn run(Args { options, statusline }: Args) -> Result<ExitCode> {
    let places = &Places::find()?;
    // A team's files carry neither this machine's paths nor this person's own reviewer texts.
    let (launch, config) = if options.project {
        (Launch::Shared, Config::default())
    } else {
        let launch = Launch::Local(program::lasting_path(&places.demur_home)?);
        (launch, settings::load(Some(&places.demur_home), None).0)
    };
    pursue(&Goal::Install { launch, config: Box::new(config), statusline }, &options, places)
}

pub fn uninstall(UninstallArgs { options }: UninstallArgs) -> Result<ExitCode> {
    pursue(&Goal::Uninstall, &options, &Places::find()?)
}

fn pursue(goal: &Goal, options: &Options, places: &Places) -> Result<ExitCode> {
    let scope = if options.project { Scope::Project } else { Scope::User };
    ensure!(!options.project || places.has_project(), "--project needs a project, and this is your home folder");
    let mut _turn = take_turn(places);
    let mut record = Record::open(&places.demur_home)?;

    let sites = choose(goal, options, places, scope);
    if let Goal::Install { launch, statusline: true, .. } = goal {
        let has_one = |site: &Site| site.status_setting(launch, places).is_some();
        let names: Vec<_> = Site::all(scope, places).filter(has_one).map(|site| site.client.name()).collect();
        ensure!(sites.iter().any(has_one), "--statusline is for {}, which you did not name", names.join(" and "));
    }
    let mut plans = Planner { goal, places, scope, record: &record }.plan(&sites);
    let is_text = options.format == Format::Text;
    if plans.is_empty() && is_text {
        return nothing_to_offer(goal, places, scope);
    }

    let packaged = Packaged::find(&places.demur_home).filter(|_| scope == Scope::User);
    let to_copy = packaged.as_ref().filter(|packaged| matches!(goal, Goal::Install { .. }) && !packaged.is_copied());
    let to_copy = to_copy.zip(plans.iter_mut().find(|plan| plan.error.is_none())).map(|(packaged, plan)| {
        plan.notes.push(format!("The hooks get their own copy of this demur, in {}.", places.show(&packaged.copy)));
        packaged
    });

    let is_offer = options.clients.is_empty() && !options.yes && plans.iter().any(|plan| !plan.changes.is_empty());
    let mut applied = !options.dry_run && !is_offer;
    if is_offer && !options.dry_run && is_text {
        write!(io::stdout(), "{}", Report { goal, places, scope, plans: &plans, applied }.text(false)?)?;
        // Nobody else should wait while a person thinks.
        _turn = None;
        applied = is_accepted(goal, &sites, scope)?;
        if !applied {
            return Ok(finish(&plans));
        }
        _turn = take_turn(places);
        record = Record::open(&places.demur_home)?;
    }
    if let Some(packaged) = to_copy.filter(|_| applied) {
        packaged.make_copy().with_context(|| format!("cannot copy demur to {}", places.show(&packaged.copy)))?;
    }
    for plan in &mut plans {
        if applied {
            plan.apply(places, &mut record);
        }
        if matches!(goal, Goal::Install { .. }) && plan.error.is_none() {
            plan.next.extend(last_steps(plan));
        }
    }
    if let (Some(packaged), Goal::Uninstall, true) = (packaged, goal, applied)
        && !Site::all(scope, places).any(|site| plan::may_be_installed(&site, places))
    {
        // It may be gone already, and one that stays does no harm.
        let _ = std::fs::remove_file(packaged.copy);
    }

    let report = Report { goal, places, scope, plans: &plans, applied };
    if is_text {
        let ending = if options.dry_run { "\nThis was a dry run: nothing was changed.\n" } else { "" };
        write!(io::stdout(), "{}{}{ending}", report.text(options.dry_run)?, report::what_is_left(goal, places, scope))?;
    } else {
        writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&report.json())?)?;
    }
    Ok(finish(&plans))
}

/// Waits for any other install or uninstall, and holds off the next until the result is dropped. Where no lock can be
/// had, a file that changed meanwhile is still noticed before it is written.
fn take_turn(places: &Places) -> Option<File> {
    // Locking a folder leaves no file behind, but Windows can't do it.
    let lock = if cfg!(unix) {
        File::open(&places.home)
    } else {
        files::open_private(&places.demur_home.join("install.lock"))
    };
    lock.ok().filter(|lock| lock.lock().is_ok())
}

/// The clients named, each once, or else those worth offering.
fn choose(goal: &Goal, options: &Options, places: &Places, scope: Scope) -> Vec<Site> {
    let is_chosen = |site: &Site| match goal {
        _ if !options.clients.is_empty() => options.clients.contains(&site.client),
        Goal::Install { .. } => site.has_client(places),
        Goal::Uninstall => plan::may_be_installed(site, places),
    };
    Site::all(scope, places).filter(is_chosen).collect()
}

fn nothing_to_offer(goal: &Goal, places: &Places, scope: Scope) -> Result<ExitCode> {
    let names = Client::installable().map(Client::name).collect::<Vec<_>>().join(", ");
    ensure!(matches!(goal, Goal::Uninstall), "found no agent client on this machine; name one of {names}");
    let place = if scope == Scope::User { "your own settings" } else { "this project" };
    write!(io::stdout(), "No client has demur's hooks in {place}.\n{}", report::what_is_left(goal, places, scope))?;
    Ok(ExitCode::SUCCESS)
}

/// Asks a person. A script is told the command to run instead.
fn is_accepted(goal: &Goal, sites: &[Site], scope: Scope) -> Result<bool> {
    let mut out = io::stdout();
    if io::stdin().is_terminal() && out.is_terminal() {
        write!(out, "\nGo ahead? [y/N] ")?;
        out.flush()?;
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
            return Ok(true);
        }
    }
    let names: Vec<_> = sites.iter().map(|site| site.client.name()).collect();
    let flag = if scope == Scope::Project { " --project" } else { "" };
    let line = if matches!(goal, Goal::Install { statusline: true, .. }) { " --statusline" } else { "" };
    let command = format!("demur {} {}{flag}{line}", goal.verb(), names.join(" "));
    writeln!(out, "\nNothing was changed. Name the clients you want: {command}")?;
    Ok(false)
}

fn last_steps(plan: &Plan) -> Vec<String> {
    let mut steps = Vec::from_iter(plan.site.unseen_step().map(str::to_owned));
    if plan.site.scope == Scope::Project && !program::is_on_path() {
        steps.push("Put demur on your PATH: these hooks do nothing without it.".to_owned());
    }
    if !plan.changes.is_empty() {
        steps.extend((plan.site.scope == Scope::Project).then(|| "Commit these files to share them.".to_owned()));
        steps.push(format!(
            "Start a new {} session; `demur doctor` then shows whether the hooks fire.",
            plan.site.client.title()
        ));
    }
    steps
}

fn finish(plans: &[Plan]) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for error in plans.iter().filter_map(|plan| plan.error.as_ref()) {
        screen::complain(error);
        code = ExitCode::from(2);
    }
    code
}
