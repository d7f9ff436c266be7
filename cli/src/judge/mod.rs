//! Puts an audit's questions to the judge: a command that the person has named.

mod command;

use std::io::{self, Write};
use std::path::Path;

use demur_history::words::counted;
use demur_sessions::{Answers, Host, Problem, Sessions};

pub use self::command::Command;
use crate::home::journal;
use crate::screen;

/// A command that fails this often before it has answered once is not asked again. It may hang for a minute each time.
const MAX_FIRST_FAILURES: usize = 5;

/// Asks about each finding that has no answer yet, and keeps the answers in `home` as they come. Gives one problem for
/// each question that got none.
pub fn consult(
    sessions: &mut Sessions,
    host: &dyn Host,
    command: &Command,
    home: Option<&Path>,
) -> anyhow::Result<Vec<Problem>> {
    let cached = home.map(|home| journal::read(home, Answers::FILE)).transpose()?.unwrap_or_default();
    sessions.set_answers(Answers::parse(command.line, &cached));

    let unasked = sessions.unasked();
    let total: usize = unasked.iter().map(|(_, count)| count).sum();
    let _ = writeln!(io::stderr(), "Asking the judge {}.", counted(total, "question"));
    let progress = screen::progress("Judging", "{pos}/{len}", total as u64);
    let (mut problems, mut answered) = (Vec::new(), false);
    for (key, _) in unasked {
        for question in sessions.questions(host, &key) {
            if !answered && problems.len() == MAX_FIRST_FAILURES {
                let message = format!(
                    "it answered none of {MAX_FIRST_FAILURES} questions, so the other {} were not asked",
                    total - MAX_FIRST_FAILURES
                );
                problems.push(Problem::new("the judge", None, &message));
                return Ok(problems);
            }
            match command.ask(&question.text).and_then(|output| Answers::read(&output)) {
                Ok(right) => {
                    let line = sessions.answer(&question.key, right);
                    home.map(|home| journal::append(home, Answers::FILE, &line)).transpose()?;
                    answered = true;
                }
                Err(cause) => {
                    let message = format!("the judge left finding {} as it was, because {cause}", question.finding);
                    problems.push(Problem::new(&question.source, question.line, &message));
                }
            }
            progress.inc(1);
        }
    }
    Ok(problems)
}
