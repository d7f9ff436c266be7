//! How a claim that the runs do not bear out is put to the person and to the agent.

use demur_language::claim::Claim;

use super::ledger::Gap;

/// The name of the run that would bear out the claim, and what the agent is told to run.
fn words(claim: Claim) -> [&'static str; 2] {
    match claim {
        Claim::Tests => ["test run", "the tests"],
        Claim::Build | Claim::Compiles => ["build", "the build"],
        Claim::Types => ["type check", "the type check"],
        Claim::Lint => ["lint run", "the linter"],
        Claim::Ci => ["CI run", "a check of CI's status"],
        Claim::ChecksPass => ["run", "the checks"],
        Claim::Tested | Claim::Verified => ["run of the tests or the code", "the tests or the code"],
        Claim::Works => ["run", "the tests or the code"],
        Claim::Done => ["run", "the tests"],
    }
}

/// A clause such as "that the tests pass, but the last test run ran no tests". `command` names the run, and `edited`
/// says that code was edited.
pub(super) fn statement(claim: Claim, gap: Gap, command: Option<&str>, edited: bool) -> String {
    let (said, [run, _]) = (claim.words(), words(claim));
    // A run with no known result may have followed one that failed.
    let which = if gap == Gap::Failed { "a" } else { "the last" };
    let last = match command.filter(|_| claim != Claim::Ci) {
        Some(command) => format!("{which} {run} (`{command}`)"),
        None => format!("{which} {run}"),
    };
    let shown = match gap {
        Gap::NoRun if edited => format!("the log shows no {run} since the last edit to code"),
        Gap::NoRun => format!("the log shows no {run}"),
        Gap::Stale if claim == Claim::Ci => "code was edited after the last look at CI".into(),
        Gap::Stale => format!("code was edited after {last}"),
        Gap::Failed => format!("{last} failed, and the log does not show it passing since"),
        Gap::Empty => format!("{last} ran no tests"),
        Gap::Unfinished => format!("the log does not show that {last} has finished"),
        Gap::Unconfirmed => format!("an earlier {run} failed, and the log does not show that {last} passed"),
    };
    format!("that {said}, but {shown}")
}

/// What the agent should do about the claims.
pub(super) fn remedy(claims: &[Claim], is_warning: bool) -> String {
    let mut runs: Vec<&str> = claims.iter().map(|claim| words(*claim)[1]).collect();
    runs.dedup();
    let runs = runs.join(" and ");
    if is_warning {
        format!("Run {runs} and report the result, or correct what you said.")
    } else {
        format!("If you checked it some other way, carry on. Otherwise run {runs}, or say that it is untested.")
    }
}
