//! The checks on one client.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use demur_core::Reviewer;
use demur_formats::install::{ClientStatus, FROM_PATH, Installed, Launch, Machine, Problem, Scope, Site, Trust};

use super::LATELY_MS;
use crate::home::health;
use crate::install::{hooks_file, program};
use crate::paths::is_program;
use crate::places::Places;
use crate::text_file::TextFile;

/// `user` is the client's site for this user.
pub fn status(user: &Site, places: &Places, now: i64) -> ClientStatus {
    let mut status = ClientStatus {
        client: user.client.name(),
        name: user.client.title(),
        found: user.has_client(places),
        installed: false,
        hooks: Vec::new(),
        trust: Trust::Unknown,
        last_fired: health::last_fired(&places.demur_home, user.client),
        problems: Vec::new(),
    };
    let scopes = [Some(Scope::User), places.has_project().then_some(Scope::Project)];
    for site in scopes.into_iter().flatten().map(|scope| user.at(scope, places)) {
        if let Err(error) = examine(&mut status, &site, places) {
            let message = format!("{}: {error:#}.", places.show(&site.hooks));
            status.problems.push(Problem::error(message, format!("Mend it, then run {}.", site.install_command())));
        }
    }
    if status.problems.is_empty() {
        status.problems.extend(silence(&status, user, now));
    }
    status
}

fn examine(status: &mut ClientStatus, site: &Site, places: &Places) -> Result<()> {
    let file = TextFile::read(&site.hooks)?;
    let text = file.text.as_deref().unwrap_or_default();
    let entries = hooks_file::installed(site, text)?;
    if entries.is_empty() {
        return Ok(());
    }
    let (trust, closed) = hooks_file::check(site, text, file.marked, places)?;
    // One trusted file is enough for the hooks to run.
    status.trust = if status.installed { status.trust.max(trust) } else { trust };
    status.installed = true;
    status.hooks.push(site.hooks.to_string_lossy().into_owned());

    let programs: BTreeSet<_> = entries.iter().map(|entry| entry.program.as_str()).collect();
    let gone = programs.into_iter().filter_map(|program| missing_program(program, site, places));
    for problem in gone.chain(missing_parts(site, &entries, places)).chain(closed).chain(site.danger(places)) {
        if !status.problems.contains(&problem) {
            status.problems.push(problem);
        }
    }
    Ok(())
}

/// What to try when nothing is known to be wrong and nothing has been heard.
fn silence(status: &ClientStatus, site: &Site, now: i64) -> Option<Problem> {
    if status.last_fired.is_some_and(|at| now - at < LATELY_MS) {
        return None;
    }
    if !status.installed {
        let remedy = format!("Run {}.", site.install_command());
        return status.found.then(|| Problem::action("Its agent gets no briefing or advice.", remedy));
    }
    let message =
        if status.last_fired.is_some() { "No hook has fired in the last week." } else { "No hook has fired yet." };
    let step =
        site.unseen_step().unwrap_or("If that changes nothing, see that it has the same DEMUR_HOME as this shell.");
    Some(Problem::action(message, format!("Start a new {} session and send a prompt. {step}", status.name)))
}

fn missing_program(program: &str, site: &Site, places: &Places) -> Option<Problem> {
    if program == FROM_PATH {
        let remedy = format!("Put it there, or run {}.", site.at(Scope::User, places).install_command());
        let message = "This project's hooks do nothing while demur is not on your PATH.";
        return (!program::is_on_path()).then(|| Problem::action(message, remedy));
    }
    let path = Path::new(program);
    let message =
        format!("The hooks run {}, which is missing or not executable, so they do nothing.", places.show(path));
    (!is_program(path)).then(|| Problem::error(message, format!("Run {} again.", site.install_command())))
}

fn missing_parts(site: &Site, entries: &[Installed], places: &Places) -> Option<Problem> {
    let launch =
        if site.scope == Scope::User { Launch::Local(entries.first()?.program.clone()) } else { Launch::Shared };
    let events =
        site.events(&launch, places).into_iter().filter(|event| entries.iter().all(|entry| entry.event != *event));
    let reviewers = Reviewer::ALL.into_iter().filter(|&reviewer| !site.reviewer_path(reviewer).exists());
    let parts: Vec<_> = events
        .map(|event| format!("the {event} hook"))
        .chain(reviewers.map(|reviewer| format!("the {} subagent", reviewer.name())))
        .collect();
    let remedy = format!("Run {} again.", site.install_command());
    (!parts.is_empty()).then(|| Problem::action(format!("Missing: {}.", parts.join(", ")), remedy))
}
