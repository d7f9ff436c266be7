//! The overview of all sessions.

use demur_history::{History, Medium};
use demur_sessions::{clearest, worst_first};
use wasm_bindgen::prelude::*;

use crate::convert::{Thrown, parsed};
use crate::sessions::Sessions;

#[wasm_bindgen]
impl Sessions {
    /// The score, its trend and the clearest findings, as HTML in which all text from logs is escaped.
    pub fn history(&self) -> String {
        History::new(&self.sessions.list(), Medium::Screen).markup().into_string()
    }

    /// The sessions that have a warning, the worst first, each with the warning that matters most.
    #[wasm_bindgen(unchecked_return_type = "[key: string, finding: string][]")]
    pub fn worst(&self) -> Thrown<JsValue> {
        let worst = worst_first(&self.sessions.list());
        let firsts = worst.iter().filter_map(|session| clearest(&[session]).into_iter().next());
        parsed(&firsts.map(|(session, first)| [&session.key, &first.finding.id]).collect::<Vec<_>>())
    }
}
