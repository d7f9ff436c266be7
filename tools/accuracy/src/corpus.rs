//! Reads a corpus folder: `NAME.events.jsonl` and `NAME.labels.jsonl`. Any file may be absent.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use demur_core::{Body, Config, Event, Outcome, State, json, step};
use serde::Deserialize;

const LABELS: &str = "unsure no edit words checked soft unverified verified plain critical-reviewer pre-mortem \
    read search verify modify neutral";

/// One session's events.
#[derive(Clone)]
pub struct Log {
    pub id: String,
    pub events: Vec<Event>,
}

/// A log, and what is right for one of its turns.
#[derive(Clone)]
pub struct Case {
    pub log: Log,
    pub label: String,
    pub turn: u32,
}

pub struct Corpus {
    folder: PathBuf,
}

impl Corpus {
    pub fn open(folder: &Path) -> Result<Self> {
        ensure!(folder.is_dir(), "{} is not a folder", folder.display());
        Ok(Self { folder: folder.to_owned() })
    }

    pub fn logs(&self, name: &str) -> Result<Vec<Log>> {
        read_logs(&self.folder.join(format!("{name}.events.jsonl")))
    }

    /// The cases of a set, without those labelled `unsure`.
    pub fn cases(&self, name: &str) -> Result<Vec<Case>> {
        self.cases_labelled_in(name, &self.folder)
    }

    pub fn cases_labelled_in(&self, name: &str, folder: &Path) -> Result<Vec<Case>> {
        #[derive(Deserialize)]
        struct Row {
            session: String,
            label: String,
            turn: Option<u32>,
        }
        let path = folder.join(format!("{name}.labels.jsonl"));
        let logs = if path.exists() { self.logs(name)? } else { Vec::new() };
        if logs.is_empty() {
            return Ok(Vec::new());
        }
        let cases = read_lines(&path, |line| {
            let Row { session, label, turn } = serde_json::from_str(line)?;
            let label = label.trim().to_lowercase();
            ensure!(LABELS.split(' ').any(|known| known == label), "unknown label {label:?}");
            let Ok(found) = logs.binary_search_by(|log| log.id.cmp(&session)) else {
                // Labels kept outside the corpus may be about another one.
                ensure!(folder != self.folder, "session {session:?} has no events");
                return Ok(None);
            };
            let log = &logs[found];
            Ok((label != "unsure").then(|| Case { turn: turn.unwrap_or_else(|| log.turns()), log: log.clone(), label }))
        })?;
        Ok(cases.into_iter().flatten().collect())
    }
}

impl Log {
    pub fn replay(&self, config: &Config) -> Vec<Outcome> {
        self.replay_from(State::new(&self.id), config)
    }

    pub fn replay_from(&self, mut state: State, config: &Config) -> Vec<Outcome> {
        self.events.iter().map(|event| step(config, &mut state, event)).collect()
    }

    pub fn turns(&self) -> u32 {
        self.main_events().last().map_or(0, |(turn, _)| turn)
    }

    /// The main agent's events in one turn, its prompt first.
    pub fn turn(&self, wanted: u32) -> impl Iterator<Item = &Body> {
        self.main_events().filter(move |&(turn, _)| turn == wanted).map(|(_, body)| body)
    }

    /// The main agent's events, each with its turn.
    pub fn main_events(&self) -> impl Iterator<Item = (u32, &Body)> {
        self.events.iter().filter(|event| event.agent.is_none()).scan(0, |turn, event| {
            *turn += u32::from(matches!(event.body, Body::Prompt { .. }));
            Some((*turn, &event.body))
        })
    }
}

pub fn read_logs(path: &Path) -> Result<Vec<Log>> {
    let mut sessions: BTreeMap<String, Vec<Event>> = BTreeMap::new();
    for event in read_lines(path, |line| Ok(Event::parse(line)?))? {
        sessions.entry(event.session.clone()).or_default().push(event);
    }
    Ok(sessions.into_iter().map(|(id, events)| Log { id, events }).collect())
}

/// Parses each line of a file, which may be absent. A damaged line is an error: it would change a score unseen.
pub fn read_lines<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.with_context(|| format!("cannot read {}", path.display()))?,
    };
    let text = json::decode(&bytes);
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    lines.map(|(number, line)| parse(line).with_context(|| format!("{}:{number}", path.display()))).collect()
}

/// A path inside this checkout.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
