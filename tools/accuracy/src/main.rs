//! `./x eval` and `./x train`.

mod corpus;
mod eval;
mod people;
mod score;
mod train;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "./x")]
enum Task {
    /// Score the rules on a labelled corpus
    Eval(eval::Args),
    /// Retrain the model of prompts from a labelled corpus
    Train(train::Args),
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Eval(args) => eval::run(args),
        Task::Train(args) => train::run(args),
    }
}
