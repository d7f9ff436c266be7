//! The `demur` program: agent hooks, log audits, and setting both up.

mod atomic;
mod audit;
mod clock;
mod disk;
mod doctor;
mod explain;
mod home;
mod hook;
mod install;
mod jsonc;
mod judge;
mod live;
mod logs;
mod mute;
mod output;
mod paths;
mod places;
mod screen;
mod settings;
mod show;
mod text_file;
mod verdict;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  demur audit                          Report on this project's agent logs
  demur install claude                 Brief and advise Claude Code from now on
  demur watch                          Follow this project's agents in a terminal
  demur dismiss                        Clear the latest warning, as a false alarm
  demur doctor                         Show whether the hooks are working
  demur mute --for 1h                  Keep counting, but give no advice
  demur explain unverified-agreement   Say what a rule looks for";

/// Catches an AI coding agent agreeing without checking. It advises, never blocks, and sends nothing anywhere.
#[derive(Parser)]
#[command(name = "demur", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Replay agent logs and report what demur finds in them
    Audit(audit::Args),
    /// Show this project's live sessions and their warnings
    Status(live::status::Args),
    /// Follow this project's sessions, and print each warning as it comes
    Watch(live::watch::Args),
    /// Print one line about a session, for Claude Code's status line
    #[command(after_help = live::statusline::HELP)]
    Statusline,
    /// Print a turn, how each part of it was read, and why each rule did or did not fire
    Show(show::Args),
    /// Call a finding a false alarm, which clears it and leaves it out of every total
    Dismiss(verdict::dismiss::Args),
    /// Keep a rule to nudges in this project, so that it never warns you
    Soften(verdict::soften::Args),
    /// Add demur's hooks and reviewers to agent clients
    Install(install::Args),
    /// Remove what install added
    Uninstall(install::UninstallArgs),
    /// Show whether each client's hooks are installed, trusted and firing
    Doctor(doctor::Args),
    /// Silence advice for a session or a while; events are still counted
    Mute(mute::Args),
    /// Describe the rules, the briefing or a reviewer
    Explain(explain::Args),
    /// Answer one hook call from an agent client
    Hook(hook::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  demur completions bash > ~/.local/share/bash-completion/completions/demur")]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    fn is_dry_run(&self) -> bool {
        match self {
            Self::Install(install::Args { options, .. }) | Self::Uninstall(install::UninstallArgs { options }) => {
                options.dry_run
            }
            _ => false,
        }
    }
}

fn main() -> ExitCode {
    // The hook parses only its own arguments: it must start fast, and exit 0 even if they are wrong.
    let mut args = std::env::args_os().skip(1).peekable();
    if args.peek().is_some_and(|name| name == "hook") {
        match hook::Args::try_parse_from(args) {
            Err(error) if error.kind() == clap::error::ErrorKind::DisplayHelp => {}
            args => return hook::run(args),
        }
    }
    // So must the status line, which runs every few seconds.
    if std::env::args_os().skip(1).eq(["statusline"]) {
        return live::statusline::run();
    }
    let command = Cli::parse().command;
    let is_dry_run = command.is_dry_run();
    let result = run(command);
    // Logs must expire even where no hook runs any more. This comes last, so that an audit reads what it was given.
    if let Some(home) = home::demur().filter(|_| !is_dry_run) {
        home::prune::now(&home);
    }
    result.unwrap_or_else(|error| {
        // Whoever closed the pipe has read all they wanted.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        screen::complain(&demur_core::sanitize::shown(&format!("{error:#}"), 2000));
        ExitCode::from(2)
    })
}

fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Audit(args) => audit::run(args),
        Command::Status(args) => live::status::run(&args),
        Command::Watch(args) => live::watch::run(&args),
        Command::Statusline => Ok(live::statusline::run()),
        Command::Show(args) => show::run(args),
        Command::Dismiss(args) => verdict::dismiss::run(&args),
        Command::Soften(args) => verdict::soften::run(&args),
        Command::Install(args) => install::run(args),
        Command::Uninstall(args) => install::uninstall(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Mute(args) => mute::run(args),
        Command::Explain(args) => explain::run(&args),
        Command::Hook(args) => Ok(hook::run(Ok(args))),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "demur", &mut script);
            io::stdout().write_all(&script)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
