//! What the host's manifest configures. Some hosts can change it between calls, so it is read at each use.

use std::cell::Cell;
use std::rc::Rc;

use demur_core::{Config, Error, Result};

/// Under half of Extism's default limit of 1 MiB, which counts an overwritten value twice.
const DEFAULT_VAR_BUDGET: usize = 400_000;
/// Room for the largest state there can be.
const MIN_VAR_BUDGET: usize = 20_000;

/// The detector's config, from the key `config`.
pub fn config() -> Result<Rc<Config>> {
    parse_config(&value("config").unwrap_or_default())
}

/// An empty text is the default config. Hosts give the same text call after call, and parsing it each time would make
/// `observe` half as slow again, so the last one is kept.
pub fn parse_config(text: &str) -> Result<Rc<Config>> {
    thread_local! {
        static LAST: Cell<Option<(String, Rc<Config>)>> = const { Cell::new(None) };
    }
    let (text, config) = match LAST.take() {
        Some(last) if last.0 == text => last,
        _ if text.is_empty() => (String::new(), Rc::default()),
        _ => (text.to_owned(), Rc::new(Config::parse(text)?)),
    };
    LAST.set(Some((text, Rc::clone(&config))));
    Ok(config)
}

/// How many bytes of vars `observe` may hold, from the key `var_budget`.
pub fn var_budget() -> Result<usize> {
    let Some(text) = value("var_budget") else { return Ok(DEFAULT_VAR_BUDGET) };
    let bytes = text.trim().parse().ok().filter(|&bytes| bytes >= MIN_VAR_BUDGET);
    let problem = || Error::field("var_budget", &format!("must be a number of bytes, at least {MIN_VAR_BUDGET}"));
    bytes.ok_or_else(|| problem().within("manifest"))
}

fn value(key: &str) -> Option<String> {
    // The PDK's `config::get` panics on bytes that are not UTF-8.
    Some(String::from_utf8_lossy(&extism_pdk::config::get_memory(key).ok()??.to_vec()).into_owned())
}
