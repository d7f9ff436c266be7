//! `demur status`: this project's live sessions, and the warnings that stand in them.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use demur_core::json;
use demur_formats::install::Machine;
use demur_history::words::{counted, shown};
use demur_sessions::Session;
use serde_json::{Value, json};

use super::follower::standing;
use super::project::LiveProject;
use crate::audit::report::FindingJson;
use crate::output::Format;
use crate::places::Places;
use crate::screen::{DIM, Screen, session_name, status_label, styled};
use crate::{clock, mute};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  demur status\n  demur status --format json | jq -r .level")]
pub struct Args {
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let now = clock::now();
    let mut project = LiveProject::read(now)?;
    project.follower.settle();
    let sessions = project.follower.live();
    match args.format {
        Format::Text => write(&mut Screen::stdout(), &sessions, &project.places, now)?,
        Format::Json => writeln!(io::stdout(), "{}", json::to_string(&as_json(&sessions)))?,
    }
    Ok(ExitCode::SUCCESS)
}

fn as_json(sessions: &[&Session]) -> Value {
    let session = |session: &&Session| {
        let findings: Vec<_> = standing(session).into_iter().map(FindingJson::of).collect();
        json!({
            "id": session.id, "client": session.client, "level": session.level, "findings": findings,
            "source": session.source, "advised": session.advised, "score": session.score, "unjudged": session.unjudged,
        })
    };
    let level = sessions.iter().map(|session| session.level).max().unwrap_or_default();
    json!({"level": level, "sessions": sessions.iter().map(session).collect::<Vec<_>>()})
}

pub fn write(screen: &mut Screen, sessions: &[&Session], places: &Places, now: i64) -> io::Result<()> {
    let project = places.show(&places.project);
    let Some(worst) = sessions.first() else {
        return screen.say(&format!("No agent is at work in {project}. For past sessions, run: demur audit"));
    };
    screen.say(&format!("{}: {} in {project}.", status_label(worst.level), counted(sessions.len(), "live session")))?;
    for session in sessions {
        screen.gap()?;
        screen.say(&format!("{} {}", status_label(session.level), session_name(session)))?;
        if !session.title.is_empty() {
            screen.hang("  ", &format!("\"{}\"", shown(&session.title)))?;
        }
        screen.hang("  ", &styled(DIM, &facts(session, places, now)))?;
        session.score_text.iter().take(1).chain(&session.unjudged).try_for_each(|text| screen.hang("  ", text))?;
        for reported in standing(session) {
            screen.finding(session, reported)?;
        }
    }
    if sessions.iter().any(|session| !standing(session).is_empty()) {
        screen.gap()?;
        screen.say(&styled(DIM, "Not a problem? Run: demur dismiss ID"))?;
    }
    Ok(())
}

fn facts(session: &Session, places: &Places, now: i64) -> String {
    let mode = match session.advised {
        _ if mute::silences(&places.demur_home, &session.id, now) => "Muted",
        true => "Advised",
        false => "Watched only",
    };
    let last = session.liveness.iter();
    let last = last.map(|it| format!(" Last: {}, {} ago.", shown(&it.last_event), clock::roughly(now - it.last_time)));
    let (turns, calls) = (counted(session.prompts, "turn"), counted(session.tool_calls, "call"));
    format!("{mode}. {turns} and {calls}.{}", last.collect::<String>())
}
