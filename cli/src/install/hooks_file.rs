//! Puts demur's entries into a client's hooks file, finds them there, and takes them out.

use anyhow::{Result, ensure};
use demur_formats::install::{HooksFile, Installed, Launch, Machine, Problem, Site, Trust};
use serde_json::{Value, json};

use super::program;
use super::record::Found;
use crate::jsonc::{self, Document, settings};

/// Runs an edit on the path of the list that holds this entry, and its index there.
fn locate<T>(entry: &Installed, edit: impl FnOnce(&[&str], &str) -> T) -> T {
    let index = entry.index.to_string();
    match entry.in_group {
        Some(place) => edit(&["hooks", &entry.event, &index, "hooks"], &place.to_string()),
        None => edit(&["hooks", &entry.event], &index),
    }
}

/// demur's handlers in the site's settings.
fn entries(site: &Site, settings: &Value) -> Vec<Installed> {
    site.entries(settings).into_iter().filter(|entry| program::is_demur(&entry.program)).collect()
}

/// demur's handlers in the text of the site's hooks file.
pub fn installed(site: &Site, text: &str) -> Result<Vec<Installed>> {
    Ok(if site.has_plugin() { site.plugin_entries(text) } else { entries(site, &settings(text)?) })
}

/// The trust in the hooks of this text, and everything that keeps them from running.
pub fn check(site: &Site, text: &str, marked: bool, machine: &dyn Machine) -> Result<(Trust, Vec<Problem>)> {
    let entries = &installed(site, text)?;
    Ok(site.check(&HooksFile { text, marked, settings: &settings(text).unwrap_or_default(), entries }, machine))
}

/// The text with exactly one current entry for each of the client's events. `found` gains what [`remove`] will need.
pub fn add(
    text: Option<&str>,
    site: &Site,
    launch: &Launch,
    machine: &dyn Machine,
    found: &mut Found,
) -> Result<String> {
    let mut document = Document { text: text.unwrap_or_default().to_owned() };
    let before = settings(&document.text)?;
    let ours = entries(site, &before);
    let events = site.events(launch, machine);
    ensure!(before.get("hooks").is_none_or(Value::is_object), "\"hooks\" is not an object");
    if ours.is_empty() {
        *found = Found::default();
        found.bare = text.is_some() && is_bare(&before);
    }

    if jsonc::value(&document.text)?.is_none() {
        found.no_value = text.is_some();
        document.text.insert_str(0, &format!("{{}}{}", document.newline()));
    } else {
        let lists = events.iter().map(|event| vec!["hooks", event]);
        for path in [vec![], vec!["hooks"]].into_iter().chain(lists) {
            found.empty.extend(document.blanks_in(&path).map(|blanks| (path.join("/"), blanks.to_owned())));
        }
    }
    if site.needs_version() && before.get("version").is_none() {
        found.no_version = text.is_some();
        document.append(&[], Some("version"), &1)?;
    }
    if before.get("hooks").is_none() {
        document.append(&[], Some("hooks"), &json!({}))?;
    }

    for event in &events {
        let handler = site.handler(event, launch, machine);
        // New entries go last and old ones stay put: a client may keep its trust in every hook by position.
        if let Some(entry) = ours.iter().find(|entry| entry.event == *event) {
            if entry.handler != json!(handler) {
                locate(entry, |path, index| document.replace(path, index, &handler))?;
            }
            continue;
        }
        match before["hooks"].get(event) {
            Some(list) => ensure!(list.is_array(), "\"hooks\".\"{event}\" is not a list"),
            None => document.append(&["hooks"], Some(event), &json!([]))?,
        }
        match site.group(event, &handler) {
            Some(group) => document.append(&["hooks", event], None, &group)?,
            None => document.append(&["hooks", event], None, &handler)?,
        }
    }

    // From the end, so that the indexes still to come hold.
    for (position, entry) in ours.iter().enumerate().rev() {
        let is_repeat = ours[..position].iter().any(|earlier| earlier.event == entry.event);
        if is_repeat || !events.contains(&entry.event.as_str()) {
            take_out(&mut document, entry, found)?;
        }
    }
    settings(&document.text)?;
    Ok(document.text)
}

/// The text without demur's entries, or `None` if the file was there only for them.
pub fn remove(text: &str, site: &Site, found: &Found) -> Result<Option<String>> {
    let mut document = Document { text: text.to_owned() };
    let ours = entries(site, &settings(text)?);
    if ours.is_empty() {
        return Ok(Some(document.text));
    }
    for entry in ours.iter().rev() {
        take_out(&mut document, entry, found)?;
    }
    drop_if_empty(&mut document, &[], "hooks", found)?;
    if found.no_version && settings(&document.text)?.get("version").is_some() {
        document.remove(&[], "version")?;
    }

    if document.blanks_in(&[]).is_some() {
        if found.no_value {
            return document.without_root().map(Some);
        }
        document.set_blanks_in(&[], found.empty.get("").map_or("", String::as_str))?;
    }
    let has_no_comment = serde_json::from_str::<Value>(&document.text).is_ok();
    let is_leftover = is_bare(&settings(&document.text)?) && has_no_comment && !found.bare;
    Ok((!is_leftover).then_some(document.text))
}

/// Whether the settings say nothing.
fn is_bare(settings: &Value) -> bool {
    *settings == json!({}) || *settings == json!({"version": 1})
}

fn take_out(document: &mut Document, entry: &Installed, found: &Found) -> Result<()> {
    let is_alone =
        locate(entry, |path, index| document.remove(path, index).map(|()| document.blanks_in(path).is_some()))?;
    if is_alone && entry.in_group.is_some() {
        document.remove(&["hooks", &entry.event], &entry.index.to_string())?;
    }
    drop_if_empty(document, &["hooks"], &entry.event, found)
}

/// Removes a container that is now empty, unless install found it so.
fn drop_if_empty(document: &mut Document, parent: &[&str], key: &str, found: &Found) -> Result<()> {
    let path = [parent, &[key]].concat();
    if document.blanks_in(&path).is_none() {
        return Ok(());
    }
    match found.empty.get(&path.join("/")) {
        Some(blanks) => document.set_blanks_in(&path, blanks),
        None => document.remove(parent, key),
    }
}
