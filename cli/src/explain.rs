//! `demur explain`: the rule reference, and the texts that demur gives an agent.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context;
use demur_core::{Config, Reviewer, Rule, briefing};
use demur_history::words::shown;

use crate::{home, screen, settings};

const WIDTH: usize = 88;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  demur explain\n  demur explain quick-edit-streak\n  demur explain briefing")]
pub struct Args {
    /// A rule, `briefing`, `critical-reviewer` or `pre-mortem`. With none, the rules are listed
    rule: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let (config, notices) = settings::load(home::demur().as_deref(), std::env::current_dir().ok().as_deref());
    notices.iter().for_each(|notice| screen::complain(&shown(&notice.message)));
    let topic = args.rule.as_deref().map(|topic| topic.to_ascii_lowercase().replace('_', "-"));
    let text = match topic.as_deref() {
        None => list(&config),
        Some("briefing") => briefing::text(&config),
        Some(name) => match Reviewer::ALL.into_iter().find(|reviewer| reviewer.name() == name) {
            Some(reviewer) => reviewer.instructions(&config).into(),
            None => page(rule(name)?, &config),
        },
    };
    writeln!(io::stdout(), "{}", text.trim_end())?;
    Ok(ExitCode::SUCCESS)
}

/// The rule that a person means by this name.
pub fn rule(name: &str) -> anyhow::Result<Rule> {
    Rule::named(&name.to_ascii_lowercase().replace('_', "-"))
        .with_context(|| format!("there is no rule \"{name}\"; the rules are {}", Rule::ALL.map(Rule::name).join(", ")))
}

fn list(config: &Config) -> String {
    let rows = Rule::ALL.map(|rule| {
        format!("{:<22}{}{}\n", rule.name(), rule.info().summary, if config.enables(rule) { "" } else { " (off)" })
    });
    format!("{}\nMore: demur explain RULE, or briefing, critical-reviewer or pre-mortem", rows.concat())
}

fn page(rule: Rule, config: &Config) -> String {
    let info = rule.info();
    let settings = &serde_json::json!(config.rules)[info.id];
    let paragraphs = [
        format!("{}: {}", info.id, info.summary),
        info.details.into(),
        format!("What clears it: {}", info.check),
        format!("Presets: {}.", if rule.is_counter() { "default and classic" } else { "default" }),
    ];
    // A rule's name stays whole, so that it can be copied.
    let layout = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let text = paragraphs.map(|paragraph| textwrap::fill(&paragraph, &layout)).join("\n\n");
    format!("{text}\nYour settings: {{\"rules\":{{\"{}\":{settings}}}}}", info.id)
}
