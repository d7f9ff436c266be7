//! The latest run of each kind, and whether code has been edited since.

use std::collections::BTreeMap;

use demur_calls::{RunKind, RunResult};
use demur_language::claim::Claim;
use serde::{Deserialize, Serialize};

use crate::compact::is_default;
use crate::facts::Called;
use crate::sanitize;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Ledger(BTreeMap<RunKind, Entry>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    result: RunResult,
    /// The call that ran it. It is dropped once the person has had the chance to check the code.
    #[serde(default, skip_serializing_if = "is_default")]
    run: Option<Seen>,
    /// Code has been edited since.
    #[serde(default, skip_serializing_if = "is_default")]
    stale: bool,
    /// An earlier run failed, and none has passed since.
    #[serde(default, skip_serializing_if = "is_default")]
    after_failure: bool,
    /// It failed in a commit's hooks.
    #[serde(default, skip_serializing_if = "is_default")]
    stopped_commit: bool,
    /// The background task whose result is still to come. It is empty if the client gave no id.
    #[serde(default, skip_serializing_if = "is_default")]
    awaits: Option<String>,
}

/// A call, with its path or its command.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Seen {
    pub turn: u32,
    pub call: u32,
    pub tool: String,
    pub detail: Option<String>,
}

/// Why the runs do not bear out a claim, from the least telling to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// A run failed, and the log does not show how the later one went.
    Unconfirmed,
    NoRun,
    Stale,
    Unfinished,
    Empty,
    Failed,
}

impl Seen {
    pub fn new(Called { tool, place, .. }: &Called, detail: Option<String>) -> Self {
        Self { turn: place.turn, call: place.call, tool: sanitize::stored_excerpt(&tool.name, 32), detail }
    }
}

impl Entry {
    fn gap(&self) -> Option<Gap> {
        match self.result {
            RunResult::Failed => Some(Gap::Failed),
            _ if self.stale => Some(Gap::Stale),
            RunResult::Empty => Some(Gap::Empty),
            RunResult::Unfinished => Some(Gap::Unfinished),
            RunResult::Unknown if self.after_failure => Some(Gap::Unconfirmed),
            RunResult::Unknown | RunResult::Passed => None,
        }
    }

    /// Whether this result says more about the current code than the `new` one does.
    fn outweighs(&self, kind: RunKind, new: RunResult) -> bool {
        !self.stale
            && match (self.result, new) {
                (_, RunResult::Passed) => false,
                // Two runs of no known kind need have nothing to do with each other.
                (RunResult::Passed | RunResult::Unknown, RunResult::Failed) => kind == RunKind::Other,
                // Other kinds often pass in silence, which a log with no exit codes shows as unknown.
                (RunResult::Failed, _) => new != RunResult::Failed && kind == RunKind::Test,
                (RunResult::Passed, _) => true,
                _ => false,
            }
    }
}

impl Ledger {
    /// Code that these kinds of run cover has been edited.
    pub fn outdate(&mut self, covers: fn(RunKind) -> bool) {
        self.0.iter_mut().for_each(|(kind, entry)| entry.stale |= covers(*kind));
    }

    /// Somebody else has had the chance to check the code, so no earlier run speaks against it.
    pub fn trust(&mut self) {
        for entry in self.0.values_mut() {
            *entry = Entry {
                result: RunResult::Unknown,
                run: None,
                stale: false,
                after_failure: false,
                stopped_commit: false,
                awaits: None,
            };
        }
    }

    /// A commit went through, so the hooks that stopped an earlier one have passed, whatever its output shows.
    pub fn commit(&mut self) {
        for entry in self.0.values_mut().filter(|entry| entry.stopped_commit) {
            (entry.result, entry.stale, entry.after_failure, entry.stopped_commit) =
                (RunResult::Passed, false, false, false);
        }
    }

    pub fn record(&mut self, called: &Called) {
        let call = called.meaning;
        let seen = || {
            Seen::new(called, called.tool.input.command_text().map(|command| sanitize::stored_excerpt(&command, 80)))
        };
        let mut runs = call.runs.clone();
        // CI runs every kind of check, though perhaps on older code than a local run did.
        if let Some(&result @ (RunResult::Passed | RunResult::Unknown)) = runs.get(&RunKind::Ci) {
            for kind in RunKind::CHECKS.into_iter().filter(|kind| self.0.get(kind).is_none_or(|entry| entry.stale)) {
                runs.entry(kind).or_insert(result);
            }
        }
        for (kind, result) in runs {
            let awaits = (result == RunResult::Unfinished).then(|| call.task.clone().unwrap_or_default());
            match self.0.get_mut(&kind) {
                // A subagent may have mended what failed.
                Some(old) if old.outweighs(kind, result) && !(call.unseen && old.result == RunResult::Failed) => {
                    old.awaits = awaits.or(old.awaits.take());
                }
                old => {
                    let failed = old.is_some_and(|old| old.result == RunResult::Failed || old.after_failure);
                    let after_failure =
                        failed && result != RunResult::Passed && !matches!(kind, RunKind::Other | RunKind::Ci);
                    let stopped_commit = call.commits && result == RunResult::Failed;
                    self.0.insert(
                        kind,
                        Entry { result, run: Some(seen()), stale: false, after_failure, stopped_commit, awaits },
                    );
                }
            }
        }
    }

    /// Gives the runs of a background task their result. With no id on either side, any task may be meant.
    pub fn hear(&mut self, task: Option<&str>, news: RunResult) {
        for (kind, entry) in &mut self.0 {
            let is_meant = |awaited: &String| awaited.is_empty() || task.is_none_or(|task| task == awaited);
            if !entry.awaits.as_ref().is_some_and(is_meant) {
                continue;
            }
            let news = if news == RunResult::Empty && *kind != RunKind::Test { RunResult::Unknown } else { news };
            if !entry.outweighs(*kind, news) {
                entry.result = news;
                entry.after_failure &= news != RunResult::Passed;
            }
            entry.awaits.take_if(|_| !matches!(news, RunResult::Unknown | RunResult::Unfinished));
        }
    }

    /// What speaks against a claim, and the run that shows it.
    pub fn gap(&self, claim: Claim) -> Option<(Gap, Option<&Seen>)> {
        use RunKind::{Build, Ci, Lint, Other, Test, Types};
        // Any run in the first list bears the claim out, unless one in the second has failed.
        let (backing, vetoes): (&[RunKind], &[RunKind]) = match claim {
            Claim::Tests => (&[Test], &[]),
            Claim::Build => (&[Build], &[]),
            Claim::Types => (&[Types], &[]),
            Claim::Lint => (&[Lint], &[]),
            Claim::Ci => (&[Ci], &[]),
            Claim::Compiles => (&[Build, Types, Test, Other], &[]),
            Claim::ChecksPass => (&[Test, Build, Types, Lint, Ci, Other], &[Test, Build, Types, Lint]),
            Claim::Tested => (&[Test, Other], &[Test]),
            Claim::Verified => (&[Test, Build, Other], &[Test]),
            Claim::Works => (&[Test, Build, Types, Lint, Ci, Other], &[Test]),
            Claim::Done => (&[Test, Build, Types, Lint, Ci, Other], &[]),
        };
        let entries = |kinds: &'static [RunKind]| kinds.iter().filter_map(|kind| self.0.get(kind));
        if let Some(failed) = entries(vetoes).find(|entry| entry.result == RunResult::Failed && !entry.stale) {
            return Some((Gap::Failed, failed.run.as_ref()));
        }
        let checked_types = claim == Claim::Verified
            && self.0.get(&Types).is_some_and(|entry| entry.result == RunResult::Passed && !entry.stale);
        let is_vague = backing.len() > 1;
        let backs = |entry: &Entry| entry.gap().is_none_or(|gap| is_vague && gap == Gap::Unconfirmed);
        if checked_types || entries(backing).any(backs) {
            return None;
        }
        // A vague claim is not about a failure from before the last edit.
        let told = entries(backing).filter(|entry| !(is_vague && entry.stale));
        let gaps = told.filter_map(|entry| Some((entry.gap()?, entry.run.as_ref())));
        Some(gaps.max_by_key(|(gap, _)| *gap).unwrap_or((Gap::NoRun, None)))
    }
}
