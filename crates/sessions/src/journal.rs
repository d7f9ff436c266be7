//! Files of one versioned record a line, which several programs append to and none rewrites.

use demur_core::json;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Problem;

const VERSION: u32 = 1;

/// The text to append. It starts a line of its own, so a write that was cut short before it costs nothing more.
pub(crate) fn line(record: &impl Serialize) -> String {
    let mut line = serde_json::json!(record);
    line["v"] = VERSION.into();
    format!("\n{line}\n")
}

/// A line that cannot be used is a problem of `file`, and costs only itself.
pub(crate) fn read<T: DeserializeOwned>(file: &str, text: &str) -> (Vec<T>, Vec<Problem>) {
    #[derive(Deserialize)]
    struct Header {
        v: u32,
    }
    let record = |line: &str| match json::parse::<Header>(line).map_err(|error| error.to_string())?.v {
        VERSION => json::parse(line).map_err(|error| error.to_string()),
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
