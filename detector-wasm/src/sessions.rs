//! The `Sessions` class.

use std::io;
use std::sync::Arc;

use demur_core::Config;
use demur_sessions::{Host, Log, Totals};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::clients::named;
use crate::convert::{Thrown, accepts, borrowed, config_from, field, io_error, parsed, text_option, thrown};

const DEFAULT_STEPS: usize = 5000;

/// Puts logs together as sessions. Add logs, call `work` until it returns false, and draw `list` or a `timeline`.
#[wasm_bindgen]
pub struct Sessions {
    pub(crate) sessions: demur_sessions::Sessions,
    pub(crate) host: Callbacks,
}

pub(crate) struct Callbacks {
    read: Function,
    config: Arc<Config>,
    config_for: Option<Function>,
}

impl Host for Callbacks {
    fn read(&self, path: &str, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        let given = self.read.call3(&JsValue::NULL, &path.into(), &(offset as f64).into(), &buffer.len().into());
        let bytes: Uint8Array =
            given.map_err(io_error)?.dyn_into().map_err(|_| io::Error::other("`read` must return a Uint8Array"))?;
        let length = buffer.len().min(bytes.length() as usize);
        bytes.subarray(0, length as u32).copy_to(&mut buffer[..length]);
        Ok(length)
    }

    fn config(&self, cwd: Option<&str>) -> Arc<Config> {
        let Some(config_for) = &self.config_for else { return self.config.clone() };
        // Nothing can be thrown from here, and watching under the defaults is better than not watching.
        let given = config_for.call1(&JsValue::NULL, &cwd.into());
        Arc::new(given.and_then(|config| config_from(&config)).unwrap_or_default())
    }
}

#[wasm_bindgen]
impl Sessions {
    /// Throws if `saved` cannot be used.
    #[wasm_bindgen(constructor)]
    pub fn new(#[wasm_bindgen(unchecked_param_type = "SessionsOptions")] options: &JsValue) -> Thrown<Self> {
        let read = field(options, "read")?.dyn_into().map_err(|_| thrown("`read` must be a function"))?;
        let (config, config_for) = match field(options, "config")?.dyn_into() {
            Ok(function) => (Config::default(), Some(function)),
            Err(config) => (config_from(&config)?, None),
        };
        let saved = text_option(options, "saved")?.map(|saved| demur_sessions::Sessions::open(&saved));
        let sessions = saved.transpose().map_err(thrown)?.unwrap_or_default();
        Ok(Self { sessions, host: Callbacks { read, config: config.into(), config_for } })
    }

    /// Adds a log that will not grow. `copied` is for a log that `export` gave.
    pub fn add(
        &mut self,
        path: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "{ copied?: number }")] options: &JsValue,
    ) -> Thrown<()> {
        let mut log = Log::finished(&self.host, path);
        let copied = field(options, "copied")?.as_f64();
        (log.named, log.exported, log.copied) = (true, copied.is_some(), copied.unwrap_or_default() as usize);
        self.sessions.add(log);
        Ok(())
    }

    /// Reads one slice, and says whether more is to do.
    pub fn work(&mut self) -> bool {
        self.sessions.work(&self.host)
    }

    /// Has every log judged again under this config, by the next calls of `work`.
    pub fn configure(&mut self, #[wasm_bindgen(unchecked_param_type = "Config")] config: &JsValue) -> Thrown<()> {
        (self.host.config, self.host.config_for) = (config_from(config)?.into(), None);
        self.sessions.rejudge(&self.host);
        Ok(())
    }

    /// Every session, ordered by its source and then by its first line.
    #[wasm_bindgen(unchecked_return_type = "Session[]")]
    pub fn list(&self) -> Thrown<JsValue> {
        parsed(&self.sessions.list())
    }

    /// With `since`, in epoch milliseconds, only what happened from then on.
    #[wasm_bindgen(unchecked_return_type = "Totals")]
    pub fn totals(&self, since: Option<f64>) -> Thrown<JsValue> {
        parsed(&Totals::of(&self.sessions.list(), since.map(|since| since as i64)))
    }

    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn problems(&self) -> Thrown<JsValue> {
        parsed(&self.sessions.problems())
    }

    /// Reads the session's logs again. It has the last `limit` steps, and those around earlier warnings.
    #[wasm_bindgen(unchecked_return_type = "Timeline | undefined")]
    pub fn timeline(
        &mut self,
        key: &str,
        #[wasm_bindgen(unchecked_optional_param_type = "{ limit?: number }")] options: &JsValue,
    ) -> Thrown<JsValue> {
        let limit = field(options, "limit")?.as_f64().map_or(DEFAULT_STEPS, |limit| limit as usize);
        self.sessions.timeline(&self.host, key, limit).as_ref().map_or(Ok(JsValue::UNDEFINED), parsed)
    }

    /// Reads the session's logs again, for how one turn was read. Throws if there is no such turn.
    #[wasm_bindgen(unchecked_return_type = "Explanation")]
    pub fn explain(&self, key: &str, turn: u32) -> Thrown<JsValue> {
        parsed(&self.sessions.explain(&self.host, key, turn).map_err(thrown)?)
    }

    /// One demur event log for each session, masked and without file contents. Null if they would pass `maxBytes`.
    #[wasm_bindgen(unchecked_return_type = "ExportedLog[] | null")]
    pub fn export(&self, #[wasm_bindgen(js_name = maxBytes)] max_bytes: f64) -> Thrown<JsValue> {
        parsed(&self.sessions.export(&self.host, max_bytes as usize))
    }
}

/// For a host that follows logs as they grow. Times are epoch milliseconds.
#[wasm_bindgen]
impl Sessions {
    /// Gives the host's time, by which sessions go idle.
    #[wasm_bindgen(js_name = setTime)]
    pub fn set_time(&mut self, now: f64) {
        self.sessions.set_time(now as i64);
    }

    /// Keeps every session as old as it was, after the host's clock has been moved.
    #[wasm_bindgen(js_name = shiftTime)]
    pub fn shift_time(&mut self, milliseconds: f64) {
        self.sessions.shift_time(milliseconds as i64);
    }

    /// Reads the first lines of a log found in one of `client`'s folders, for the project whose checkouts are `roots`.
    #[wasm_bindgen(unchecked_return_type = "LogIdentity")]
    pub fn identify(&self, path: &str, client: &str, roots: Vec<String>) -> Thrown<JsValue> {
        parsed(&Log::growing(&self.host, path, 0).identity(named(client)?, &borrowed(&roots)))
    }

    /// Adds a log that may grow, whose agent works in `cwd`.
    pub fn follow(&mut self, path: &str, cwd: String, #[wasm_bindgen(js_name = writtenAt)] written_at: f64) {
        let mut log = Log::growing(&self.host, path, written_at as i64);
        log.head.cwd = Some(cwd);
        self.sessions.add(log);
    }

    /// Says that a log has changed. False means that it is not being followed.
    pub fn written(&mut self, path: &str, at: f64) -> bool {
        self.sessions.written(&self.host, path, at as i64)
    }

    /// Asks for each session's config anew. Those whose config has changed are judged again by the next calls of `work`.
    pub fn rejudge(&mut self) {
        self.sessions.rejudge(&self.host);
    }

    /// Says that a client's hooks have been removed. Its sessions are watched only, until a hook writes again.
    pub fn disconnect(&mut self, client: &str) {
        self.sessions.disconnect(client);
    }

    /// When to call `work` again though no log is written.
    #[wasm_bindgen(js_name = nextDue)]
    pub fn next_due(&self) -> Option<f64> {
        self.sessions.next_due().map(|at| at as f64)
    }

    /// Lets go of the steps of the last timeline.
    #[wasm_bindgen(js_name = closeTimeline)]
    pub fn close_timeline(&mut self) {
        self.sessions.close_timeline();
    }

    /// Forgets the sessions that began in a folder that is not `wanted`.
    pub fn retain(&mut self, #[wasm_bindgen(unchecked_param_type = "(cwd: string) => boolean")] wanted: &Function) {
        self.sessions.retain(|log| log.head.cwd.as_deref().is_some_and(|cwd| accepts(wanted, cwd)));
    }

    /// Versioned JSON for the `saved` option. It holds no file contents, and keys in it are masked.
    /// It leaves out the sessions that are history.
    pub fn save(&self) -> String {
        self.sessions.save()
    }
}
