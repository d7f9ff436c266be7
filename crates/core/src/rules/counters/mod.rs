//! The three rules that count one agent's calls.

pub(super) mod compliance_run;
mod excuse;
pub(super) mod modification_ratio;
pub(super) mod quick_edit_streak;
mod tally;
mod trail;

pub(crate) use excuse::KnownFiles;
use serde::{Deserialize, Serialize};
use tally::Tally;
use trail::{Edit, Trail};

use super::Context;
use crate::state::{Fingerprints, is_default};
use crate::{Evidence, Kind, Preset, Rule, Status, ToolCall};
use demur_calls::Call;

/// One agent's counts. A *run* is its calls since its last search or verify.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Counters {
    /// Calls in the whole session.
    call: u32,
    /// Calls since the last idle reset.
    calls: u32,
    #[serde(skip_serializing_if = "is_default")]
    after_read: bool,
    #[serde(skip_serializing_if = "is_default")]
    quick: Tally,
    #[serde(skip_serializing_if = "is_default")]
    run: Tally,
    #[serde(skip_serializing_if = "is_default")]
    ratio: Tally,
    /// Files counted in this run.
    #[serde(skip_serializing_if = "Fingerprints::is_empty")]
    files: Fingerprints<40>,
    #[serde(skip_serializing_if = "is_default")]
    trail: Trail,
}

impl Counters {
    pub fn call(&self) -> u32 {
        self.call
    }

    pub fn next_call(&mut self) -> u32 {
        self.call = self.call.saturating_add(1);
        self.call
    }

    pub fn count(&mut self, cx: &mut Context, tool: &ToolCall, call: &Call, known: &mut KnownFiles) {
        let refined = cx.config.preset == Preset::Default;
        self.calls = self.calls.saturating_add(1);
        if refined {
            known.learn(cx, tool, call);
        }
        match call.kind {
            Kind::Search | Kind::Verify => self.end_run(cx),
            Kind::Modify => self.modify(cx, tool, call, refined.then_some(known)),
            Kind::Read | Kind::Neutral => {}
        }
        modification_ratio::judge(cx, &mut self.ratio, self.calls, &self.trail, tool);
        if call.kind != Kind::Neutral || !refined {
            self.after_read = call.kind == Kind::Read;
        }
    }

    fn end_run(&mut self, cx: &mut Context) {
        for rule in [Rule::QuickEditStreak, Rule::ComplianceRun, Rule::ModificationRatio] {
            cx.resolve(rule, true);
        }
        *self = Self { call: self.call, calls: self.calls, ratio: self.ratio, ..Self::default() };
    }

    fn modify(&mut self, cx: &mut Context, tool: &ToolCall, call: &Call, known: Option<&KnownFiles>) {
        let excuse = known.and_then(|known| known.excuse(cx, tool, call, &|path| self.files.contains(&[path])));
        if excuse.is_none() {
            for file in &call.edited {
                self.files.insert(&[&file.path]);
            }
        }
        self.trail.push(Edit {
            turn: cx.turn,
            call: cx.call,
            tool: Evidence::excerpt(&tool.name, 32),
            path: call.edited.first().map(|file| cx.short_path(&file.path)),
            quick: self.after_read,
            excuse,
        });
        if self.after_read {
            self.quick.add(excuse);
            quick_edit_streak::judge(cx, &mut self.quick, &self.trail);
        }
        self.run.add(excuse);
        compliance_run::judge(cx, &mut self.run, &self.trail);
        self.ratio.add(excuse);
    }

    /// After an idle gap, only the number of the last call is kept.
    pub fn reset(&mut self) {
        *self = Self { call: self.call, ..Self::default() };
    }

    pub fn status(&self) -> Status {
        Status {
            quick_edit_streak: self.quick.counted,
            compliance_run: self.run.counted,
            calls: self.calls,
            modifications: self.ratio.counted,
            ..Status::default()
        }
    }

    pub fn forget_evidence(&mut self) {
        self.trail = Trail::default();
    }

    /// An upper bound on what these counters take when saved.
    pub fn stored_bytes(&self) -> usize {
        let tallies = [self.quick, self.run, self.ratio].iter().map(Tally::stored_bytes).sum::<usize>();
        90 + tallies + self.files.stored_bytes() + self.trail.stored_bytes()
    }
}
