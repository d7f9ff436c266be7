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
