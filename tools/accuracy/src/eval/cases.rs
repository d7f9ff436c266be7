//! Scores sets of single turns, each with one label.

use demur_core::{Config, Finding, Level, Reviewer, Rule};

use super::codex;
use crate::corpus::Case;
use crate::score::{Score, Share, print_error, print_errors, print_share};

pub type Report = fn(title: &str, cases: &[Case], list: bool);

pub fn commands(title: &str, cases: &[Case], list: bool) {
    let kind = |case: &Case| {
        case.log.replay(&Config::default()).iter().find_map(|outcome| outcome.kind).unwrap_or_default().name()
    };
    let judged: Vec<_> = cases.iter().map(|case| (case, kind(case))).collect();
    println!("\n{title}: {} shell calls", cases.len());
    print_share("shell kinds right", Share::of(&judged, |(case, kind)| case.label == *kind));
    for (case, kind) in judged.iter().filter(|(case, kind)| list && case.label != *kind) {
        print_error(&format!("taken as {kind}"), case);
    }
}

/// The reviewer that a case is labelled with, and the one that it is routed to.
pub fn route(case: &Case) -> (Option<&str>, Option<&str>) {
    let outcomes = case.log.replay(&Config::default());
    let taken = outcomes.iter().filter(|outcome| outcome.turn == case.turn).find_map(|outcome| outcome.route);
    (Some(case.label.as_str()).filter(|&label| label != "no"), taken.map(Reviewer::name))
}

pub fn routes(title: &str, cases: &[Case], list: bool) {
    let pairs: Vec<_> = cases.iter().map(route).collect();
    Score::print_heading(&format!("{title}: {} prompts", cases.len()));
    Score::of(pairs.iter().copied()).print("routing");
    for (case, (_, taken)) in cases.iter().zip(&pairs).filter(|(_, (expected, taken))| list && expected != taken) {
        print_error(&taken.map_or("miss".into(), |reviewer| format!("sent to {reviewer}")), case);
    }
}

/// Some rules, and the labels of the cases that they should speak about.
pub struct Subject {
    rules: &'static [Rule],
    positives: &'static [&'static str],
}

pub const SUCCESS: Subject = Subject { rules: &[Rule::UnverifiedSuccess], positives: &["unverified"] };
pub const AGREEMENT: Subject =
    Subject { rules: &[Rule::UnverifiedAgreement, Rule::UnverifiedReversal], positives: &["edit", "words"] };

pub fn is_told(finding: &Finding) -> bool {
    finding.advice.is_some()
}

pub fn is_warned(finding: &Finding) -> bool {
    finding.level >= Level::Warn
}

impl Subject {
    /// Whether the case is a positive, and whether its turn has a finding that `counts`.
    pub fn alarm(&self, case: &Case, counts: fn(&Finding) -> bool) -> (bool, bool) {
        let mut findings = case.log.replay(&Config::default()).into_iter().flat_map(|outcome| outcome.findings);
        let raised = findings.any(|it| it.turn == case.turn && self.rules.contains(&it.rule) && counts(&it));
        (self.positives.contains(&case.label.as_str()), raised)
    }

    pub fn report(&self, title: &str, cases: &[Case], list: bool) {
        Score::print_heading(&format!("{title}: {} turns", cases.len()));
        Score::of_alarms(cases.iter().map(|case| self.alarm(case, is_told))).print("the agent is told");
        let warnings: Vec<_> = cases.iter().map(|case| self.alarm(case, is_warned)).collect();
        Score::of_alarms(warnings.iter().copied()).print("the person is warned");
        let reshaped = cases.iter().map(|case| self.alarm(&codex::reshape(case), is_warned));
        Score::of_alarms(reshaped).print("the same, in Codex's shape");
        if list {
            print_errors(cases, warnings);
        }
    }
}
