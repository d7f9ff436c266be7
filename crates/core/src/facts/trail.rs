//! An agent's modifications since its last search or run, kept as evidence.

use serde::{Deserialize, Serialize};

use super::excuse::Excuse;
use crate::Evidence;
use crate::compact::is_default;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Modification {
    pub turn: u32,
    pub call: u32,
    pub tool: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub path: Option<String>,
    /// The previous call was a read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quick: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub excuse: Option<Excuse>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Trail(Vec<Modification>);

impl Trail {
    /// Adds an edit. When there is no room, the oldest of those that the fewest rules count is dropped.
    pub fn push(&mut self, edit: Modification) {
        let worth = |edit: &Modification| (edit.excuse.is_none(), edit.quick);
        if self.0.len() >= Evidence::MAX_ITEMS
            && let Some(least) = (0..self.0.len()).min_by_key(|&i| worth(&self.0[i]))
        {
            self.0.remove(least);
        }
        self.0.push(edit);
    }

    pub fn evidence(&self, which: impl Fn(&Modification) -> bool) -> Vec<Evidence> {
        let item = |edit: &Modification| {
            let call = Evidence::call(edit.turn, edit.call, &edit.tool, edit.path.as_deref());
            match edit.excuse {
                Some(excuse) => call.with_text(&format!("excused: {}", excuse.reason())),
                None => call,
            }
        };
        self.0.iter().filter(|edit| which(edit)).map(item).collect()
    }

    pub fn last(&self) -> Option<&Modification> {
        self.0.last()
    }
}
