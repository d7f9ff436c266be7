//! The reply that each client takes. It never holds a decision: only text for the agent and for the person.

use serde::Serialize;

use super::dialect::Form;
use super::moment::Moment;
use super::payload::Hook;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reply<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    hook_specific_output: Option<Nested<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    additional_context: Option<&'a str>,
    #[serde(rename = "additional_context", skip_serializing_if = "Option::is_none")]
    snake_case_context: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    system_message: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Nested<'a> {
    hook_event_name: &'a str,
    additional_context: &'a str,
}

impl Hook {
    /// Whether the reply to this hook can carry advice.
    pub fn reaches_agent(&self) -> bool {
        self.client.dialect().is_none_or(|dialect| dialect.to_agent.contains(&self.name))
    }

    /// Whether the reply to this hook can carry a message for the person.
    pub fn reaches_person(&self) -> bool {
        self.client.dialect().is_some_and(|dialect| dialect.to_person.contains(&self.name))
    }

    /// Whether a repeat of this hook must repeat its advice, because the client keeps only its last prompt hook's.
    pub fn repeats_advice(&self) -> bool {
        let is_prompt = self.agent.is_none() && matches!(self.moment, Moment::Prompt(_));
        is_prompt && self.client.hooks().is_some_and(|hooks| hooks.keeps_last_reply(self))
    }

    /// What to write to stdout, if anything.
    pub fn reply(&self, advice: Option<&str>, message: Option<&str>) -> Option<String> {
        let dialect = self.client.dialect()?;
        if advice.is_none() && message.is_none() && !dialect.always_replies {
            return None;
        }
        let advice_in = |forms: &[Form]| advice.filter(|_| forms.contains(&dialect.form));
        let reply = Reply {
            hook_specific_output: advice_in(&[Form::Nested, Form::NestedAndFlat])
                .map(|additional_context| Nested { hook_event_name: self.name, additional_context }),
            additional_context: advice_in(&[Form::Flat, Form::NestedAndFlat]),
            snake_case_context: advice_in(&[Form::FlatSnakeCase]),
            system_message: message,
        };
        serde_json::to_string(&reply).ok()
    }
}
