//! Reads written cases, whose format `tests/heldout/README.md` gives.

use std::path::Path;

use anyhow::Result;
use demur_scenarios::Step;
use serde::Deserialize;
use serde_json::Value;

use super::corpus::{Case, Log, read_lines};

#[derive(Deserialize)]
struct Written {
    id: String,
    label: String,
    steps: Vec<Value>,
}

pub fn cases(path: &Path) -> Result<Vec<Case>> {
    read_lines(path, |line| {
        let Written { id, label, steps } = serde_json::from_str(line)?;
        let log = Log { id, events: demur_scenarios::steps(&steps)?.iter().map(Step::event).collect::<Result<_>>()? };
        Ok(Case { turn: log.turns(), log, label })
    })
}
