//! One rule's count of modifications, and what it has already said in this episode.

use serde::{Deserialize, Serialize};

use super::{Context, Draft, Thresholds};
use crate::compact::is_default;
use crate::facts::{Excuse, Fact, Modification};
use crate::{Evidence, Kind, Level};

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
    /// Which of the modifications it counts.
    pub counts: fn(&Modification) -> bool,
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
    pub fn reaches(&mut self, level: Level, enabled: bool) -> bool {
        let news = Some(level) > self.raised && enabled;
        if news {
            self.raised = Some(level);
        }
        news
    }

    /// Counts the streak's modifications until a search, a run or a pause.
    pub fn follow(&mut self, streak: &Streak, fact: Fact, thresholds: Thresholds, cx: &mut Context) {
        let Streak { counts, seen, advice } = *streak;
        let (edit, trail) = match fact {
            Fact::Call { modification: Some(edit), trail, .. } if counts(edit) => (edit, trail),
            Fact::Call { called, .. } if is_check(called.meaning.kind) => {
                *self = Self::default();
                return cx.clear();
            }
            Fact::Pause { .. } => return *self = Self::default(),
            _ => return,
        };
        self.add(edit.excuse);
        if let Some(level) = thresholds.level(self.counted) {
            if self.reaches(level, thresholds.enabled) {
                let message = format!("{}.", seen(self.counted));
                let advice = Some(format!("{message} {}", advice[usize::from(level == Level::Escalate)]));
                let evidence = trail.evidence(|edit| counts(edit) && edit.excuse.is_none());
                cx.raise(Draft { level, message, evidence, advice });
            }
        } else if self.with_excused() >= thresholds.warn && self.reaches(Level::Note, thresholds.enabled) {
            cx.raise(self.note(&seen(self.with_excused()), trail.evidence(counts)));
        }
    }

    /// The note that says why a count that would have warned did not.
    pub fn note(&self, seen: &str, evidence: Vec<Evidence>) -> Draft {
        let given = Excuse::ALL.into_iter().filter(|excuse| self.reasons & 1 << *excuse as u8 != 0);
        let reasons = given.map(Excuse::reason).collect::<Vec<_>>().join("; ");
        let verb = if self.excused == 1 { "is" } else { "are" };
        let message = format!("{seen}, but {} {verb} excused: {reasons}.", self.excused);
        Draft { level: Level::Note, message, evidence, advice: None }
    }
}

/// Whether a call of this kind ends a streak.
pub(super) fn is_check(kind: Kind) -> bool {
    matches!(kind, Kind::Search | Kind::Verify)
}

/// "1 edit", "4 edits".
pub(super) fn edits(count: u32) -> String {
    format!("{count} edit{}", if count == 1 { "" } else { "s" })
}
