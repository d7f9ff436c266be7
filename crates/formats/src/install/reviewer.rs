//! The reviewers as subagent definitions.

use demur_core::{Config, Reviewer};
use serde_json::Value;

use super::stamp::stamped;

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
        stamped(head, "#", &body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::install::Author;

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
