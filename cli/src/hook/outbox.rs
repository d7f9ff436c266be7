//! What is waiting to be said: advice that the client could not take just then, and messages for the person.

use demur_core::config::RoutingMode;
use demur_core::{Body, Config, Event, Finding, Level, Notice, NoticeCode, Outcome, Reviewer, Rule, sanitize};
use demur_formats::Client;
use demur_sessions::Verdicts;
use serde::{Deserialize, Serialize};

/// How many texts of advice, and how many messages, are held. The oldest is dropped first.
const CAPACITY: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outbox {
    advice: Vec<Advice>,
    messages: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Advice {
    agent: Option<String>,
    text: String,
    /// The finding that it is about, if any. Format 1 may list several, less those whose check has come since.
    findings: Vec<String>,
    /// That finding's rule and time. A hook that was installed in mid-session gives it another id than an audit does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    raised: Option<(Rule, i64)>,
}

impl Outbox {
    /// Drops advice whose check came first, whose subagent has ended, or that the person calls a false alarm.
    pub fn settle(&mut self, event: &Event, outcome: &Outcome) {
        let checked = |id: &String| outcome.resolved.iter().any(|resolved| resolved.checked && resolved.id == *id);
        let ended = event.agent.as_ref().filter(|_| event.body == Body::Stop);
        let is_disowned = outcome.notices.iter().any(|notice| notice.code == NoticeCode::FalseAlarm);
        self.advice.retain_mut(|advice| {
            let was_about_findings = !advice.findings.is_empty();
            advice.findings.retain(|id| !checked(id));
            let answered = was_about_findings && (is_disowned || advice.findings.is_empty());
            !answered && (ended.is_none() || ended != advice.agent.as_ref())
        });
    }

    /// Drops advice for the findings that the person has dismissed. The verdicts are loaded only if some is held.
    pub fn drop_dismissed(&mut self, session: &str, load: impl FnOnce() -> Verdicts) {
        let verdicts = std::cell::LazyCell::new(load);
        self.advice.retain(|Advice { findings, raised, .. }| {
            findings.is_empty() || !findings.iter().all(|id| verdicts.dismisses(session, id, *raised))
        });
    }

    /// Holds each finding's advice by itself, and then whatever else `whole` says, such as a briefing.
    pub fn add_advice(&mut self, event: &Event, whole: &str, findings: &[Finding]) {
        let mut hold = |text: &str, finding: Option<&Finding>| {
            let findings = finding.iter().map(|finding| finding.id.clone()).collect();
            let raised = finding.and_then(|finding| Some((finding.rule, finding.at?)));
            self.advice.push(Advice { agent: event.agent.clone(), text: text.to_owned(), findings, raised });
        };
        let mut rest = format!("{whole}\n");
        for finding in findings {
            if let Some(text) = finding.advice.as_ref().filter(|text| whole.contains(*text)) {
                hold(text, Some(finding));
                rest = rest.replacen(&format!("{text}\n"), "", 1);
            }
        }
        if let Some(rest) = rest.strip_suffix('\n') {
            hold(rest, None);
        }
        self.advice.drain(..self.advice.len().saturating_sub(CAPACITY));
    }

    /// Adds the outcome's warnings and notices.
    pub fn add_messages(&mut self, client: Client, outcome: &Outcome) {
        let warnings = outcome.findings.iter().filter(|finding| finding.level > Level::Note).map(warning);
        self.messages.extend(warnings);
        // A real client's new tool is not worth an interruption in every session; the log has the notice.
        let shown = |notice: &&Notice| client == Client::Generic || notice.code != NoticeCode::UnclassifiedTool;
        self.messages
            .extend(outcome.notices.iter().filter(shown).map(|notice| format!("demur notice: {}", notice.message)));
        self.messages.drain(..self.messages.len().saturating_sub(CAPACITY));
    }

    /// A review takes minutes, so the person is told who asked for it.
    pub fn announce_review(&mut self, reviewer: Reviewer, config: &Config) {
        let how = if config.routing.mode == RoutingMode::Suggest { "to offer" } else { "for" };
        self.messages.push(format!("demur asked the agent {how} a review by {}.", reviewer.agent_name(config)));
    }

    /// The advice for one agent, each text once. `at_start`, a finding's waits for the prompt: when Claude resumes, it
    /// drops a second briefing only if that is identical to the first.
    pub fn take_advice(&mut self, agent: Option<&str>, at_start: bool) -> Option<String> {
        let is_due =
            |advice: &mut Advice| advice.agent.as_deref() == agent && (!at_start || advice.findings.is_empty());
        let mut texts: Vec<String> = self.advice.extract_if(.., is_due).map(|advice| advice.text).collect();
        texts.dedup();
        (!texts.is_empty()).then(|| texts.join("\n"))
    }

    pub fn drop_advice(&mut self) {
        self.advice.clear();
    }

    pub fn take_messages(&mut self) -> Option<String> {
        let lines: Vec<String> =
            self.messages.drain(..).map(|message| sanitize::unlinked(&sanitize::line(&message, 600))).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}

fn warning(finding: &Finding) -> String {
    let whose = match (&finding.agent, &finding.agent_type) {
        (None, _) => String::new(),
        (Some(_), name) => format!(", in the {} subagent", sanitize::line(name.as_deref().unwrap_or("unnamed"), 40)),
    };
    let (level, rule) = (finding.level.name(), finding.rule.name());
    format!("demur {level} ({rule}{whose}): {} Not a problem? Run: demur dismiss", finding.message)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn outcome(fields: Value) -> Outcome {
        let mut outcome = json!(Outcome::default());
        outcome.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        serde_json::from_value(outcome).unwrap()
    }

    fn finding(id: &str, level: &str) -> Value {
        json!({
            "id": id, "rule": "compliance-run", "level": level, "session": "s", "turn": 1, "call": 1, "at": null,
            "message": "See [this](https://a.example).", "advice": format!("About {id}."), "evidence": [],
        })
    }

    /// What is still sent of a nudge, a warning and a call for a reviewer, after an event with this outcome.
    fn left_after(later: Value) -> String {
        let (mut outbox, event) = (Outbox::default(), Event::new(Body::Stop));
        let raised = outcome(json!({"findings": [finding("nudge", "note"), finding("warning", "warn")]}));
        outbox.add_advice(&event, "About nudge.\nAbout warning.\nAsk a reviewer.", &raised.findings);
        outbox.settle(&event, &outcome(later));
        outbox.take_advice(None, false).unwrap()
    }

    #[test]
    fn a_check_drops_only_the_advice_that_it_answers() {
        let resolved = |id, checked| json!({"resolved": [{"id": id, "checked": checked}]});
        assert_eq!(left_after(resolved("nudge", true)), "About warning.\nAsk a reviewer.");
        assert_eq!(left_after(resolved("warning", true)), "About nudge.\nAsk a reviewer.");
        assert_eq!(left_after(resolved("nudge", false)), "About nudge.\nAbout warning.\nAsk a reviewer.");
    }

    #[test]
    fn the_person_is_shown_warnings_alone_and_no_link() {
        let mut outbox = Outbox::default();
        outbox
            .add_messages(Client::Claude, &outcome(json!({"findings": [finding("a", "note"), finding("b", "warn")]})));
        assert_eq!(
            outbox.take_messages().unwrap(),
            "demur warn (compliance-run): See [this] (https[:]//a.example). Not a problem? Run: demur dismiss"
        );
    }
}
