//! The counters that a timeline plots against their thresholds.

use demur_core::rules::Thresholds;
use demur_core::{Config, Kind, Status, json};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Counter {
    pub label: &'static str,
    pub meaning: String,
    pub warn: u32,
    pub escalate: Option<u32>,
    /// Empty, or `%`.
    pub unit: &'static str,
    #[serde(skip)]
    reads: Reading,
}

#[derive(Clone, Copy, Debug)]
enum Reading {
    QuickEdits,
    UncheckedEdits,
    Share { from_call: u32 },
}

/// A rule's settings are its own, so they are read in the form that the config documents.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Limits {
    quick_edit_streak: Thresholds,
    compliance_run: Thresholds,
    modification_ratio: Ratio,
}

#[derive(Deserialize)]
struct Ratio {
    enabled: bool,
    above: f64,
    min_calls: u32,
}

impl Counter {
    /// Those that are switched on.
    pub(crate) fn all(config: &Config) -> Vec<Self> {
        let Ok(Limits { quick_edit_streak: streak, compliance_run: run, modification_ratio: ratio }) =
            serde_json::from_str(&json::to_string(&config.rules))
        else {
            return Vec::new();
        };
        let counters = [
            streak.enabled.then(|| Self {
                label: "Quick edits",
                meaning: "Edits made straight after a read, since the last search or run".into(),
                warn: streak.warn,
                escalate: Some(streak.escalate),
                unit: "",
                reads: Reading::QuickEdits,
            }),
            run.enabled.then(|| Self {
                label: "Unchecked edits",
                meaning: "Edits since the last search or run".into(),
                warn: run.warn,
                escalate: Some(run.escalate),
                unit: "",
                reads: Reading::UncheckedEdits,
            }),
            ratio.enabled.then(|| Self {
                label: "Share of edits",
                meaning: format!("Edits among all calls, from call {} on", ratio.min_calls),
                warn: (ratio.above * 100.0).round() as u32,
                escalate: None,
                unit: "%",
                reads: Reading::Share { from_call: ratio.min_calls },
            }),
        ];
        counters.into_iter().flatten().collect()
    }

    /// `None` while its rule is not judged.
    pub(crate) fn read(&self, status: &Status) -> Option<u32> {
        match self.reads {
            Reading::QuickEdits => Some(status.quick_edit_streak),
            Reading::UncheckedEdits => Some(status.compliance_run),
            Reading::Share { from_call } => (status.calls >= from_call.max(1))
                .then(|| (100.0 * f64::from(status.modifications) / f64::from(status.calls)).round() as u32),
        }
    }
}

/// How a call moved its agent's counters, in a few words.
pub(crate) fn effect(counters: &[Counter], kind: Kind, before: &Status, after: &Status) -> String {
    let moved = |counter: &Counter| {
        let name = match counter.reads {
            Reading::QuickEdits => "quick",
            Reading::UncheckedEdits => "unchecked",
            Reading::Share { .. } => return None,
        };
        Some((name, counter.read(before)?, counter.read(after)?))
    };
    let moves: Vec<_> = counters.iter().filter_map(moved).collect();
    let risen: Vec<_> =
        moves.iter().filter(|(_, was, now)| now > was).map(|(name, _, now)| format!("{name} {now}")).collect();
    match kind {
        Kind::Modify if risen.is_empty() && !moves.is_empty() => "not counted".into(),
        Kind::Modify => risen.join(" · "),
        _ if moves.iter().any(|&(_, was, now)| was > 0 && now == 0) => "counters reset".into(),
        _ => String::new(),
    }
}
