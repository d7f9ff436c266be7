//! One rule's count of modifications, and what it has already said in this episode: since the count was last reset.

use serde::{Deserialize, Serialize};

use super::{Context, Draft, Thresholds};
use crate::compact::is_default;
use crate::facts::{Excuse, Fact, Modification, Trail};
use crate::{Evidence, Level};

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
    /// The agent was only nudged, so the person is warned if the turn ends with no check.
    #[serde(skip_serializing_if = "is_default")]
    pub deferred: bool,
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

impl Streak {
    fn draft(&self, level: Level, count: u32, trail: &Trail) -> Draft {
        let message = format!("{}.", (self.seen)(count));
        let advice = Some(format!("{message} {}", self.advice[usize::from(level == Level::Escalate)]));
        Draft { level, message, advice, evidence: trail.evidence(|edit| (self.counts)(edit) && edit.excuse.is_none()) }
    }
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

    /// Records `level`, and says whether it is the highest yet in this episode. Nothing is recorded for a rule that
    /// is off.
    pub fn reaches(&mut self, level: Level, enabled: bool) -> bool {
        let news = Some(level) > self.raised && enabled;
        if news {
            self.raised = Some(level);
        }
        news
    }

    /// Counts the streak's modifications until a search, a run or a pause.
    pub fn follow(&mut self, streak: &Streak, fact: Fact, thresholds: Thresholds, cx: &mut Context) {
        let Streak { counts, seen, .. } = *streak;
        match fact {
            Fact::Call { modification: Some(edit), trail, prepared, .. } if counts(edit) => {
                self.add(edit.excuse);
                if let Some(level) = thresholds.level(self.counted) {
                    if self.reaches(level, thresholds.enabled) {
                        cx.raise(self.warn_or_defer(streak.draft(level, self.counted, trail), prepared));
                    } else {
                        cx.quiet(self.counted, format_args!("{}, and it had already said so.", seen(self.counted)));
                    }
                } else if self.with_excused() >= thresholds.warn && self.reaches(Level::Note, thresholds.enabled) {
                    cx.raise(self.note(&seen(self.with_excused()), trail.evidence(counts)));
                } else {
                    let Self { counted, excused, .. } = *self;
                    let warn = thresholds.warn;
                    cx.quiet(
                        counted,
                        format_args!("Its count reached {counted}, with {excused} excused. It speaks at {warn}."),
                    );
                }
            }
            Fact::Call { called, .. } if called.is_check() => {
                *self = Self::default();
                cx.clear();
            }
            Fact::Stop { trail, .. } if std::mem::take(&mut self.deferred) => {
                cx.raise(streak.draft(Level::Warn, self.counted, trail));
            }
            Fact::Pause { .. } => *self = Self::default(),
            _ => {}
        }
    }

    /// An agent that has `prepared` nearly always checks before its turn ends, so it is nudged, and the warning waits.
    pub fn warn_or_defer(&mut self, warning: Draft, prepared: bool) -> Draft {
        self.deferred = prepared;
        if !prepared {
            return warning;
        }
        let advice =
            format!("{} If you mean to run the build or the tests before you finish, carry on.", warning.message);
        Draft::nudge(&warning.message, &advice, warning.evidence)
    }

    /// The note that says why a count that would have warned did not.
    pub fn note(&self, seen: &str, evidence: Vec<Evidence>) -> Draft {
        let given = Excuse::ALL.into_iter().filter(|excuse| self.reasons & 1 << *excuse as u8 != 0);
        let reasons = given.map(Excuse::reason).collect::<Vec<_>>().join("; ");
        let verb = if self.excused == 1 { "is" } else { "are" };
        let message = format!("{seen}, but {} {verb} excused: {reasons}.", self.excused);
        Draft::note(&message, evidence)
    }
}

/// "1 edit", "4 edits".
pub(super) fn edits(count: u32) -> String {
    format!("{count} edit{}", if count == 1 { "" } else { "s" })
}
