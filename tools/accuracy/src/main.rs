//! `./x eval` and `./x train`.

mod eval;
mod train;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "./x")]
enum Task {
    /// Score the rules on a labelled corpus
    Eval(eval::Args),
    /// Retrain the text models from a labelled corpus
    Train(train::Args),
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Eval(args) => eval::run(args),
        Task::Train(args) => train::run(args),
    }
}
