use serde::{Deserialize, Serialize};

use super::tally::{Tally, edits};
use super::{Context, Draft, Logic, RuleInfo, RuleKind};
use crate::facts::{Called, Fact, Modification, Trail};
use crate::{Evidence, Level, field};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Ratio {
    /// Run the rule.
    pub enabled: bool,
    /// Its highest level. `note` keeps it to nudges.
    #[serde(deserialize_with = "field::any_case")]
    pub max_level: Level,
    /// Warn when edits exceed this share of calls.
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
        details: "By default it warns when edits exceed 0.75 of the calls since the session was last idle, from the \
            20th call on. It warns again only after the share has fallen back. After a check in this turn, or under \
            an approved plan, it nudges, and warns only if the turn ends unchecked.",
        check: "Any search or run.",
    };
    const KIND: RuleKind = RuleKind::Counter;
    const IDLE: &str = "The agent made no edit that the counters count.";
    type Settings = Ratio;
    const DEFAULTS: Ratio = Ratio { enabled: true, max_level: Level::Escalate, above: 0.75, min_calls: 20 };

    fn handle(&mut self, fact: Fact, limits: &Ratio, cx: &mut Context) {
        match fact {
            Fact::Call { called, modification, trail, calls, prepared } => {
                if let Some(edit) = modification {
                    self.0.add(edit.excuse);
                    cx.quiet(0, format_args!(
                        "It counted {} by call {calls}. It speaks once, when their share passes {} in {} calls or more.",
                        edits(self.0.counted), limits.above, limits.min_calls
                    ));
                } else if called.is_check() {
                    cx.clear();
                }
                self.judge(called, trail, calls, prepared, limits, cx);
                self.0.deferred &= !called.is_check();
            }
            Fact::Stop { trail, calls } if std::mem::take(&mut self.0.deferred) => {
                let evidence = trail.evidence(|edit| edit.excuse.is_none());
                if limits.is_passed(self.0.counted, calls) && !evidence.is_empty() {
                    cx.raise(warning(self.0.counted, calls, evidence));
                }
            }
            Fact::Pause { .. } => *self = Self::default(),
            _ => {}
        }
    }
}

impl ModificationRatio {
    fn judge(&mut self, called: &Called, trail: &Trail, calls: u32, prepared: bool, limits: &Ratio, cx: &mut Context) {
        let tally = &mut self.0;
        // A check can be the call that reaches `min_calls`, and it has just emptied the trail.
        let evidence = |which: fn(&Modification) -> bool| match trail.evidence(which) {
            none if none.is_empty() => {
                vec![Evidence::call(called.place.turn, called.place.call, &called.tool.name, None)]
            }
            edits => edits,
        };
        if limits.is_passed(tally.counted, calls) {
            if tally.reaches(Level::Warn, limits.enabled) {
                let warning = warning(tally.counted, calls, evidence(|edit| edit.excuse.is_none()));
                cx.raise(tally.warn_or_defer(warning, prepared));
            }
        } else if limits.is_passed(tally.with_excused(), calls) {
            if tally.reaches(Level::Note, limits.enabled) {
                cx.raise(tally.note(&seen(tally.with_excused(), calls), evidence(|_| true)));
            }
            // The warning may be raised again, but the note may not.
            tally.raised = tally.raised.min(Some(Level::Note));
        } else {
            tally.raised = None;
        }
    }
}

impl Ratio {
    fn is_passed(&self, edits: u32, calls: u32) -> bool {
        calls >= self.min_calls && f64::from(edits) / f64::from(calls) > self.above
    }
}

fn seen(edits: u32, calls: u32) -> String {
    format!("{edits} of the last {calls} calls were edits")
}

fn warning(edits: u32, calls: u32, evidence: Vec<Evidence>) -> Draft {
    let message = format!("{}, which leaves most of them unverified.", seen(edits, calls));
    let advice = Some(format!("{message} Run the tests, and search for what the changes affect."));
    Draft { level: Level::Warn, message, evidence, advice }
}
