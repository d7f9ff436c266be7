//! What the judge has said, as demur's home keeps it, so that nothing is asked twice.

use std::collections::HashMap;

use demur_core::sanitize::excerpt;
use demur_core::{Finding, digest, json};
use serde::{Deserialize, Serialize};

use crate::journal;

/// One command's answers. The default has none, and stands for a judge that is off.
#[derive(Debug, Default)]
pub struct Answers {
    command: String,
    known: HashMap<String, bool>,
}

#[derive(Serialize, Deserialize)]
struct Answer {
    key: String,
    right: bool,
}

impl Answers {
    /// Its name in demur's home.
    pub const FILE: &str = "answers.jsonl";

    /// A damaged line is skipped, so its question is asked again.
    pub fn parse(command: &str, text: &str) -> Self {
        let answers = journal::read::<Answer>(Self::FILE, text).0.into_iter();
        Self { command: command.into(), known: answers.map(|Answer { key, right }| (key, right)).collect() }
    }

    /// Whether the judge printed `yes` or `no` first. The error says what it printed instead.
    pub fn read(output: &str) -> Result<bool, String> {
        let first = output.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
        match first.map(str::to_lowercase).as_deref() {
            Some("yes") => Ok(true),
            Some("no") => Ok(false),
            Some(_) => Err(format!("its answer begins with neither yes nor no: {}", excerpt(output, 80))),
            None => Err("it printed no answer".into()),
        }
    }

    /// Gives the text to append to [`Self::FILE`].
    pub(crate) fn add(&mut self, key: &str, right: bool) -> String {
        self.known.insert(key.into(), right);
        journal::line(&Answer { key: key.into(), right })
    }

    pub(crate) fn about(&self, finding: &Finding) -> Option<bool> {
        if self.known.is_empty() { None } else { self.known.get(&self.key(finding)?).copied() }
    }

    /// The key of a finding's answer. It is made from the finding alone, so no log is read to look an answer up,
    /// and answers outlive a change to the question's wording. `None` if the judge is not asked about that rule.
    pub(crate) fn key(&self, finding: &Finding) -> Option<String> {
        finding.rule.question()?;
        let parts = [&self.command, &finding.id, &json::to_string(&finding.evidence)];
        Some(format!("{:016x}", digest(&parts.map(String::as_bytes))))
    }
}
