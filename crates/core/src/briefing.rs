//! The working rules that an agent is given when it starts.

use crate::Config;

const BUILT_IN: &str = include_str!("../texts/briefing.md");

/// The briefing, in tags by which the rules know it as demur's words if a client echoes it.
pub fn text(config: &Config) -> String {
    let body = config.briefing.text.as_deref().unwrap_or(BUILT_IN).trim();
    let pre_mortem = crate::Reviewer::PreMortem.agent_name(config);
    format!("<demur>\n{}\n</demur>", body.replace("{pre-mortem}", pre_mortem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn is_at_most_350_words() {
        assert!(text(&Config::default()).split_whitespace().count() <= 350);
    }

    #[test]
    fn names_the_persons_own_reviewer() {
        let config = Config::parse(r#"{"routing":{"agents":{"pre-mortem":"risk-desk"}}}"#).unwrap();
        assert!(text(&config).contains("`risk-desk`"));
    }
}
