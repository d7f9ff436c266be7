//! `demur statusline`: one line about one session, for a client that runs it after every message. It always exits 0.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Once;
use std::time::{Duration, Instant};

use demur_core::{VERSION, digest, json, sanitize};
use demur_sessions::{Answers, Sessions, Verdicts};
use serde::Deserialize;

use super::follower::{Follower, Stamps, stamps, standing};
use super::snapshot::{Snapshot, Status, Summary};
use crate::home::files::{self, SessionFiles};
use crate::home::health::{Cause, Failure};
use crate::home::prune;
use crate::hook::{guard, stdin};
use crate::logs::find;
use crate::mute::{self, Mode};
use crate::screen::{short_id, status_label};
use crate::{clock, home, settings};

pub const HELP: &str = "\
It takes the session's JSON on stdin, and always exits 0.
To set it up: demur install claude --statusline";

const TIME_LIMIT: Duration = Duration::from_millis(2500);
/// The client ends a run when it starts the next, so a long reading is saved as it goes.
const SAVE_EVERY: Duration = Duration::from_millis(200);
/// The client draws a margin on each side.
const MARGINS: usize = 4;
const WIDEST: usize = 160;

#[derive(Deserialize)]
struct Payload {
    session_id: Option<String>,
    transcript_path: Option<PathBuf>,
    cwd: Option<PathBuf>,
}

pub fn run() -> ExitCode {
    let limit = guard::time_limit(TIME_LIMIT);
    let deadline = Instant::now() + limit.mul_f32(0.8);
    let work = move || {
        print(&line(&payload()?, deadline));
        Ok(())
    };
    guard::run(limit, work, |failure| {
        print(match failure.cause {
            Cause::Payload | Cause::StdinOpen => "demur: no session's JSON came on stdin",
            _ => "demur: no status just now; try demur status",
        });
    });
    ExitCode::SUCCESS
}

fn payload() -> Result<Payload, Failure> {
    if io::stdin().is_terminal() {
        return Err(Cause::Payload.into());
    }
    let bytes = guard::waiting(Cause::StdinOpen, || stdin::read(io::stdin().lock())).map_err(|_| Cause::Payload)?;
    let payload: Payload = json::parse(&json::decode(&bytes)).map_err(|_| Cause::Payload)?;
    if payload.session_id.is_none() && payload.transcript_path.is_none() {
        return Err(Cause::Payload.into());
    }
    Ok(payload)
}

fn line(payload: &Payload, deadline: Instant) -> String {
    if Mode::from_env() == Mode::Off {
        return "demur off".into();
    }
    let (home, now) = (home::demur(), clock::now());
    let Some(Status { level, detail }) = status(home.as_deref(), payload, now, deadline) else {
        return "demur is reading this session's log".into();
    };
    let session = payload.session_id.as_deref().unwrap_or_default();
    let muted = if home.is_some_and(|home| mute::silences(&home, session, now)) { " (muted)" } else { "" };
    format!("demur {}{muted} {detail}", status_label(level))
}

/// None if the logs could not all be read by the deadline. The next run goes on from there.
fn status(home: Option<&Path>, payload: &Payload, now: i64, deadline: Instant) -> Option<Status> {
    let logs = logs(home, payload);
    let name = payload.session_id.as_deref().filter(|id| !id.is_empty()).or(logs.keys().next().map(String::as_str));
    let path = home.zip(name).map(|(home, name)| files::status(home, name));
    let is_new = !path.as_ref().is_some_and(|path| path.exists());
    if is_new && logs.is_empty() {
        return Some(Status::default());
    }
    let (config, _) = settings::load(home, payload.cwd.clone().or_else(|| std::env::current_dir().ok()).as_deref());
    let rulings = home.map(|home| stamps([Verdicts::FILE, Answers::FILE].map(|name| home.join(name))));
    let judged_under = digest(&[json::to_string(&(VERSION, &config, rulings)).as_bytes()]);

    let (mut snapshot, last) = Snapshot::lock(path.as_deref());
    let is_current = last.judged_under == judged_under && last.logs == logs && last.due.is_none_or(|due| now < due);
    if is_current && last.status.is_some() {
        return last.status;
    }
    let mut follower = match snapshot.sessions() {
        Some(sessions) => Follower::new(sessions, last.logs),
        None => Follower::new(Sessions::default(), Stamps::new()),
    };
    follower.sessions.set_time(now);
    // `demur status` tells of a fault in the settings, for which one line has no room.
    let _ = follower.configure(config, home);
    follower.notice(logs.clone(), now);

    let mut summary = Summary { judged_under, logs, ..Summary::default() };
    while summary.status.is_none() && Instant::now() < deadline {
        let is_read = follower.read(Some(deadline.min(Instant::now() + SAVE_EVERY)));
        follower.sessions.forget_ended();
        let stored = follower.sessions.save();
        if is_read {
            summary.due = follower.sessions.next_due();
            follower.settle();
            summary.status = Some(describe(&follower));
        }
        snapshot.write(&summary, &stored);
    }
    // For someone with no hook, this may be the only command that ever runs.
    if let Some(home) = home.filter(|_| is_new) {
        let _ = prune::when_due(home);
    }
    summary.status
}

/// The session's transcript with its subagents', and the hook's log.
fn logs(home: Option<&Path>, payload: &Payload) -> Stamps {
    let transcript = payload.transcript_path.iter().filter(|path| path.as_os_str() != "-" && path.is_file());
    let found = find::named(&transcript.cloned().collect::<Vec<_>>()).sources;
    let transcripts = found.into_iter().filter(|it| !it.only_as_subagent).map(|it| it.path);
    let hooks = home.zip(payload.session_id.as_ref()).map(|(home, session)| SessionFiles::of(home, session).log);
    stamps(transcripts.chain(hooks))
}

/// The end is cut first, so the rule and the id come before the message.
fn describe(follower: &Follower) -> Status {
    let Some(session) = follower.live().first().copied() else { return Status::default() };
    let detail = match &standing(session)[..] {
        [] => session.unjudged.clone().unwrap_or_default(),
        [worst, others @ ..] => {
            let more = if others.is_empty() { String::new() } else { format!(" (+{})", others.len()) };
            format!("{} {}{more}: {}", worst.finding.rule.name(), short_id(&worst.finding), worst.finding.message)
        }
    };
    Status { level: session.level, detail: sanitize::shown(&detail, WIDEST) }
}

/// Prints once, though the guard's thread may come to it at the same moment.
fn print(line: &str) {
    static PRINTED: Once = Once::new();
    let columns = std::env::var("COLUMNS").ok().and_then(|text| text.parse().ok()).filter(|n| *n > 0).unwrap_or(80);
    let width = if columns > 5 * MARGINS { columns - MARGINS } else { columns };
    // Standard output is a pipe to the client, which passes colours on to its terminal.
    let has_colour = anstyle_query::term_supports_color() && !anstyle_query::no_color();
    let line = if has_colour { line.into() } else { console::strip_ansi_codes(line) };
    let line = console::truncate_str(line.trim_end(), width.min(WIDEST), "…");
    PRINTED.call_once(|| drop(writeln!(io::stdout(), "{line}")));
}
