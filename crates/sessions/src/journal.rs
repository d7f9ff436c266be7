//! Files of one versioned record a line, which several programs append to and none rewrites.

use demur_core::Error;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Problem;

const VERSION: u32 = 1;

/// The text to append. It starts a line of its own, so that an earlier write that was cut short cannot spoil it.
pub(crate) fn line(record: &impl Serialize) -> String {
    let mut line = serde_json::json!(record);
    line["v"] = VERSION.into();
    format!("\n{line}\n")
}

/// A line that cannot be used is skipped, and reported as a problem of `file`.
pub(crate) fn read<T: DeserializeOwned>(file: &str, text: &str) -> (Vec<T>, Vec<Problem>) {
    #[derive(Deserialize)]
    struct Header {
        v: u32,
    }
    let damaged = |error| Error::from_json("", &error).to_string();
    let record = |line: &str| match serde_json::from_str::<Header>(line).map_err(damaged)?.v {
        VERSION => serde_json::from_str(line).map_err(damaged),
        other => Err(format!("its format is {other}, and this demur reads {VERSION}")),
    };
    let (mut records, mut problems) = (Vec::new(), Vec::new());
    for (number, line) in
        (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !line.trim().is_empty())
    {
        match record(line) {
            Ok(record) => records.push(record),
            Err(message) => problems.push(Problem::new(file, Some(number), &message)),
        }
    }
    (records, problems)
}
