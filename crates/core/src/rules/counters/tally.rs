//! One rule's count of modifications, and what it has already said in this episode.

use serde::{Deserialize, Serialize};

use super::excuse::Excuse;
use super::trail::{Edit, Trail};
use crate::config::Thresholds;
use crate::rules::{Context, Draft};
use crate::state::is_default;
use crate::{Evidence, Level, Rule};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Tally {
    pub counted: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub excused: u32,
    /// One bit for each kind of excuse among them.
    #[serde(skip_serializing_if = "is_default")]
    reasons: u8,
    /// The highest level raised in this episode.
    #[serde(skip_serializing_if = "is_default")]
    pub raised: Option<Level>,
}

/// A rule that counts up to two thresholds.
pub(super) struct Streak {
    pub rule: Rule,
    /// Which of the run's edits it counts.
    pub counts: fn(&Edit) -> bool,
    /// What was seen, as a sentence without its full stop.
    pub seen: fn(u32) -> String,
    /// The check to make, at `warn` and at `escalate`.
    pub advice: [&'static str; 2],
}

impl Tally {
    pub fn add(&mut self, excuse: Option<Excuse>) {
        match excuse {
            None => self.counted = self.counted.saturating_add(1),
            Some(excuse) => {
                self.excused = self.excused.saturating_add(1);
                self.reasons |= 1 << excuse as u8;
            }
        }
    }

    pub fn with_excused(&self) -> u32 {
        self.counted.saturating_add(self.excused)
    }

    /// Whether `level` is news in this episode, which it then stops being. A rule that is off has said nothing.
    pub fn reaches(&mut self, cx: &Context, rule: Rule, level: Level) -> bool {
        let news = Some(level) > self.raised && cx.config.enables(rule);
        if news {
            self.raised = Some(level);
        }
        news
    }

    pub fn judge(&mut self, cx: &mut Context, streak: &Streak, thresholds: Thresholds, trail: &Trail) {
        let Streak { rule, counts, seen, advice } = *streak;
        if let Some(level) = thresholds.level(self.counted) {
            if self.reaches(cx, rule, level) {
                let message = format!("{}.", seen(self.counted));
                let advice = Some(format!("{message} {}", advice[usize::from(level == Level::Escalate)]));
                let evidence = trail.evidence(&|edit| counts(edit) && edit.excuse.is_none());
                cx.raise(Draft { rule, level, message, evidence, advice });
            }
        } else if self.with_excused() >= thresholds.warn && self.reaches(cx, rule, Level::Note) {
            cx.raise(self.note(rule, &seen(self.with_excused()), trail.evidence(&counts)));
        }
    }

    /// The note that says why a count that would have warned did not.
    pub fn note(&self, rule: Rule, seen: &str, evidence: Vec<Evidence>) -> Draft {
        let given = Excuse::ALL.into_iter().filter(|excuse| self.reasons & 1 << *excuse as u8 != 0);
        let reasons = given.map(Excuse::reason).collect::<Vec<_>>().join("; ");
        let verb = if self.excused == 1 { "is" } else { "are" };
        let message = format!("{seen}, but {} {verb} excused: {reasons}.", self.excused);
        Draft { rule, level: Level::Note, message, evidence, advice: None }
    }

    pub fn stored_bytes(&self) -> usize {
        let counts = if self.with_excused() > 0 { 32 } else { 0 } + if self.excused > 0 { 34 } else { 0 };
        counts + if self.raised.is_some() { 20 } else { 0 }
    }
}

/// "1 edit", "4 edits".
pub(super) fn edits(count: u32) -> String {
    format!("{count} edit{}", if count == 1 { "" } else { "s" })
}
