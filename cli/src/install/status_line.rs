//! Puts demur into the status line of a client's settings, beside the person's own command, and takes it out.

use anyhow::{Context, Result, ensure};
use demur_formats::install::{Handler, Launch, StatusLine, StatusSetting};
use serde_json::Value;

use super::program;
use crate::jsonc::{self, Document};

const COMMAND: &str = "command";
/// Nothing else tells a client of a dismissal in another terminal.
const REFRESH_SECONDS: u64 = 2;
/// Each run cancels the last, so the person's own command must have time to finish.
const SHARED_REFRESH_SECONDS: u64 = 5;

/// demur's part of the status line in these settings, and the person's own command if it holds one.
pub fn find<'a>(setting: &StatusSetting, settings: &'a Value) -> Option<(StatusLine, Option<&'a str>)> {
    StatusLine::read(settings[setting.key][COMMAND].as_str()?).filter(|(line, _)| program::is_demur(&line.program))
}

/// The text with demur in its status line, once and up to date. What the person should know goes into `notes`.
pub fn add(text: String, setting: &StatusSetting, launch: &Launch, notes: &mut Vec<String>) -> Result<String> {
    let settings = jsonc::value(&text)?.unwrap_or_default();
    let mut document = Document { text };
    let StatusSetting { key, refresh_key, .. } = *setting;
    let Some(present) = settings.get(key) else {
        ensure!(!matches!(launch, Launch::Shared), "a status line here would hide each teammate's own");
        let command = setting.line(launch, false).alone();
        let value = Handler::of_type_command().with(COMMAND, command).with(refresh_key, REFRESH_SECONDS);
        document.append(&[], Some(key), &value)?;
        return Ok(document.text);
    };
    let command = present[COMMAND].as_str().with_context(|| format!("\"{key}\" has no \"{COMMAND}\" to keep"))?;

    match find(setting, &settings) {
        Some((_, None)) => {
            let current = setting.line(launch, false).alone();
            if current != command {
                document.replace(&[key], COMMAND, &current)?;
            }
        }
        Some((old, Some(own))) => {
            let line = setting.line(launch, old.added_refresh);
            if line != old {
                unwrap(&mut document, key, &old, own)?;
                wrap(&mut document, key, &line)?;
            }
        }
        None if command.replace(['"', '\''], "").replace(".exe", "").contains("demur statusline") => {
            notes.push("Your status line already runs demur, and was left alone.".to_owned());
        }
        None => {
            let adds_refresh = present.get(refresh_key).is_none();
            wrap(&mut document, key, &setting.line(launch, adds_refresh))?;
            if adds_refresh {
                document.append(&[key], Some(refresh_key), &SHARED_REFRESH_SECONDS)?;
            }
            notes.push("Your own status line stays, with demur's below it.".to_owned());
            if let Some(seconds) = present[refresh_key].as_u64().filter(|seconds| *seconds > SHARED_REFRESH_SECONDS) {
                notes.push(format!("Your \"{refresh_key}\" stays too, so a dismissal may take {seconds} s to show."));
            }
        }
    }
    Ok(document.text)
}

/// The text with the status line that it had before [`add`].
pub fn remove(text: &str, setting: &StatusSetting) -> Result<String> {
    let settings = jsonc::value(text)?.unwrap_or_default();
    let mut document = Document { text: text.to_owned() };
    let StatusSetting { key, refresh_key, .. } = *setting;
    match find(setting, &settings) {
        None => {}
        Some((_, None)) => document.remove(&[], key)?,
        Some((line, Some(own))) => {
            unwrap(&mut document, key, &line, own)?;
            if line.added_refresh && settings[key][refresh_key] == SHARED_REFRESH_SECONDS {
                document.remove(&[key], refresh_key)?;
            }
        }
    }
    Ok(document.text)
}

/// Writes inside the quotes, so that the person's command keeps the escapes that it was saved with.
fn wrap(document: &mut Document, key: &str, line: &StatusLine) -> Result<()> {
    let (opening, closing) = ends(line);
    let range = document.range_of(&[key], COMMAND)?;
    document.text.replace_range(range.end - 1..range.end, &closing);
    document.text.replace_range(range.start..=range.start, &opening);
    Ok(())
}

fn unwrap(document: &mut Document, key: &str, line: &StatusLine, own: &str) -> Result<()> {
    let (opening, closing) = ends(line);
    let range = document.range_of(&[key], COMMAND)?;
    let saved = document.text[range.clone()].strip_prefix(&opening).and_then(|rest| rest.strip_suffix(&closing));
    // Another program may have saved the file since, with escapes of its own.
    let string = saved.map_or_else(|| Value::from(own).to_string(), |saved| format!("\"{saved}\""));
    document.text.replace_range(range, &string);
    Ok(())
}

/// How the JSON string of a wrapped command starts and ends, each with its quote.
fn ends(line: &StatusLine) -> (String, String) {
    let (before, after) = line.around();
    let [mut opening, closing] = [before, &after].map(|text| Value::from(text).to_string());
    opening.pop();
    (opening, closing[1..].to_owned())
}
