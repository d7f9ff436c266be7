//! The reviewers as subagent definitions, and how to know them again.

use demur_core::{Config, Reviewer};
use serde_json::Value;

use crate::sha::sha256;

/// Starts the comment that marks a file as demur's, in both YAML and TOML. A checksum of the other lines follows.
const STAMP: &str = "# demur format 1: install and uninstall leave this file alone once you edit it. ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Author {
    Demur,
    /// Written by demur and changed since.
    Edited,
    Other,
}

impl Author {
    pub fn of(text: &str) -> Self {
        let Some(stated) = text.lines().find_map(|line| line.strip_prefix(STAMP)) else { return Self::Other };
        if stated == checksum(text) { Self::Demur } else { Self::Edited }
    }
}

/// How a client wants a subagent defined.
pub(crate) enum ReviewerForm {
    /// The front matter ends with these lines, which keep the reviewer from changing anything.
    Markdown(&'static str),
    /// A function of the reviewer and its instructions writes the file, in a format where `#` starts a comment.
    Written(fn(Reviewer, &str) -> String),
}

impl ReviewerForm {
    pub(super) fn definition(&self, reviewer: Reviewer, config: &Config) -> String {
        let instructions = reviewer.instructions(config).trim().replace("\r\n", "\n") + "\n";
        let (head, body) = match self {
            Self::Markdown(limit) => {
                // A JSON string is a YAML string.
                let (name, description) = (reviewer.name(), Value::from(reviewer.description()));
                ("---\n", format!("name: {name}\ndescription: {description}\n{limit}\n---\n\n{instructions}"))
            }
            Self::Written(write) => ("", write(reviewer, &instructions)),
        };
        format!("{head}{STAMP}{}\n{body}", checksum(&format!("{head}{body}")))
    }
}

/// Blind to line endings, which git may convert.
fn checksum(text: &str) -> String {
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with(STAMP)).collect();
    sha256(&lines.join("\n"))[..12].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_makes_a_definition_the_users() {
        for install in crate::Client::ALL.into_iter().filter_map(crate::Client::install) {
            let text = install.shape().reviewer.definition(Reviewer::PreMortem, &Config::default());
            assert_eq!(Author::of(&text), Author::Demur);
            assert_eq!(Author::of(&text.replace('\n', "\r\n")), Author::Demur);
            assert_eq!(Author::of(&format!("{text}Be brief.\n")), Author::Edited);
        }
        assert_eq!(Author::of("---\nname: pre-mortem\n---\nMine."), Author::Other);
    }
}
