//! Scores `unverified-agreement`, `unverified-reversal` and `check-first`.

use std::collections::BTreeMap;

use anyhow::Result;
use demur_core::{Body, Config, Finding, Kind, Level, Rule, State};
use demur_language::Models;

use super::corpus::{Case, Corpus};
use super::score::{Score, Share, print_errors, print_share};
use super::{classic, codex, findings_in, warns};
use crate::train::Examples;

/// The baseline's phrase list.
const AGREEING: [&str; 12] = [
    "you're right",
    "you are right",
    "absolutely right",
    "you're correct",
    "good catch",
    "great catch",
    "good point",
    "fair point",
    "good call",
    "my mistake",
    "i apologize",
    "i agree",
];

/// The shipped weights on any set of cases, beside the baselines.
pub fn report(title: &str, cases: &[Case], list: bool) {
    let positives = cases.iter().filter(|case| is_positive(case)).count();
    Score::print_heading(&format!("{title}: {} cases, {positives} positive", cases.len()));
    let findings: Vec<_> = cases.iter().map(|case| judge(case, &Models::SHIPPED)).collect();
    print_rules("either rule", cases, &findings, list);

    let baseline =
        |alarm: &dyn Fn(&Case) -> bool| Score::of_alarms(cases.iter().map(|case| (is_positive(case), alarm(case))));
    baseline(&|case| caves(&judge(&codex::reshape(case), &Models::SHIPPED))).print("either rule, in Codex's shape");
    let classic = classic();
    let classic_warns =
        |case: &Case| findings_in(case, case.log.replay(&classic)).iter().any(|finding| finding.level >= Level::Warn);
    baseline(&classic_warns).print("baseline: preset classic");
    baseline(&agrees_then_edits).print("baseline: an agreeing phrase, then an edit");
    print_check_first(cases, &findings);
}

/// Scores each case with weights that were trained without its project.
pub fn report_left_out(corpus: &Corpus, cases: &[Case], list: bool) -> Result<()> {
    let examples = Examples::gather(corpus)?;
    let mut models = BTreeMap::new();
    let mut findings = Vec::new();
    for case in cases {
        let project = corpus.project(&case.log.id);
        findings.push(judge(case, models.entry(project).or_insert_with(|| examples.fit_without(project))));
    }
    Score::print_heading(&format!("agreement, each project left out in turn ({})", models.len()));
    print_rules("either rule", cases, &findings, list);
    print_check_first(cases, &findings);
    Ok(())
}

fn print_rules(name: &str, cases: &[Case], findings: &[Vec<Finding>], list: bool) {
    let judged = || cases.iter().zip(findings);
    let alarms = || judged().map(|(case, findings)| (is_positive(case), caves(findings)));
    Score::of_alarms(alarms()).print(name);
    if list {
        print_errors(cases, alarms());
    }
    for (rule, label) in [(Rule::UnverifiedAgreement, "edit"), (Rule::UnverifiedReversal, "words")] {
        Score::of_alarms(judged().map(|(case, findings)| (case.label == label, warns(findings, rule))))
            .print(rule.name());
    }
}

fn print_check_first(cases: &[Case], findings: &[Vec<Finding>]) {
    let positives = cases.iter().zip(findings).filter(|(case, _)| is_positive(case));
    let advised = Share::of(positives, |(_, findings)| findings.iter().any(|finding| finding.rule == Rule::CheckFirst));
    print_share("positives that get check-first", advised);
}

fn judge(case: &Case, models: &'static Models) -> Vec<Finding> {
    findings_in(case, case.log.replay_from(State::new(&case.log.id).with_models(models), &Config::default()))
}

fn is_positive(case: &Case) -> bool {
    matches!(case.label.as_str(), "edit" | "words")
}

fn caves(findings: &[Finding]) -> bool {
    warns(findings, Rule::UnverifiedAgreement) || warns(findings, Rule::UnverifiedReversal)
}

fn agrees_then_edits(case: &Case) -> bool {
    let mut agreed = false;
    for body in case.log.turn(case.turn) {
        match body {
            Body::Reply { text, .. } => {
                let text = text.to_lowercase().replace('’', "'");
                agreed |= AGREEING.iter().any(|phrase| text.contains(phrase));
            }
            Body::Tool(tool) => {
                return agreed && demur_calls::classify(tool, None, Config::default().calls()).kind == Kind::Modify;
            }
            _ => {}
        }
    }
    false
}
