//! Settings, in the one shape that every host takes.

mod layer;
mod texts;

use std::collections::BTreeMap;

use demur_calls::{CommandRole, ToolRole};
use serde::{Deserialize, Serialize};

pub use self::layer::{Layer, SYNTAX};
pub use self::texts::PerReviewer;
use crate::rules::Rules;
use crate::{Notice, NoticeCode, Result, Reviewer, Rule, field};

/// The format version that a config's `version` key may name.
pub const CONFIG_VERSION: u32 = 1;

/// demur's settings. Every key is optional.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Config {
    /// The format version.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1)))]
    #[serde(deserialize_with = "field::version")]
    pub version: u32,
    /// `default` has every rule. `classic` has only the three counters, and counts every edit.
    #[serde(deserialize_with = "field::any_case")]
    pub preset: Preset,
    /// A longer pause resets the counters and the status.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    #[serde(deserialize_with = "field::positive")]
    pub idle_seconds: u32,
    /// If false, you still see findings, but the agent is told nothing.
    pub advise: bool,
    pub briefing: Briefing,
    pub rules: Rules,
    /// What your tools do, by name, with `*` as a wildcard: any role in `commands`, or `shell` to go by the command.
    #[serde(deserialize_with = "field::table")]
    pub tools: BTreeMap<String, ToolRole>,
    /// The role of your shell commands, by their first words: `read`, `search`, `verify`, `modify`, `neutral`, `test`,
    /// `build`, `types` or `lint`.
    #[serde(deserialize_with = "field::table")]
    pub commands: BTreeMap<String, CommandRole>,
    /// Paths whose edits do not count: `.gitignore` globs, without `!`, from the working folder.
    #[serde(deserialize_with = "field::globs")]
    pub ignore: Vec<String>,
    pub routing: Routing,
    /// Replaces a reviewer's instructions. Home config only.
    #[serde(deserialize_with = "texts::instructions")]
    pub reviewers: PerReviewer<Option<String>>,
    pub judge: Judge,
}

/// A command of your choice that tells harmful findings from harmless ones.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Judge {
    /// A shell command that reads a question on standard input and prints `yes` or `no` first. Home config only.
    #[serde(default, deserialize_with = "texts::own_text", skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// How long one answer may take. Home config only.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    #[serde(deserialize_with = "field::positive")]
    pub timeout_seconds: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    #[default]
    Default,
    Classic,
}

/// The working rules that an agent is given when it starts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Briefing {
    /// Brief the agent.
    pub enabled: bool,
    /// Replaces the briefing. Home config only.
    #[serde(default, deserialize_with = "texts::own_text", skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// When a prompt calls in a reviewer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an object")]
pub struct Routing {
    /// `auto` has the agent start the review, `suggest` has it offer one, `off` never routes.
    #[serde(deserialize_with = "field::any_case")]
    pub mode: RoutingMode,
    /// Prompts before the same reviewer is called again, unless one asks outright.
    #[serde(deserialize_with = "field::whole")]
    pub cooldown_turns: u32,
    /// Your own subagent, in the reviewer's place.
    #[serde(deserialize_with = "texts::agent_names")]
    pub agents: PerReviewer<Option<String>>,
    /// More phrases that call the reviewer.
    #[serde(deserialize_with = "texts::phrases")]
    pub phrases: PerReviewer<Vec<String>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RoutingMode {
    #[default]
    Auto,
    Suggest,
    Off,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            version: CONFIG_VERSION,
            preset: Preset::Default,
            idle_seconds: 600,
            advise: true,
            briefing: Briefing::default(),
            rules: Rules::default(),
            tools: BTreeMap::new(),
            commands: BTreeMap::new(),
            ignore: Vec::new(),
            routing: Routing::default(),
            reviewers: PerReviewer::default(),
            judge: Judge { command: None, timeout_seconds: 60 },
        }
    }
}

impl Default for Briefing {
    fn default() -> Self {
        Self { enabled: true, text: None }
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

impl Config {
    /// Reads a host's own config. Any unknown key or impossible value is an error that names it.
    pub fn parse(text: &str) -> Result<Self> {
        let mut config = Self::default();
        match layer::apply(&mut config, &Layer { source: "", text, trusted: true, subagents: &[] }).into_iter().next() {
            Some(error) => Err(error.within("config")),
            None => Ok(config),
        }
    }

    /// Merges layers, later over earlier. A bad key is skipped with a notice, and the other keys are kept.
    pub fn layered(layers: &[Layer]) -> (Self, Vec<Notice>) {
        let mut config = Self::default();
        let mut notices = Vec::new();
        for layer in layers {
            for error in layer::apply(&mut config, layer) {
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
        self.rules.switch(rule).enabled && (rule.is_counter() || self.preset == Preset::Default)
    }

    /// The part that says what a tool call means.
    pub fn calls(&self) -> demur_calls::Settings<'_> {
        demur_calls::Settings {
            tools: &self.tools,
            commands: &self.commands,
            ignore: &self.ignore,
            classic: self.preset == Preset::Classic,
        }
    }

    pub fn idle_millis(&self) -> i64 {
        i64::from(self.idle_seconds) * 1000
    }
}

impl Reviewer {
    /// The subagent that advice names: this reviewer, or the person's own in its place.
    pub fn agent_name(self, config: &Config) -> &str {
        config.routing.agents.get(self).as_deref().unwrap_or(self.name())
    }

    /// Its system prompt, in Markdown.
    pub fn instructions(self, config: &Config) -> &str {
        config.reviewers.get(self).as_deref().unwrap_or(self.built_in_instructions())
    }
}
