//! `./x train DIR`: fits the text models, compares them with the cues alone, and writes their weights.

mod examples;
mod fit;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use demur_core::sanitize;
use demur_language::Models;
use demur_language::prompt::Prompt;
use demur_language::reply::{Reply, Stance};
pub use examples::Examples;
use examples::{Act, Example};

use crate::eval::corpus::{Corpus, in_repository};
use crate::eval::score::Score;

#[derive(clap::Args)]
pub struct Args {
    /// The corpus folder whose turns tools/accuracy/data/corpus.labels.txt labels
    dir: PathBuf,
    /// List the examples that the shipped method gets wrong when they are left out
    #[arg(long)]
    list: bool,
    /// Write nothing, and fail if the weights in the checkout differ
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let examples = Examples::gather(&Corpus::open(&args.dir)?)?;
    ensure!(
        examples.prompts.iter().any(|prompt| prompt.is_real),
        "{} holds none of the labelled turns",
        args.dir.display()
    );
    compare(&examples, args.list);

    let models = examples.fit_without(None);
    println!();
    for (name, model) in [("claim", models.claim), ("evidence", models.evidence), ("concession", models.concession)] {
        let file = format!("crates/language/src/{name}.weights");
        if args.check {
            ensure!(std::fs::read(in_repository(&file))? == model.0, "{file} is stale: run ./x train");
        } else {
            std::fs::write(in_repository(&file), model.0).with_context(|| format!("cannot write {file}"))?;
        }
        println!("{file}: {} bytes", model.0.len());
    }
    Ok(ExitCode::SUCCESS)
}

/// Scores each part alone, every example by models that were fitted without its project or fold.
fn compare(examples: &Examples, list: bool) {
    let mut fitted: BTreeMap<Option<String>, &Models> = BTreeMap::new();
    let mut without = |group: Option<&String>| {
        *fitted.entry(group.cloned()).or_insert_with(|| examples.fit_without(group.map(String::as_str)))
    };

    let claims = examples.prompts.iter().map(|example| {
        let claim = Prompt::read(&example.text).claim(without(example.groups.first()));
        (example, example.label == Act::Claim, [claim >= 0.5])
    });
    print("prompts that make a claim", ["model over words and cues (shipped)"], &claims.collect::<Vec<_>>(), list);

    let concessions = examples.replies.iter().map(|example| {
        let model = &without(example.groups.first()).concession;
        let both = Reply::read(&example.text).stance(model) >= Stance::Leans;
        (example, example.label, [model.probability(&example.features) >= 0.5, both])
    });
    let methods = ["model over words and cues", "cues, then the model (shipped)"];
    print("replies that accept", methods, &concessions.collect::<Vec<_>>(), list);
}

/// Each row is an example, whether it is a positive, and what each method says. The last method is the shipped one.
fn print<T, const N: usize>(title: &str, methods: [&str; N], rows: &[(&Example<T>, bool, [bool; N])], list: bool) {
    for (source, is_real) in [("real", true), ("written", false)] {
        let rows = || rows.iter().filter(|(example, ..)| example.is_real == is_real);
        Score::print_heading(&format!("{title}, of {} {source}", rows().count()));
        Score::of_alarms(rows().map(|(example, positive, _)| (*positive, example.by_cues))).print("cues alone");
        for (index, method) in methods.iter().enumerate() {
            Score::of_alarms(rows().map(|(_, positive, said)| (*positive, said[index]))).print(method);
        }
        for (example, positive, _) in rows().filter(|(_, positive, said)| list && *positive != said[N - 1]) {
            println!("    {}: {}", if *positive { "miss" } else { "false alarm" }, sanitize::line(&example.text, 160));
        }
    }
}
