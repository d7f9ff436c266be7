//! Decides which logs are replayed together: a transcript, its subagents', its hook's, and the files that continue it.

use std::collections::HashMap;

use demur_core::{UNNAMED_SESSION, VERSION, digest, json};
use serde::{Deserialize, Serialize};

use crate::replay::{Replay, config_for};
use crate::rulebook::Rulebook;
use crate::{Host, Log, Session};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Group {
    /// Never empty. The first is the main one.
    pub logs: Vec<Log>,
    pub replay: Replay,
    /// While its logs are read from their start, and until they have been compared with the others, the sessions to
    /// show in the meantime.
    pub interim: Option<Vec<Session>>,
    /// It was migrated from storage that held too little to go on from, so its logs are read again when one grows.
    pub migrated: bool,
    /// A digest of the config and the version of demur that its findings come from.
    #[serde(default)]
    pub judged_under: Option<u64>,
    /// How many slices it has had since it last caught up.
    #[serde(skip)]
    pub slices: usize,
}

impl Group {
    fn new(log: Log) -> Self {
        Self { logs: vec![log], interim: Some(Vec::new()), ..Self::default() }
    }

    pub fn sessions(&self) -> impl Iterator<Item = &Session> {
        let current = self.interim.is_none().then(|| self.replay.sessions());
        current.into_iter().flatten().chain(self.interim.iter().flatten())
    }

    pub fn sessions_mut(&mut self) -> Vec<&mut Session> {
        match &mut self.interim {
            Some(interim) => interim.iter_mut().collect(),
            None => self.replay.tallies.iter_mut().filter(|it| it.steps > 0).map(|it| &mut it.session).collect(),
        }
    }

    /// Brings its sessions up to date with their events, with the verdicts and with the time.
    pub fn conclude(&mut self, rulebook: &Rulebook, now: i64) {
        match &mut self.interim {
            Some(interim) => interim.iter_mut().for_each(|session| {
                rulebook.apply(session);
                session.conclude(now);
            }),
            None => self.replay.tallies.iter_mut().for_each(|tally| tally.conclude(rulebook, now)),
        }
    }

    /// Replays it from the start, unless a log no longer holds what was read from it.
    pub fn restart(&mut self, host: &dyn Host) {
        if self.logs.iter().zip(&self.replay.tracks).all(|(log, track)| track.stream.is_repeatable(log, host)) {
            self.start_over();
        }
    }

    fn start_over(&mut self) {
        let is_shown = self.logs[0].grows();
        self.interim = Some(self.sessions().filter(|_| is_shown).cloned().collect());
        self.replay = Replay::default();
    }

    /// Restarts it if its config, or demur itself, is no longer the one that judged it.
    pub fn rejudge(&mut self, host: &dyn Host) {
        let config = json::to_string(&*config_for(&self.logs, host));
        let current = digest(&[VERSION.as_bytes(), config.as_bytes()]);
        if self.judged_under.replace(current).is_some_and(|earlier| earlier != current) {
            self.restart(host);
        }
    }

    /// Takes the agent for unadvised until `client`'s hook writes again.
    pub fn disconnect(&mut self, client: &str) {
        if !self.sessions().any(|session| session.client == client) {
            return;
        }
        for (log, track) in self.logs.iter_mut().zip(&self.replay.tracks).filter(|(log, _)| log.is_hooks()) {
            log.disconnected_after = track.stream.used;
        }
        let current = self.replay.tallies.iter_mut().map(|tally| &mut tally.session);
        current.chain(self.interim.iter_mut().flatten()).for_each(|session| session.advised = false);
    }

    fn absorb(&mut self, mut other: Self, host: &dyn Host) {
        if self.replay.tallies.is_empty() && !other.replay.tallies.is_empty() {
            std::mem::swap(self, &mut other);
        }
        self.logs.append(&mut other.logs);
        self.restart(host);
        for index in 0..self.logs.len() {
            let is_superseded = self.logs.iter().any(|log| log.supersedes(&self.logs[index]));
            // What it gave is dropped even if it cannot be read again, since the better log has it all.
            if is_superseded && !std::mem::replace(&mut self.logs[index].superseded, true) {
                self.start_over();
            }
        }
    }

    /// The sessions by which another group may belong with this one.
    fn ids(&self) -> Vec<&String> {
        let is_transcript = !self.logs[0].is_hooks();
        let replayed = self.replay.sessions().map(|session| &session.id).filter(|_| is_transcript);
        self.logs[0].head.session.iter().chain(replayed).filter(|id| *id != UNNAMED_SESSION).collect()
    }

    /// Finished logs of one kind stay apart though they name the same session, as several runs of one script do.
    fn belongs_with(&self, other: &Self) -> bool {
        let is_lone_hook = |group: &Self| group.logs.iter().all(Log::is_hooks);
        let has_no_hook = |group: &Self| !group.logs.iter().any(Log::is_hooks);
        let ranks = |a: &Self, b: &Self| a.logs.iter().any(|own| b.logs.iter().any(|theirs| own.supersedes(theirs)));
        self.logs[0].grows()
            || ranks(self, other)
            || ranks(other, self)
            || self.logs[0].continues
            || other.logs[0].continues
            || is_lone_hook(self) && has_no_hook(other)
            || is_lone_hook(other) && has_no_hook(self)
    }
}

/// Gives each new log a group: a subagent's log its parent's, and any other its own.
pub(crate) fn place(groups: &mut Vec<Group>, mut logs: Vec<Log>) {
    logs.sort_by(|a, b| (a.is_subagents(), a.head.started, &a.path).cmp(&(b.is_subagents(), b.head.started, &b.path)));
    // Each session, and each subagent that may have started others, with the groups that it is in.
    let mut known: HashMap<String, Vec<usize>> = HashMap::new();
    let learn = |known: &mut HashMap<_, Vec<_>>, log: &Log, index| {
        let session = log.head.session.iter().filter(|_| log.parent.is_none());
        log.head.agent.iter().chain(session).for_each(|id| known.entry(id.clone()).or_default().push(index));
    };
    for (index, group) in groups.iter().enumerate() {
        group.logs.iter().for_each(|log| learn(&mut known, log, index));
    }
    for mut log in logs {
        let parent = log.is_subagents().then(|| parent_of(&log, groups, &known)).flatten();
        if let Some(parent) = parent
            && !log.head.format.is_some_and(|client| client.subagents_name_their_session())
        {
            log.parent.clone_from(&groups[parent].logs[0].head.session);
        }
        learn(&mut known, &log, parent.unwrap_or(groups.len()));
        match parent {
            Some(parent) => groups[parent].logs.push(log),
            None => groups.push(Group::new(log)),
        }
    }
}

fn parent_of(subagent: &Log, groups: &[Group], known: &HashMap<String, Vec<usize>>) -> Option<usize> {
    let client = subagent.head.format?;
    let main = |index: usize| groups[index].logs.iter().find(|log| log.head.format == Some(client));
    let shared_folders = |main: &Log| {
        let folders = main.path.split(['/', '\\']).zip(subagent.path.split(['/', '\\']));
        folders.take_while(|(a, b)| a == b).count()
    };
    let named = subagent.head.session.as_ref().and_then(|session| known.get(session)).into_iter().flatten();
    let nearest = named.rev().filter_map(|&index| Some((index, shared_folders(main(index)?)))).max_by_key(|it| it.1);
    let may_be_parent =
        |&index: &usize| main(index).is_some_and(|it| client.may_have_started(it.file(), subagent.file()));
    nearest.map(|(index, _)| index).or_else(|| (0..groups.len()).rev().find(may_be_parent))
}

/// Joins the groups that hold parts of one session.
pub(crate) fn join(groups: &mut Vec<Group>, host: &dyn Host) {
    let mut first_with: HashMap<String, usize> = HashMap::new();
    for group in std::mem::take(groups) {
        let ids: Vec<_> = group.ids().into_iter().cloned().collect();
        let mut earlier = ids.iter().filter_map(|id| first_with.get(id).copied());
        let index = earlier.find(|&index| group.belongs_with(&groups[index])).unwrap_or(groups.len());
        match groups.get_mut(index) {
            Some(earlier) => earlier.absorb(group, host),
            None => groups.push(group),
        }
        for id in ids {
            first_with.entry(id).or_insert(index);
        }
    }
}
