//! The registry of clients, so that no JavaScript host names one.

use demur_formats::{Client, LogFolder};
use wasm_bindgen::prelude::*;

use crate::convert::{Thrown, borrowed, parsed, thrown};

/// Every client that demur knows, with the places of its logs.
#[wasm_bindgen(unchecked_return_type = "ClientSpec[]")]
pub fn clients() -> Thrown<JsValue> {
    parsed(&demur_formats::clients())
}

/// Whether a file of this name, in a folder that someone chose, is worth reading as a log.
#[wasm_bindgen(js_name = mayBeLog)]
pub fn may_be_log(name: &str) -> bool {
    let has = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let mut folders = Client::ALL.into_iter().flat_map(|client| client.spec().logs);
    has(&[".json", ".jsonl", ".jsonl.zst", ".ndjson"]) && !folders.any(|folder| has(folder.skipped_endings))
}

/// One of the folders in which a client keeps logs. `parts` are a path's parts below that folder.
#[wasm_bindgen]
pub struct LogPlace(Client, &'static LogFolder);

#[wasm_bindgen]
impl LogPlace {
    /// `path` is that of one of the client's `logs`.
    #[wasm_bindgen(constructor)]
    pub fn new(client: &str, path: &str) -> Thrown<Self> {
        let client = named(client)?;
        let folder = client.spec().logs.iter().find(|folder| folder.path == path);
        Ok(Self(client, folder.ok_or_else(|| thrown("`path` is none of that client's log folders"))?))
    }

    /// Whether a folder may hold logs of the project whose checkouts are `roots`.
    #[wasm_bindgen(js_name = mayHoldLogs)]
    pub fn may_hold_logs(&self, parts: Vec<String>, roots: Vec<String>) -> bool {
        self.0.may_hold_logs(self.1, &borrowed(&parts), &borrowed(&roots))
    }

    #[wasm_bindgen(js_name = mayBeLog)]
    pub fn may_be_log(&self, parts: Vec<String>) -> bool {
        self.0.may_be_log(self.1, &borrowed(&parts))
    }
}

pub fn named(client: &str) -> Thrown<Client> {
    Client::from_name(client).ok_or_else(|| thrown("`client` is not one that demur knows"))
}
