//! The stored form of followed sessions. Cursors and counts are saved together, so reading on from any snapshot
//! counts each event once.

use std::collections::HashSet;

use demur_core::{Error, Finding, Notice, State, json};
use demur_formats::LogReader;
use serde::{Deserialize, Serialize};

use crate::groups::Group;
use crate::replay::Track;
use crate::stream::Stream;
use crate::tally::Tally;
use crate::{Liveness, Log, Reported, Session, Sessions};

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Stored<G> {
    version: u32,
    groups: G,
}

impl Sessions {
    /// JSON that holds no file contents, and in which keys are masked. It leaves out the sessions that are history.
    pub fn save(&self) -> String {
        self.save_part(false)
    }

    /// The sessions that [`save`](Self::save) leaves out, which are many and seldom change.
    pub fn save_past(&self) -> String {
        self.save_part(true)
    }

    fn save_part(&self, past: bool) -> String {
        let groups: Vec<_> = self.groups.iter().filter(|group| self.past.holds(group) == past).collect();
        json::to_string(&Stored { version: VERSION, groups })
    }

    /// Adds what [`save_past`](Self::save_past) gave. The two are stored apart, so a session may be in both.
    pub fn open_past(&mut self, saved: &str) -> Result<(), String> {
        let mut past = Self::open(saved)?.groups;
        let known: HashSet<_> = self.logs().map(|log| &log.path).collect();
        past.retain(|group| !group.logs.iter().any(|log| known.contains(&log.path)));
        self.groups.splice(..0, past);
        Ok(())
    }

    /// Opens what [`save`](Self::save) gave. The error says why it cannot be used.
    pub fn open(saved: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        // JavaScript wrote version 1, and may have cut a title inside an emoji.
        let saved = &*json::mend(saved);
        let damaged = |error| Error::from_json("", &error).to_string();
        let mut groups = match serde_json::from_str::<Header>(saved).map_err(damaged)?.version {
            1 => serde_json::from_str::<FirstVersion>(saved).map_err(damaged)?.migrate(),
            VERSION => serde_json::from_str::<Stored<Vec<Group>>>(saved).map_err(damaged)?.groups,
            other => return Err(format!("its format is {other}, not {VERSION}")),
        };
        for Group { logs, replay, migrated, .. } in &mut groups {
            let fits = replay.tracks.len() <= logs.len() && replay.by_id.values().all(|&at| at < replay.tallies.len());
            if logs.is_empty() || !fits {
                return Err("it is incomplete".into());
            }
            for (log, Track { stream, .. }) in logs.iter().zip(&mut replay.tracks) {
                stream.check_cursor()?;
                // Events may have been waiting, and those are not stored.
                if !*migrated && log.grows() && !stream.is_settled() {
                    stream.wake();
                }
            }
        }
        let mut sessions = Self::default();
        sessions.groups = groups;
        Ok(sessions)
    }
}

/// Version 1, which the editor extension wrote. It kept only one day's count of calls.
#[derive(Deserialize)]
struct FirstVersion {
    sessions: Vec<FirstSession>,
    logs: Vec<FirstLog>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FirstSession {
    id: String,
    client: String,
    cwd: String,
    hooked: bool,
    advised: bool,
    title: String,
    logs: Vec<String>,
    state: Option<String>,
    stamp: f64,
    last: FirstEvent,
    idle_at: f64,
    read_at: f64,
    findings: Vec<FirstFinding>,
    notices: Vec<Notice>,
    tally: FirstTally,
}

#[derive(Deserialize)]
struct FirstEvent {
    time: f64,
    text: String,
}

#[derive(Deserialize)]
struct FirstFinding {
    finding: Finding,
    time: f64,
    cwd: Option<String>,
    checked: Option<bool>,
}

#[derive(Deserialize)]
struct FirstTally {
    calls: u32,
}

#[derive(Deserialize)]
struct FirstLog {
    path: String,
    cwd: String,
    position: FirstPosition,
}

#[derive(Deserialize)]
struct FirstPosition {
    cursor: Option<String>,
}

impl FirstVersion {
    fn migrate(self) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::new();
        for session in self.sessions {
            let shares_log = |group: &Group| group.logs.iter().any(|log| session.logs.contains(&log.path));
            let index = groups.iter().position(shares_log).unwrap_or(groups.len());
            groups.resize_with(groups.len().max(index + 1), || Group { migrated: true, ..Group::default() });
            let Group { logs, replay, .. } = &mut groups[index];
            for path in &session.logs {
                if logs.iter().all(|log| log.path != *path) {
                    let old = self.logs.iter().find(|log| log.path == *path);
                    let cursor = old.and_then(|old| old.position.cursor.clone());
                    let reader = cursor.as_deref().and_then(|cursor| LogReader::resume(cursor).ok());
                    let mut head = reader.map(|reader| reader.head().clone()).unwrap_or_default();
                    head.cwd = Some(old.map_or(&session.cwd, |old| &old.cwd).clone());
                    let parent = head.agent.as_ref().map(|_| session.id.clone());
                    let written_at = Some(session.read_at as i64);
                    logs.push(Log { path: path.clone(), head, written_at, parent, ..Log::default() });
                    replay.tracks.push(Track { stream: Stream::at(cursor), ..Track::default() });
                }
            }
            replay.by_id.insert(session.id.clone(), replay.tallies.len());
            replay.tallies.push(session.migrate());
        }
        groups
    }
}

impl FirstSession {
    fn migrate(self) -> Tally {
        let finding = |old: FirstFinding| {
            let cwd = old.cwd.or_else(|| Some(self.cwd.clone()));
            let mut reported = Reported::new(old.finding, 0, Some(old.time as i64), cwd);
            reported.checked = old.checked;
            reported
        };
        let (last_time, at) = (self.last.time as i64, Some(self.stamp as i64).filter(|&at| at > 0));
        let mut session = Session {
            key: self.id.clone(),
            id: self.id.clone(),
            source: self.logs.first().cloned().unwrap_or_default(),
            client: self.client,
            findings: self.findings.into_iter().map(finding).collect(),
            cwd: Some(self.cwd),
            title: self.title,
            notices: self.notices,
            last_at: at,
            hooked: self.hooked,
            advised: self.advised,
            liveness: Some(Liveness {
                live: true,
                idle_at: self.idle_at as i64,
                last_event: self.last.text,
                last_time,
            }),
            ..Session::default()
        };
        let turns = State::open_keyed(self.state.as_deref(), &self.id).turn();
        session.add_activity(None, turns, 0);
        session.add_activity(Some(last_time), 0, self.tally.calls);
        Tally { session, steps: 1, at, state: Some((self.id, self.state).into()), ..Tally::default() }
    }
}
