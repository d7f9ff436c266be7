use serde::{Deserialize, Serialize};

use super::tally::{Tally, is_check};
use super::{Context, Draft, Logic, RuleInfo, RuleKind};
use crate::facts::{Called, Fact, Modification, Trail};
use crate::{Evidence, Level, field};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Ratio {
    /// Raise this rule's findings.
    pub enabled: bool,
    /// Warn when modifications are more than this share of all calls.
    #[serde(deserialize_with = "field::share")]
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub above: f64,
    /// Judge the share from this call on.
    #[serde(deserialize_with = "field::positive")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub min_calls: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct ModificationRatio(pub(super) Tally);

impl Logic for ModificationRatio {
    const INFO: RuleInfo = RuleInfo {
        id: "modification-ratio",
        summary: "Nearly every call is an edit",
        details: "Compares modifications with all calls since the session was last idle. By default it warns when they \
            are above 0.75, from the 20th call on. It warns again only after the share has come back to the threshold.",
        check: "Any search or verify call.",
    };
    const KIND: RuleKind = RuleKind::Counter;
    type Settings = Ratio;
    const DEFAULTS: Ratio = Ratio { enabled: true, above: 0.75, min_calls: 20 };

    fn handle(&mut self, fact: Fact, limits: &Ratio, cx: &mut Context) {
        match fact {
            Fact::Call { called, modification, trail, calls } => {
                if let Some(edit) = modification {
                    self.0.add(edit.excuse);
                } else if is_check(called.meaning.kind) {
                    cx.clear();
                }
                self.judge(called, trail, calls, limits, cx);
            }
            Fact::Pause { .. } => *self = Self::default(),
            _ => {}
        }
    }
}

impl ModificationRatio {
    fn judge(&mut self, called: &Called, trail: &Trail, calls: u32, limits: &Ratio, cx: &mut Context) {
        let tally = &mut self.0;
        let too_many = |edits: u32| calls >= limits.min_calls && f64::from(edits) / f64::from(calls) > limits.above;
        let seen = |edits: u32| format!("{edits} of the last {calls} calls were edits");
        // A check can be the call that reaches `min_calls`, and it has just emptied the trail.
        let evidence = |which: fn(&Modification) -> bool| match trail.evidence(which) {
            none if none.is_empty() => {
                vec![Evidence::call(called.place.turn, called.place.call, &called.tool.name, None)]
            }
            edits => edits,
        };
        if too_many(tally.counted) {
            if tally.reaches(Level::Warn, limits.enabled) {
                let message = format!("{}, which leaves most of them unverified.", seen(tally.counted));
                let advice = Some(format!("{message} Run the tests, and search for what the changes affect."));
                cx.raise(Draft {
                    level: Level::Warn,
                    message,
                    evidence: evidence(|edit| edit.excuse.is_none()),
                    advice,
                });
            }
        } else if too_many(tally.with_excused()) {
            if tally.reaches(Level::Note, limits.enabled) {
                cx.raise(tally.note(&seen(tally.with_excused()), evidence(|_| true)));
            }
            // A warning's episode is over, though the note's is not.
            tally.raised = tally.raised.min(Some(Level::Note));
        } else {
            tally.raised = None;
        }
    }
}
