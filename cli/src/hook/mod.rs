//! `demur hook`: one payload in, the client's reply out, and exit status 0 whatever happens.

mod args;
pub mod guard;
mod outbox;
mod session;
pub mod stdin;
mod store;
mod transcripts;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

pub use args::Args;
use demur_formats::Client;
use demur_formats::hook::Hook;
use demur_sessions::Verdicts;
use session::{Answer, Occasion, Session};
use store::Store;

use crate::home::health::{self, Cause, Failure};
use crate::home::{journal, prune};
use crate::mute::{self, Mode};
use crate::{clock, home, settings};

const TIME_LIMIT: Duration = Duration::from_millis(1500);
/// How often a session marks its client as alive and sees whether pruning is due.
const CHORES_EVERY_MS: u64 = 60_000;
/// No real path is longer, and the state must stay small.
const LONGEST_FOLDER: usize = 4096;

/// Runs the hook. Wrong arguments are a fault like any other, since clap's exit status of 2 would block the agent.
pub fn run(args: Result<Args, clap::Error>) -> ExitCode {
    let mode = Mode::from_env();
    let client = args.as_ref().ok().map(|args| args.client);
    let work = move || {
        // Read even when off or misconfigured, so that the client's write does not fail.
        let payload = guard::waiting(Cause::StdinOpen, || stdin::read(io::stdin().lock()));
        if mode == Mode::Off {
            return Ok(());
        }
        let args = args.map_err(|error| Failure::new(Cause::Arguments, args::problem(&error)))?;
        let payload = payload.map_err(|error| Failure::new(Cause::Payload, error))?;
        let named = args.client.or_running(|variable| std::env::var_os(variable).is_some());
        let hook = Hook::parse(named, args.event.as_deref(), &payload);
        drop(payload);
        handle(hook.map_err(|error| Failure::new(Cause::Payload, error))?, mode)
    };
    guard::run(guard::time_limit(TIME_LIMIT), work, move |failure| {
        if mode != Mode::Off {
            report(client, failure);
        }
    });
    ExitCode::SUCCESS
}

fn handle(mut hook: Hook, mode: Mode) -> Result<(), Failure> {
    if hook.is_ignored() {
        return send(&Answer { stdout: hook.reply(None, None), ..Answer::default() });
    }
    let home = home::demur();
    let is_muted = home.as_deref().is_some_and(|home| mute::silences(home, &hook.session, clock::now()));
    let advising = mode == Mode::Advise && !is_muted;
    let unchanged = hook.clone();
    match home.as_deref().ok_or(Cause::NoHome.into()).and_then(|home| answer_and_store(home, &mut hook, advising)) {
        Ok((answer, chores_due)) => {
            let sent = send(&answer);
            if let Some(home) = home.filter(|_| chores_due) {
                health::mark_fired(&home, hook.client)
                    .and_then(|()| prune::when_due(&home))
                    .map_err(|error| Failure::storage(&home, &error))?;
            }
            sent
        }
        Err(failure) => {
            report(Some(hook.client), &failure);
            send(&answer_without_memory(home.as_deref(), unchanged, advising, &failure))
        }
    }
}

/// Everything that happens under the session's lock. Also says whether the chores are due.
fn answer_and_store(home: &Path, hook: &mut Hook, advising: bool) -> Result<(Answer, bool), Failure> {
    let mut store = guard::waiting(Cause::Locked, || Store::lock(home, &hook.session))?;
    let checkpoint = store.checkpoint(&hook.session)?;
    if checkpoint.damaged {
        health::record(home, Some(hook.client), &store.damage());
    }
    let cwd = hook.cwd.clone().or_else(|| checkpoint.session.memory.cwd.clone());
    let (config, config_notices) = load_settings(Some(home), cwd.as_deref());
    let mut session = store.catch_up(checkpoint, &hook.session, &config)?;
    let verdicts = &|| journal::verdicts(home).unwrap_or_default();
    session.memory.outbox.drop_dismissed(&hook.session, verdicts);

    // Read under the lock, so that the log's times are in order.
    let now = clock::now();
    let answer =
        session.answer(hook, &Occasion { config: &config, config_notices: &config_notices, now, advising, verdicts });
    let chores_due = now.abs_diff(session.memory.chores_at) >= CHORES_EVERY_MS;
    if chores_due {
        session.memory.chores_at = now;
    }
    session.memory.cwd = cwd.filter(|cwd| cwd.len() <= LONGEST_FOLDER);
    store.commit(&session, &answer.log)?;
    Ok((answer, chores_due))
}

/// With nothing stored, the briefing and a prompt's advice still go out. A warning would be repeated at every call.
fn answer_without_memory(home: Option<&Path>, mut hook: Hook, advising: bool, failure: &Failure) -> Answer {
    let mut session = Session::new(&hook.session);
    if hook.client == Client::Generic || hook.is_start() {
        session.tell_reset(format!("Nothing is being counted, because {}.", failure.message));
    }
    let (config, _) = load_settings(home, hook.cwd.as_deref());
    let occasion =
        Occasion { config: &config, config_notices: &[], now: clock::now(), advising, verdicts: &Verdicts::default };
    Answer { stderr: None, ..session.answer(&mut hook, &occasion) }
}

fn load_settings(home: Option<&Path>, cwd: Option<&str>) -> (demur_core::Config, Vec<demur_core::Notice>) {
    match cwd {
        Some(cwd) => settings::load(home, Some(Path::new(cwd))),
        None => settings::load(home, std::env::current_dir().ok().as_deref()),
    }
}

fn send(answer: &Answer) -> Result<(), Failure> {
    if let Some(text) = &answer.stderr {
        // The log has the same findings.
        let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
    }
    let Some(reply) = &answer.stdout else { return Ok(()) };
    guard::waiting(Cause::StdoutClosed, || io::stdout().write_all(format!("{reply}\n").as_bytes()))
        .map_err(|error| Failure::new(Cause::StdoutClosed, error))
}

/// No client passes the stderr of a hook that exits 0 on to its model.
fn report(client: Option<Client>, failure: &Failure) {
    if let Some(home) = home::demur() {
        health::record(&home, client, failure);
    }
    let _ = io::stderr().write_all(format!("demur: {}\n", failure.message).as_bytes());
}
