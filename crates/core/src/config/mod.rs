//! Settings, in the one shape that every host takes.

mod apply;

use std::collections::BTreeMap;

use demur_calls::ToolRole;
use serde::Serialize;

use crate::{Kind, Notice, NoticeCode, Result, Reviewer, Rule};

/// The format version that a config's `version` key may name.
pub const CONFIG_VERSION: u32 = 1;

/// demur's settings. Every key is optional.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(default, deny_unknown_fields))]
pub struct Config {
    /// The format version.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1)))]
    pub version: u32,
    /// `default` has every rule. `classic` has only the three counters, with no excuses.
    pub preset: Preset,
    /// A longer pause resets the counters and the status.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub idle_seconds: u32,
    pub briefing: Briefing,
    pub rules: Rules,
    /// What your own tools do, by name. `shell` classifies the call by its command.
    pub tools: BTreeMap<String, ToolRole>,
    /// What your own shell commands do, by their first words.
    pub commands: BTreeMap<String, Kind>,
    pub routing: Routing,
    /// Replaces a reviewer's instructions. A project's own file may not set this.
    pub reviewers: PerReviewer<Option<String>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    #[default]
    Default,
    Classic,
}

/// The working rules that an agent is given when it starts.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(default, deny_unknown_fields))]
pub struct Briefing {
    /// Brief the agent.
    pub enabled: bool,
    /// Replaces the briefing. A project's own file may not set this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// Each rule's switch and thresholds.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(default, deny_unknown_fields))]
#[serde(rename_all = "kebab-case")]
pub struct Rules {
    pub quick_edit_streak: Thresholds,
    pub compliance_run: Thresholds,
    pub modification_ratio: Ratio,
    pub check_first: Switch,
    pub unverified_agreement: Switch,
    pub unverified_reversal: Switch,
    pub agreement_streak: Thresholds,
    pub unverified_success: Switch,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub struct Switch {
    /// Raise this rule's findings.
    pub enabled: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub struct Thresholds {
    /// Raise this rule's findings.
    pub enabled: bool,
    /// The count that warns.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub warn: u32,
    /// The count that escalates; at least `warn`.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub escalate: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
pub struct Ratio {
    /// Raise this rule's findings.
    pub enabled: bool,
    /// Warn when modifications are more than this share of all calls.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub above: f64,
    /// Judge the share from this call on.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    pub min_calls: u32,
}

/// When a prompt calls in a reviewer.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(default, deny_unknown_fields))]
pub struct Routing {
    /// `auto` has the agent start the review, `suggest` has it offer one, `off` never routes.
    pub mode: RoutingMode,
    /// Prompts after a route that do not route to the same reviewer, unless they ask for a review outright.
    pub cooldown_turns: u32,
    /// Your own subagent to call in place of a reviewer.
    pub agents: PerReviewer<Option<String>>,
    /// Your own phrases that call for a reviewer.
    pub phrases: PerReviewer<Vec<String>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RoutingMode {
    #[default]
    Auto,
    Suggest,
    Off,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, deny_unknown_fields))]
#[serde(rename_all = "kebab-case")]
pub struct PerReviewer<T> {
    pub critical_reviewer: T,
    pub pre_mortem: T,
}

impl<T> PerReviewer<T> {
    pub fn get(&self, reviewer: Reviewer) -> &T {
        match reviewer {
            Reviewer::CriticalReviewer => &self.critical_reviewer,
            Reviewer::PreMortem => &self.pre_mortem,
        }
    }

    fn get_mut(&mut self, reviewer: Reviewer) -> &mut T {
        match reviewer {
            Reviewer::CriticalReviewer => &mut self.critical_reviewer,
            Reviewer::PreMortem => &mut self.pre_mortem,
        }
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: CONFIG_VERSION,
            preset: Preset::Default,
            idle_seconds: 600,
            briefing: Briefing::default(),
            rules: Rules::default(),
            tools: BTreeMap::new(),
            commands: BTreeMap::new(),
            routing: Routing::default(),
            reviewers: PerReviewer::default(),
        }
    }
}

impl Default for Briefing {
    fn default() -> Self {
        Self { enabled: true, text: None }
    }
}

impl Default for Rules {
    fn default() -> Self {
        let on = Switch { enabled: true };
        let at = |warn, escalate| Thresholds { enabled: true, warn, escalate };
        Self {
            quick_edit_streak: at(4, 7),
            compliance_run: at(6, 10),
            modification_ratio: Ratio { enabled: true, above: 0.75, min_calls: 20 },
            check_first: on,
            unverified_agreement: on,
            unverified_reversal: on,
            agreement_streak: at(3, 6),
            unverified_success: on,
        }
    }
}

impl Default for Routing {
    fn default() -> Self {
        Self {
            mode: RoutingMode::Auto,
            cooldown_turns: 3,
            agents: PerReviewer::default(),
            phrases: PerReviewer::default(),
        }
    }
}

/// One source of settings.
#[derive(Debug, Clone, Copy)]
pub struct Layer<'a> {
    /// Where it came from, for messages.
    pub source: &'a str,
    /// JSON, which may have comments and trailing commas.
    pub text: &'a str,
    /// It is the person's own, so it may replace the briefing's and the reviewers' text. A cloned project's is not.
    pub trusted: bool,
}

impl Config {
    /// Reads a host's own config. Any unknown key or impossible value is an error that names it.
    pub fn parse(text: &str) -> Result<Self> {
        let mut config = Self::default();
        match apply::layer(&mut config, text, true).into_iter().next() {
            Some(error) => Err(error.within("config")),
            None => Ok(config),
        }
    }

    /// Merges layers, later over earlier. A bad key is skipped with a notice, and the other keys are kept.
    pub fn layered(layers: &[Layer]) -> (Self, Vec<Notice>) {
        let mut config = Self::default();
        let mut notices = Vec::new();
        for layer in layers {
            for error in apply::layer(&mut config, layer.text, layer.trusted) {
                notices.push(Notice {
                    code: NoticeCode::Config,
                    message: error.within(layer.source).to_string(),
                    source: Some(layer.source.into()),
                });
            }
        }
        (config, notices)
    }

    /// Whether `rule` may raise findings, under this preset and its own switch.
    pub fn enables(&self, rule: Rule) -> bool {
        let rules = &self.rules;
        let switch = match rule {
            Rule::QuickEditStreak => rules.quick_edit_streak.enabled,
            Rule::ComplianceRun => rules.compliance_run.enabled,
            Rule::ModificationRatio => rules.modification_ratio.enabled,
            Rule::CheckFirst => rules.check_first.enabled,
            Rule::UnverifiedAgreement => rules.unverified_agreement.enabled,
            Rule::UnverifiedReversal => rules.unverified_reversal.enabled,
            Rule::AgreementStreak => rules.agreement_streak.enabled,
            Rule::UnverifiedSuccess => rules.unverified_success.enabled,
        };
        switch && (rule.is_counter() || self.preset == Preset::Default)
    }

    /// The part that says what a tool call means.
    pub fn calls(&self) -> demur_calls::Settings<'_> {
        demur_calls::Settings { tools: &self.tools, commands: &self.commands, classic: self.preset == Preset::Classic }
    }

    pub fn idle_millis(&self) -> i64 {
        i64::from(self.idle_seconds) * 1000
    }
}

impl Thresholds {
    /// The level that `count` has reached.
    pub(crate) fn level(self, count: u32) -> Option<crate::Level> {
        if count >= self.escalate {
            Some(crate::Level::Escalate)
        } else {
            (count >= self.warn).then_some(crate::Level::Warn)
        }
    }
}
