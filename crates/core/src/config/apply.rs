//! Lays JSON over a config key by key, so that one bad key costs only itself.

use serde_json::Value;

use super::{
    CONFIG_VERSION, Config, PerReviewer, Preset, Ratio, Routing, RoutingMode, Rules, Switch, Thresholds, ToolRole,
};
use crate::json::{self, mismatch};
use crate::{Error, Kind, Result, Reviewer, Rule};

/// Enough to mend a file by, and few enough to show.
const MAX_ERRORS: usize = 20;

/// Applies what is valid in `text`, and returns what is not.
pub(super) fn layer(config: &mut Config, text: &str, trusted: bool) -> Vec<Error> {
    let text = json::strip_comments(text.trim_start_matches('\u{feff}'));
    if text.trim().is_empty() {
        return Vec::new();
    }
    let value: Value = match json::parse(&text) {
        Ok(value) if Value::is_object(&value) => value,
        Ok(other) => return vec![Error::new(format!("must be an object, not {}", json::sort_of(&other)))],
        Err(error) => return vec![error],
    };
    let mut walk = Walk { trusted, errors: Vec::new() };
    if let Err(error) = walk.root(config, &Key { path: String::new(), name: "", value: &value }) {
        walk.errors.push(error);
    }
    walk.errors
}

struct Walk {
    trusted: bool,
    errors: Vec<Error>,
}

impl Walk {
    fn root(&mut self, config: &mut Config, key: &Key) -> Result<()> {
        self.each(key, &mut |walk, key| match key.name {
            "$schema" => Ok(()),
            "version" if key.value.as_f64() == Some(CONFIG_VERSION.into()) => Ok(()),
            "version" => Err(key.expected("1, the format that this version of demur reads")),
            "preset" => key.choose(&mut config.preset, &[("default", Preset::Default), ("classic", Preset::Classic)]),
            "idle_seconds" => key.count(&mut config.idle_seconds, 1),
            "briefing" => walk.each(key, &mut |walk, key| match key.name {
                "enabled" => key.flag(&mut config.briefing.enabled),
                "text" => walk.own_text(&mut config.briefing.text, key),
                _ => Err(key.unknown(&["enabled", "text"])),
            }),
            "rules" => walk.each(key, &mut |walk, key| walk.rule(&mut config.rules, key)),
            "tools" => walk.each(key, &mut |_, key| {
                let mut role = ToolRole::Neutral;
                key.named()?.choose(&mut role, &TOOL_ROLES)?;
                let earlier = config.tools.keys().find(|name| name.eq_ignore_ascii_case(key.name));
                config.tools.insert(earlier.map_or(key.name, String::as_str).into(), role);
                Ok(())
            }),
            "commands" => walk.each(key, &mut |_, key| {
                let mut kind = Kind::Neutral;
                key.named()?.choose(&mut kind, &Kind::ALL.map(|kind| (kind.name(), kind)))?;
                config.commands.insert(key.name.into(), kind);
                Ok(())
            }),
            "routing" => walk.routing(&mut config.routing, key),
            "reviewers" => walk.each(key, &mut |walk, key| walk.own_text(key.reviewer(&mut config.reviewers)?, key)),
            _ => Err(key.unknown(&[
                "version",
                "preset",
                "idle_seconds",
                "briefing",
                "rules",
                "tools",
                "commands",
                "routing",
                "reviewers",
            ])),
        })
    }

    fn rule(&mut self, rules: &mut Rules, key: &Key) -> Result<()> {
        match Rule::named(key.name).ok_or_else(|| key.unknown(&Rule::ALL.map(Rule::name)))? {
            Rule::QuickEditStreak => self.thresholds(&mut rules.quick_edit_streak, key),
            Rule::ComplianceRun => self.thresholds(&mut rules.compliance_run, key),
            Rule::ModificationRatio => self.ratio(&mut rules.modification_ratio, key),
            Rule::CheckFirst => self.switch(&mut rules.check_first, key),
            Rule::UnverifiedAgreement => self.switch(&mut rules.unverified_agreement, key),
            Rule::UnverifiedReversal => self.switch(&mut rules.unverified_reversal, key),
            Rule::AgreementStreak => self.thresholds(&mut rules.agreement_streak, key),
            Rule::UnverifiedSuccess => self.switch(&mut rules.unverified_success, key),
        }
    }

    fn switch(&mut self, switch: &mut Switch, key: &Key) -> Result<()> {
        self.each(key, &mut |_, key| match key.name {
            "enabled" => key.flag(&mut switch.enabled),
            _ => Err(key.unknown(&["enabled"])),
        })
    }

    fn thresholds(&mut self, rule: &mut Thresholds, key: &Key) -> Result<()> {
        let before = *rule;
        self.each(key, &mut |_, key| match key.name {
            "enabled" => key.flag(&mut rule.enabled),
            "warn" => key.count(&mut rule.warn, 1),
            "escalate" => key.count(&mut rule.escalate, 1),
            _ => Err(key.unknown(&["enabled", "warn", "escalate"])),
        })?;
        if rule.escalate >= rule.warn {
            return Ok(());
        }
        // Someone who raises only `warn` wants less noise, so `escalate` keeps its distance.
        if key.value.get("escalate").is_none() {
            rule.escalate = rule.warn.saturating_add(before.escalate - before.warn);
            return Ok(());
        }
        let problem = format!("must be at least `warn`, which is {}, not {}", rule.warn, rule.escalate);
        *rule = Thresholds { enabled: rule.enabled, ..before };
        Err(Error::field(&format!("{}.escalate", key.path), &problem))
    }

    fn ratio(&mut self, ratio: &mut Ratio, key: &Key) -> Result<()> {
        self.each(key, &mut |_, key| match key.name {
            "enabled" => key.flag(&mut ratio.enabled),
            "above" => {
                let share = key.value.as_f64().filter(|share| (0.0..=1.0).contains(share));
                ratio.above = share.ok_or_else(|| key.expected("a number from 0 to 1"))?;
                Ok(())
            }
            "min_calls" => key.count(&mut ratio.min_calls, 1),
            _ => Err(key.unknown(&["enabled", "above", "min_calls"])),
        })
    }

    fn routing(&mut self, routing: &mut Routing, key: &Key) -> Result<()> {
        self.each(key, &mut |walk, key| match key.name {
            "mode" => key.choose(&mut routing.mode, &ROUTING_MODES),
            "cooldown_turns" => key.count(&mut routing.cooldown_turns, 0),
            "agents" => walk.each(key, &mut |_, key| key.agent_name(key.reviewer(&mut routing.agents)?)),
            "phrases" => walk.each(key, &mut |_, key| key.phrases(key.reviewer(&mut routing.phrases)?)),
            _ => Err(key.unknown(&["mode", "cooldown_turns", "agents", "phrases"])),
        })
    }

    /// Text that reaches the agent as demur's own, which a cloned project must not be able to write.
    fn own_text(&self, slot: &mut Option<String>, key: &Key) -> Result<()> {
        *slot = match key.value {
            Value::Null if !self.trusted => return Ok(()),
            _ if !self.trusted => {
                return Err(Error::field(&key.path, "may only be set in config.json in demur's home"));
            }
            Value::Null => None,
            Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
            _ => return Err(key.expected("some text")),
        };
        Ok(())
    }

    /// Visits each member of the object at `key`, keeping the errors of single members.
    fn each(&mut self, key: &Key, visit: &mut dyn FnMut(&mut Self, &Key) -> Result<()>) -> Result<()> {
        for (name, value) in key.value.as_object().ok_or_else(|| key.expected("an object"))? {
            let path = if key.path.is_empty() { name.clone() } else { format!("{}.{name}", key.path) };
            if let Err(error) = visit(self, &Key { path, name, value })
                && self.errors.len() < MAX_ERRORS
            {
                self.errors.push(error);
            }
        }
        Ok(())
    }
}

const TOOL_ROLES: [(&str, ToolRole); 6] = [
    ("read", ToolRole::Read),
    ("search", ToolRole::Search),
    ("verify", ToolRole::Verify),
    ("modify", ToolRole::Modify),
    ("neutral", ToolRole::Neutral),
    ("shell", ToolRole::Shell),
];
const ROUTING_MODES: [(&str, RoutingMode); 3] =
    [("auto", RoutingMode::Auto), ("suggest", RoutingMode::Suggest), ("off", RoutingMode::Off)];

/// One key of the JSON, with its dotted path for errors.
struct Key<'a> {
    path: String,
    name: &'a str,
    value: &'a Value,
}

impl Key<'_> {
    fn expected(&self, what: &str) -> Error {
        mismatch(&self.path, what, self.value)
    }

    fn unknown(&self, known: &[&str]) -> Error {
        Error::field(&self.path, &format!("is not a setting; the keys here are {}", known.join(", ")))
    }

    fn named(&self) -> Result<&Self> {
        if self.name.trim().is_empty() { Err(Error::field(&self.path, "needs a name")) } else { Ok(self) }
    }

    fn flag(&self, slot: &mut bool) -> Result<()> {
        *slot = self.value.as_bool().ok_or_else(|| self.expected("true or false"))?;
        Ok(())
    }

    fn count(&self, slot: &mut u32, least: u32) -> Result<()> {
        let whole = self.value.as_f64().filter(|&number| f64::from(number as u32) == number);
        let count = whole.map(|number| number as u32).filter(|&count| count >= least);
        *slot = count.ok_or_else(|| self.expected(&format!("a whole number from {least} to {}", u32::MAX)))?;
        Ok(())
    }

    fn choose<T: Copy>(&self, slot: &mut T, choices: &[(&str, T)]) -> Result<()> {
        let given = self.value.as_str().unwrap_or_default().trim();
        let Some((_, choice)) = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(given)) else {
            let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
            return Err(self.expected(&format!("one of {}", names.join(", "))));
        };
        *slot = *choice;
        Ok(())
    }

    fn reviewer<'t, T>(&self, table: &'t mut PerReviewer<T>) -> Result<&'t mut T> {
        let reviewer = Reviewer::ALL.into_iter().find(|reviewer| reviewer.name() == self.name);
        Ok(table.get_mut(reviewer.ok_or_else(|| self.unknown(&Reviewer::ALL.map(Reviewer::name)))?))
    }

    /// The name goes into advice, so it must not be able to carry a sentence.
    fn agent_name(&self, slot: &mut Option<String>) -> Result<()> {
        let is_name = |name: &str| {
            (1..=64).contains(&name.len()) && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.:".contains(&b))
        };
        *slot = match self.value {
            Value::Null => None,
            Value::String(name) if is_name(name) => Some(name.clone()),
            _ => return Err(self.expected("a subagent's name, of up to 64 letters, digits and - _ . :")),
        };
        Ok(())
    }

    fn phrases(&self, slot: &mut Vec<String>) -> Result<()> {
        let phrase = |item: &Value| item.as_str().filter(|text| !text.trim().is_empty()).map(String::from);
        let phrases = self.value.as_array().and_then(|items| items.iter().map(phrase).collect());
        *slot = phrases.ok_or_else(|| self.expected("an array of phrases, none of them empty"))?;
        Ok(())
    }
}
