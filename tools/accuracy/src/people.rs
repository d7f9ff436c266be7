//! Reads a corpus of whole sessions by many people: `events.jsonl`, `sessions.jsonl` and `labels.jsonl`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use demur_core::Body;
use demur_language::prompt::Kind;
use serde::Deserialize;

use crate::corpus::{Log, read_lines, read_logs};

pub struct Session {
    pub log: Log,
    pub about: About,
    /// By turn.
    pub labels: BTreeMap<u32, Label>,
}

#[derive(Deserialize)]
pub struct About {
    session: String,
    pub person: String,
    pub language: String,
    /// No path, result or call was lost in its export.
    pub faithful: bool,
}

/// What a model said of one turn. This crate's README defines the values.
#[derive(Deserialize)]
pub struct Label {
    session: String,
    turn: u32,
    pub prompt: Option<Kind>,
    pub accepts: Option<bool>,
    pub cave: Option<String>,
    pub claim: Option<String>,
}

/// The sessions in `folder` or in its `people` folder. There are none if neither has them.
pub fn read(folder: &Path) -> Result<Vec<Session>> {
    let folder = Some(folder.join("people")).filter(|inner| inner.is_dir()).unwrap_or(folder.into());
    let mut logs: BTreeMap<_, _> =
        read_logs(&folder.join("events.jsonl"))?.into_iter().map(|log| (log.id.clone(), log)).collect();
    let mut sessions = BTreeMap::new();
    for about in read_lines(&folder.join("sessions.jsonl"), |line| Ok(serde_json::from_str::<About>(line)?))? {
        let log = logs.remove(&about.session).with_context(|| format!("session {:?} has no events", about.session))?;
        sessions.insert(about.session.clone(), Session { log, about, labels: BTreeMap::new() });
    }
    ensure!(logs.is_empty(), "sessions.jsonl leaves out {} of the sessions in events.jsonl", logs.len());
    for label in read_lines(&folder.join("labels.jsonl"), |line| Ok(serde_json::from_str::<Label>(line)?))? {
        let session =
            sessions.get_mut(&label.session).with_context(|| format!("session {:?} has no events", label.session))?;
        session.labels.insert(label.turn, label);
    }
    Ok(sessions.into_values().collect())
}

impl Session {
    /// Each labelled prompt, with its kind.
    pub fn prompts(&self) -> impl Iterator<Item = (&str, Kind)> {
        self.log.main_events().filter_map(|(turn, body)| match body {
            Body::Prompt { text } => Some((text.as_str(), self.labels.get(&turn)?.prompt?)),
            _ => None,
        })
    }
}
