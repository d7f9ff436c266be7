//! Logs read once and in whole, for a command that looks up a session or a finding in them.

use std::path::PathBuf;

use anyhow::{Result, bail};
use demur_core::Config;
use demur_history::words::shown;
use demur_sessions::{Reported, Session, Sessions};

use super::files::Files;
use super::find;
use super::project::Project;
use crate::home::journal;
use crate::places::Places;
use crate::{screen, settings};

const ID_CHARS: usize = 16;
/// A shorter start could be a slip, and match by chance.
const FEWEST_ID_CHARS: usize = 4;
const MAX_NAMED: usize = 5;

pub struct Past {
    pub sessions: Sessions,
    pub files: Files,
    pub config: Config,
    pub places: Places,
    pub project: Project,
}

impl Past {
    pub fn of_project() -> Result<Self> {
        Self::read(None)
    }

    pub fn of_path(path: PathBuf) -> Result<Self> {
        Self::read(Some(path))
    }

    fn read(path: Option<PathBuf>) -> Result<Self> {
        let (places, project) = (Places::find()?, Project::here()?);
        let (config, notices) = settings::load(Some(&places.demur_home), Some(&places.cwd));
        let found = if path.is_some() { find::named(path.as_slice()) } else { project.logs(None) };
        let mut files = Files::new(found.sources, config.clone());
        let mut sessions = files.replay(None, |log| path.is_some() || project.owns(log));
        journal::apply(&mut sessions, &places.demur_home, &config)?;

        if let Some(problem) = found.problems.iter().chain(&sessions.problems()).find(|problem| problem.fatal) {
            bail!("{}", screen::problem(problem));
        }
        notices.iter().for_each(|notice| screen::complain(&shown(&notice.message)));
        sessions.verdicts().problems.iter().for_each(|problem| screen::complain(&screen::problem(problem)));
        Ok(Self { sessions, files, config, places, project })
    }

    pub fn findings(&self) -> impl Iterator<Item = (&Session, &Reported)> {
        self.sessions.list().into_iter().flat_map(|session| session.findings.iter().map(move |it| (session, it)))
    }

    /// The finding whose id starts so.
    pub fn finding(&self, start: &str) -> Result<Option<(&Session, &Reported)>> {
        let found: Vec<_> = self.findings().filter(|(_, it)| it.finding.id.starts_with(start)).collect();
        only(start, found.iter().map(|(_, it)| &*it.finding.id), "findings")?;
        Ok(found.first().copied())
    }
}

/// The whole id of the session that is named by its id, or by the start of it.
pub fn session_id(sessions: &Sessions, name: &str) -> Result<Option<String>> {
    let ids: Vec<_> = sessions.list().into_iter().map(|session| &*session.id).collect();
    if ids.contains(&name) {
        return Ok(Some(name.into()));
    }
    Ok(only(name, ids.into_iter().filter(|id| !name.is_empty() && id.starts_with(name)), "sessions")?.map(Into::into))
}

/// The one id that starts with `start`. Several are an error, which names them.
fn only<'a>(start: &str, ids: impl Iterator<Item = &'a str>, plural: &str) -> Result<Option<&'a str>> {
    let mut ids: Vec<_> = ids.collect();
    ids.sort_unstable();
    ids.dedup();
    if ids.len() > 1 {
        let (named, more) = (&ids[..ids.len().min(MAX_NAMED)], if ids.len() > MAX_NAMED { " and more" } else { "" });
        bail!("the ids of {} {plural} start with \"{start}\": {}{more}", ids.len(), named.join(", "));
    }
    Ok(ids.pop())
}

/// A finding's id, or the start of one, as a person typed it.
pub fn finding_id(text: &str) -> Result<String> {
    let id = text.trim().to_ascii_lowercase();
    if !(FEWEST_ID_CHARS..=ID_CHARS).contains(&id.len()) || !id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        bail!(
            "give {FEWEST_ID_CHARS} to {ID_CHARS} hexadecimal digits of an id that `demur status` or `demur audit` prints"
        );
    }
    Ok(id)
}

pub fn is_whole_id(id: &str) -> bool {
    id.len() == ID_CHARS
}
