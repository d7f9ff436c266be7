//! Sessions as demur's own event logs, for a host that cannot keep the files themselves.

use std::collections::BTreeMap;

use demur_core::{Body, json, redact};
use serde::Serialize;
use serde_json::Value;

use crate::replay::{Judged, Replay, config_for};
use crate::{Host, Sessions};

/// One session's events, masked and without file contents. Added as a log, it gives the same session.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct ExportedLog {
    pub path: String,
    pub text: String,
    /// How many of its first events are another session's history.
    pub copied: usize,
}

impl Sessions {
    /// `None` as soon as the texts would pass `max_bytes`.
    pub fn export(&self, host: &dyn Host, max_bytes: usize) -> Option<Vec<ExportedLog>> {
        let (mut exported, mut bytes) = (Vec::new(), 0);
        for group in &self.groups {
            let (mut replay, config) = (Replay::default(), config_for(&group.logs, host));
            let mut logs: BTreeMap<String, ExportedLog> = BTreeMap::new();
            let mut has_more = true;
            while has_more {
                has_more = replay.advance(&group.logs, self.context(host), 1, &mut |judged: Judged| {
                    if !judged.outcome.repeat {
                        let log = logs.entry(judged.session.id.clone()).or_default();
                        let line = line(&judged, &config);
                        bytes += line.len();
                        log.text += &line;
                        log.copied +=
                            usize::from(!judged.counted && !matches!(judged.entry.event.body, Body::Verdict { .. }));
                    }
                });
                if bytes > max_bytes {
                    return None;
                }
            }
            let mut previous = None;
            for (number, session) in (1..).zip(group.sessions()) {
                let is_first = previous.replace(&session.source).is_none_or(|source| *source != session.source);
                let path = if is_first { session.source.clone() } else { format!("{} ({number:04})", session.source) };
                exported.extend(logs.remove(&session.id).map(|log| ExportedLog { path, ..log }));
            }
        }
        Some(exported)
    }
}

fn line(&Judged { entry, .. }: &Judged, config: &demur_core::Config) -> String {
    let mut line = serde_json::json!(redact::event_under(entry.event.clone(), config));
    if let Some(outcome) = &entry.outcome {
        // Of what the hook concluded, a timeline uses only the advice.
        let advice = serde_json::from_str::<Value>(outcome.get()).map(|mut it| it["advice"].take()).unwrap_or_default();
        line["outcome"] = serde_json::json!({ "advice": advice });
        (line["advised"], line["delivered"]) = (entry.advised.into(), entry.delivered.clone().into());
    }
    json::to_string(&line) + "\n"
}
