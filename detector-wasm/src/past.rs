//! The `Sessions` class's methods for a follower's history.

use demur_sessions::{Log, Session};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::clients::named;
use crate::convert::{Thrown, accepts, borrowed, field, parsed, text_option, thrown};
use crate::sessions::Sessions;

#[wasm_bindgen]
impl Sessions {
    /// Says which sessions are history: those whose last event came before this time.
    #[wasm_bindgen(js_name = setPast)]
    pub fn set_past(&mut self, before: f64) {
        self.sessions.set_past(before as i64);
    }

    /// Adds a log to be read when its batch comes, if it has events and its agent's folder is `wanted`. Says whether
    /// it was added. `roots` are the project's checkouts. `file.cwd` stands in for a folder that is missing or not wanted.
    #[wasm_bindgen(js_name = addPast)]
    pub fn add_past(
        &mut self,
        #[wasm_bindgen(
            unchecked_param_type = "{ path: string; client: string; cwd?: string; writtenAt: number; size: number }"
        )]
        file: &JsValue,
        roots: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "(cwd: string) => boolean")] wanted: &Function,
    ) -> Thrown<bool> {
        let text = |name| text_option(file, name).map(Option::unwrap_or_default);
        let number = |name| field(file, name).map(|value| value.as_f64().unwrap_or_default());
        let path = text("path")?;
        // No client writes to a log that it has packed.
        let mut log = if path.ends_with(".zst") {
            Log::finished(&self.host, &path)
        } else {
            Log::growing(&self.host, &path, number("writtenAt")? as i64)
        };
        let identity = log.identity(named(&text("client")?)?, &borrowed(&roots));
        let cwd = identity.cwd.filter(|cwd| accepts(wanted, cwd)).or(text_option(file, "cwd")?);
        let Some(cwd) = cwd.filter(|_| identity.has_events) else { return Ok(false) };
        (log.head.cwd, log.size) = (Some(cwd), number("size")? as u64);
        self.sessions.add_past(log);
        Ok(true)
    }

    /// Hands the next batch of history to `work`. False means that there is none.
    #[wasm_bindgen(js_name = beginBatch)]
    pub fn begin_batch(&mut self) -> bool {
        self.sessions.begin_batch(&self.host)
    }

    /// How many logs are still to be read from their start, or checked against a new config.
    pub fn unread(&self) -> usize {
        self.sessions.unread()
    }

    /// Each log's path, and when it was last written. A log that will not grow has no time, and one that has to be
    /// read again has time 0.
    #[wasm_bindgen(js_name = logTimes, unchecked_return_type = "[string, number | null][]")]
    pub fn log_times(&self) -> Thrown<JsValue> {
        parsed(&self.sessions.log_times())
    }

    /// The sessions that are not history.
    #[wasm_bindgen(unchecked_return_type = "Session[]")]
    pub fn recent(&self) -> Thrown<JsValue> {
        parsed(&self.sessions.recent())
    }

    /// The latest `limit` sessions that are history, and those whose keys are `opened`. Only the opened have findings.
    #[wasm_bindgen(unchecked_return_type = "{ sessions: Session[]; unlisted: number }")]
    pub fn past(&self, limit: usize, opened: Vec<String>) -> Thrown<JsValue> {
        #[derive(serde::Serialize)]
        struct Listing {
            sessions: Vec<Session>,
            unlisted: usize,
        }
        let past = self.sessions.past();
        let listed = |(place, session): (usize, &&Session)| {
            let outline = || Session { findings: Vec::new(), activity: Vec::new(), ..(*session).clone() };
            if opened.contains(&session.key) { Some((*session).clone()) } else { (place < limit).then(outline) }
        };
        let sessions: Vec<_> = past.iter().enumerate().filter_map(listed).collect();
        parsed(&Listing { unlisted: past.len() - sessions.len(), sessions })
    }

    /// It changes when `savePast` has something new to say.
    #[wasm_bindgen(js_name = pastStamp)]
    pub fn past_stamp(&self) -> String {
        self.sessions.past_stamp().to_string()
    }

    /// The sessions that `save` leaves out, for `openPast`.
    #[wasm_bindgen(js_name = savePast)]
    pub fn save_past(&self) -> String {
        self.sessions.save_past()
    }

    /// Throws if `saved` cannot be used.
    #[wasm_bindgen(js_name = openPast)]
    pub fn open_past(&mut self, saved: &str) -> Thrown<()> {
        self.sessions.open_past(saved).map_err(thrown)
    }

    /// Forgets the sessions whose logs are all gone, and were last written before `expired`.
    pub fn prune(&mut self, expired: f64) {
        self.sessions.prune(&self.host, expired as i64);
    }
}
