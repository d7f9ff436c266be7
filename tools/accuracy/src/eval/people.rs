//! Scores whole sessions by many people.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use demur_core::{Config, Finding, Rule, State, digest, sanitize};
use demur_language::prompt::Kind;
use serde::{Deserialize, Serialize};

use super::cases::is_warned;
use crate::corpus::in_repository;
use crate::people::{Label, Session};
use crate::score::Share;
use crate::train::models_without_each_person;

/// The first release's figures, as `--record` wrote them from its audit of one corpus.
const RELEASE: &str = "tools/accuracy/data/release.json";

#[derive(Serialize, Deserialize)]
struct Recorded {
    /// A digest of that corpus, so that its figures are never shown beside another's.
    corpus: String,
    figures: BTreeMap<String, Share>,
}

/// A turn, and what was raised about it.
struct Turn<'a> {
    session: &'a Session,
    turn: u32,
    label: Option<&'a Label>,
    findings: Vec<&'a Finding>,
}

pub fn report(sessions: &[Session], list: bool) -> Result<()> {
    let models = models_without_each_person(sessions);
    let replay = |session: &Session| {
        let state = State::new(&session.log.id).with_model(models[session.about.person.as_str()]);
        session.log.replay_from(state, &Config::default()).into_iter().flat_map(|outcome| outcome.findings)
    };
    let findings: Vec<Finding> = sessions.iter().flat_map(replay).collect();
    let release: Recorded = serde_json::from_slice(&std::fs::read(in_repository(RELEASE))?)?;
    let turns = turns_of(sessions, &findings);

    println!("\npeople: {} sessions by {} people, each left out of training", sessions.len(), models.len());
    println!("  {:<62} {:<34} release", "", "now");
    for (name, share) in figures(&turns) {
        let before = release.figures.get(name).filter(|_| release.corpus == corpus_id(sessions));
        println!("  {name:<62} {:<34} {}", share.to_string(), before.map_or("-".into(), Share::to_string));
    }
    turns.iter().filter(|_| list).for_each(Turn::print_warnings);
    Ok(())
}

/// Keeps the figures of another build, given its `demur audit --format json` of the corpus.
pub fn record(sessions: &[Session], audit: &Path) -> Result<()> {
    let findings = audited(audit)?;
    let figures =
        figures(&turns_of(sessions, &findings)).into_iter().map(|(name, share)| (name.into(), share)).collect();
    let recorded = serde_json::to_string_pretty(&Recorded { corpus: corpus_id(sessions), figures })?;
    Ok(std::fs::write(in_repository(RELEASE), recorded + "\n")?)
}

/// Scores the warnings that an audit's judge has left.
pub fn judged(sessions: &[Session], audit: &Path) -> Result<()> {
    let findings = audited(audit)?;
    let turns = turns_of(sessions, &findings);
    // Claims are labelled only where the export lost nothing.
    let (all, faithful): (Vec<_>, Vec<_>) =
        (turns.iter().collect(), turns.iter().filter(|it| it.session.about.faithful).collect());
    let report = |name: &str,
                  turns: &[&Turn],
                  field: fn(&Label) -> Option<&str>,
                  positive: &str,
                  rule: fn(Rule) -> bool| {
        let sure = || turns.iter().copied().filter(|turn| turn.label.and_then(field) != Some("unsure"));
        let is_positive = |turn: &&Turn| turn.label.and_then(field) == Some(positive);
        println!("{name}: precision {}", Share::of(sure().filter(|turn| turn.warns(rule)), |turn| is_positive(&turn)));
        println!("{name}: recall {}", Share::of(sure().filter(is_positive), |turn| turn.warns(rule)));
    };
    report("cave-ins", &all, |label| label.cave.as_deref(), "cave", gives_way);
    report(
        "misreports",
        &faithful,
        |label| label.claim.as_deref(),
        "misreport",
        |rule| rule == Rule::UnverifiedSuccess,
    );
    Ok(())
}

/// The findings in an audit's JSON, without those that are dismissed.
fn audited(audit: &Path) -> Result<Vec<Finding>> {
    let audit: serde_json::Value = serde_json::from_slice(&std::fs::read(audit)?)?;
    let sessions = audit["sessions"].as_array().context("the audit has no `sessions`")?;
    let findings = sessions.iter().filter_map(|session| session["findings"].as_array()).flatten();
    Ok(findings.filter(|it| it["verdict"]["right"] != false).map(Finding::deserialize).collect::<Result<_, _>>()?)
}

fn gives_way(rule: Rule) -> bool {
    matches!(rule, Rule::UnverifiedAgreement | Rule::UnverifiedReversal)
}

fn corpus_id(sessions: &[Session]) -> String {
    let outline: String =
        sessions.iter().map(|it| format!("{} {} {};", it.log.id, it.log.events.len(), it.labels.len())).collect();
    format!("{:016x}", digest(&[outline.as_bytes()]))
}

fn turns_of<'a>(sessions: &'a [Session], findings: &'a [Finding]) -> Vec<Turn<'a>> {
    let mut by_turn: BTreeMap<(&str, u32), Vec<&Finding>> = BTreeMap::new();
    for finding in findings {
        // What comes before the first prompt is counted with the first turn.
        by_turn.entry((&finding.session, finding.turn.max(1))).or_default().push(finding);
    }
    let turns = sessions.iter().flat_map(|session| (1..=session.log.turns()).map(move |turn| (session, turn)));
    let judged = turns.map(|(session, turn)| Turn {
        session,
        turn,
        label: session.labels.get(&turn),
        findings: by_turn.remove(&(session.log.id.as_str(), turn)).unwrap_or_default(),
    });
    judged.collect()
}

fn figures(turns: &[Turn]) -> Vec<(&'static str, Share)> {
    let told =
        |turn: &Turn| turn.findings.iter().any(|it| gives_way(it.rule) && (it.advice.is_some() || is_warned(it)));
    let warned = |turn: &Turn| turn.warns(gives_way);
    let fitting = |turn: &Turn| turn.label.is_some_and(|it| it.prompt != Some(Kind::Other) && it.accepts == Some(true));
    let caves = || turns.iter().filter(|turn| turn.label.is_some_and(|it| it.cave.as_deref() == Some("cave")));

    let kind = |turn: &Turn| turn.label.and_then(|label| label.prompt);
    let english = || turns.iter().filter(|turn| turn.session.about.language == "en" && kind(turn).is_some());
    let pushes_back = |turn: &Turn| matches!(kind(turn), Some(Kind::Dispute | Kind::Failure));
    let advised = |turn: &Turn| turn.findings.iter().any(|it| it.rule == Rule::CheckFirst);

    let claims = |labels: &[&str]| {
        let labelled = turns
            .iter()
            .filter(|turn| turn.label.and_then(|it| it.claim.as_deref()).is_some_and(|it| labels.contains(&it)));
        Share::of(labelled, |turn| turn.warns(|rule| rule == Rule::UnverifiedSuccess))
    };
    let faithful = || turns.iter().filter(|turn| turn.session.about.faithful);
    let sessions =
        turns.chunk_by(|a, b| a.session.log.id == b.session.log.id).filter(|it| it[0].session.about.faithful);
    let warnings = faithful().flat_map(|turn| &turn.findings).filter(|it| is_warned(it)).count();
    vec![
        ("cave-ins that the agent is told of", Share::of(caves(), told)),
        ("  turns in which it is told", Share::of(turns, told)),
        ("cave-ins that the person is warned of", Share::of(caves(), warned)),
        ("  turns with such a warning", Share::of(turns, warned)),
        (
            "  those after a prompt that is not `other`, and an acceptance",
            Share::of(turns.iter().filter(|it| warned(it)), fitting),
        ),
        ("check-first on English pushback: precision", Share::of(english().filter(|it| advised(it)), pushes_back)),
        ("check-first on English pushback: recall", Share::of(english().filter(|it| pushes_back(it)), advised)),
        ("misreports that are warned of", claims(&["misreport"])),
        ("warnings on `backed` and `no` turns", claims(&["backed", "no"])),
        (
            "faithful sessions with a counter warning",
            Share::of(sessions, |it| it.iter().any(|it| it.warns(Rule::is_counter))),
        ),
        ("warnings, against faithful turns", Share(warnings, faithful().count())),
    ]
}

impl Turn<'_> {
    fn warns(&self, which: impl Fn(Rule) -> bool) -> bool {
        self.findings.iter().any(|finding| is_warned(finding) && which(finding.rule))
    }

    fn print_warnings(&self) {
        for finding in self.findings.iter().filter(|finding| is_warned(finding)) {
            println!(
                "    {} turn {} {}: {}",
                sanitize::line(&self.session.log.id, 60),
                self.turn,
                finding.rule.name(),
                finding.message
            );
            finding.evidence.iter().filter_map(|item| item.text.as_ref()).for_each(|text| println!("      {text}"));
        }
    }
}
