//! Reads written cases, whose format `tests/heldout/README.md` gives.

use std::path::PathBuf;

use anyhow::Result;
use demur_scenarios::Step;
use serde::Deserialize;
use serde_json::Value;

use crate::corpus::{Case, Log, in_repository, read_lines};

#[derive(Deserialize)]
struct Written {
    id: String,
    label: String,
    steps: Vec<Value>,
}

pub fn folder() -> PathBuf {
    in_repository("tests/heldout")
}

pub fn cases(name: &str) -> Result<Vec<Case>> {
    read_lines(&folder().join(format!("{name}.cases.jsonl")), |line| {
        let Written { id, label, steps } = serde_json::from_str(line)?;
        let log = Log { id, events: demur_scenarios::steps(&steps)?.iter().map(Step::event).collect::<Result<_>>()? };
        Ok(Case { turn: log.turns(), log, label })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::cases::{AGREEMENT, SUCCESS, is_told, is_warned, route};
    use crate::score::Score;

    /// Each row has the fewest hits and the most false alarms that pass. Tighten it when the score rises.
    #[test]
    fn no_score_on_the_written_cases_has_fallen() {
        let [agreement, success, routes] = ["agreement", "success", "route"].map(|name| cases(name).unwrap());
        let scores = [
            (Score::of_alarms(agreement.iter().map(|case| AGREEMENT.alarm(case, is_told))), 70, 23),
            (Score::of_alarms(agreement.iter().map(|case| AGREEMENT.alarm(case, is_warned))), 45, 7),
            (Score::of_alarms(success.iter().map(|case| SUCCESS.alarm(case, is_told))), 35, 0),
            (Score::of_alarms(success.iter().map(|case| SUCCESS.alarm(case, is_warned))), 22, 0),
            (Score::of(routes.iter().map(route)), 74, 1),
        ];
        for (row, (Score { hits, false_alarms, .. }, fewest, most)) in scores.into_iter().enumerate() {
            assert!(hits >= fewest && false_alarms <= most, "row {row}: {hits} hits and {false_alarms} false alarms");
        }
    }
}
