//! Codex skips, without a word, each hook whose hash the person has not approved.

use heck::ToSnakeCase;
use serde_json::{Value, json};
use toml_edit::{DocumentMut, Item};

use super::{Problem, Trust};
use crate::clients::{Agent, Places, Site};
use crate::install::file::{TextFile, sha256};
use crate::install::hooks_file::{self, Entry};
use crate::paths::real_path;

pub fn trust(site: &Site, places: &Places, settings: &Value, problems: &mut Vec<Problem>) -> Trust {
    let path = places.user_folder(Agent::Codex).join("config.toml");
    let Ok(config) = TextFile::text_or_empty(&path).parse::<DocumentMut>() else {
        let message = format!("{} is not valid TOML, so Codex's trust cannot be read.", places.show(&path));
        problems.push(Problem::error(message, "Mend the file, then trust demur's hooks with /hooks in Codex."));
        return Trust::Unknown;
    };
    let at = |keys: &[&str]| keys.iter().try_fold(config.as_item(), |item, key| item.get(key));
    if at(&["features", "hooks"]).and_then(Item::as_bool) == Some(false) {
        let message = format!("\"features.hooks\" in {} turns demur's hooks off.", places.show(&path));
        problems.push(Problem::action(message, "Change it if you want them to run."));
    }

    let entries = hooks_file::entries(settings);
    let is_trusted = |entry: &&Entry| {
        let place = format!("{}:{}:{}", entry.event.to_snake_case(), entry.index, entry.in_group.unwrap_or_default());
        let files = [site.hooks.clone(), real_path(&site.hooks)];
        files.iter().filter_map(|file| at(&["hooks", "state", &format!("{}:{place}", file.display())])).any(|state| {
            state.get("enabled").and_then(Item::as_bool) != Some(false)
                && state.get("trusted_hash").and_then(Item::as_str) == Some(&hash(entry))
        })
    };
    let waiting = entries.len() - entries.iter().filter(is_trusted).count();
    if waiting == 0 {
        return Trust::Trusted;
    }
    let which = if waiting == entries.len() { String::new() } else { format!("{waiting} of ") };
    problems.push(Problem::action(
        format!("Codex skips {which}demur's hooks until you trust them."),
        "Start codex, type /hooks and trust each one.",
    ));
    Trust::Untrusted
}

/// Codex's name for a handler: SHA-256 of its event and its fields, as compact JSON with sorted keys.
fn hash(entry: &Entry) -> String {
    let for_windows = entry.handler.get("commandWindows").filter(|_| cfg!(windows));
    let command = for_windows.unwrap_or(&entry.handler["command"]);
    let handler = json!({"async": false, "command": command, "timeout": entry.handler["timeout"], "type": "command"});
    format!("sha256:{}", sha256(&json!({"event_name": entry.event.to_snake_case(), "hooks": [handler]}).to_string()))
}
