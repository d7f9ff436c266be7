//! `./x train DIR`: fits the model of prompts, and writes its weights.

mod examples;
mod fit;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use demur_language::Model;

use crate::corpus::in_repository;
use crate::people::{self, Session};

const WEIGHTS: &str = "crates/language/src/prompt.weights";
const FOLDS: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// A corpus of whole sessions with labelled prompts
    dir: PathBuf,
    /// Write nothing, and fail if the weights in the checkout differ
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let sessions = people::read(&args.dir)?;
    let examples = examples::gather(&sessions);
    ensure!(examples.iter().any(|example| example.person.is_some()), "{} holds no labelled prompt", args.dir.display());
    let Model(weights) = fit::fit(&Vec::from_iter(&examples), examples::stamp());
    if args.check {
        ensure!(std::fs::read(in_repository(WEIGHTS))? == weights, "{WEIGHTS} is stale: run ./x train");
    } else {
        std::fs::write(in_repository(WEIGHTS), weights).with_context(|| format!("cannot write {WEIGHTS}"))?;
    }
    println!("{WEIGHTS}: {} bytes", weights.len());
    Ok(ExitCode::SUCCESS)
}

/// For each person, a model that was trained on none of their prompts. People are dealt into folds, the most talkative
/// first, and each fold is left out in turn.
pub fn models_without_each_person(sessions: &[Session]) -> BTreeMap<&str, Model> {
    let mut turns: BTreeMap<&str, usize> = BTreeMap::new();
    for session in sessions {
        *turns.entry(&session.about.person).or_default() += session.labels.len();
    }
    let mut people = Vec::from_iter(turns.keys().copied());
    people.sort_by_key(|person| std::cmp::Reverse(turns[person]));

    let (examples, mut models) = (examples::gather(sessions), BTreeMap::new());
    for first in 0..FOLDS.min(people.len()) {
        let fold: Vec<&str> = people.iter().copied().skip(first).step_by(FOLDS).collect();
        let others = examples.iter().filter(|example| example.person.is_none_or(|person| !fold.contains(&person)));
        let model = fit::fit(&others.collect::<Vec<_>>(), [0; 8]);
        models.extend(fold.into_iter().map(|person| (person, model)));
    }
    models
}
