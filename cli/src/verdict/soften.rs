//! `demur soften`: keeps a rule to nudges in this project, by editing its config in place.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use demur_core::{Level, Rule};
use demur_formats::install::Machine;
use demur_project::{PROJECT_FILE, check_within_project, project_file};
use serde_json::{Value, json};

use crate::disk::Disk;
use crate::jsonc::{self, Document};
use crate::places::Places;
use crate::text_file::TextFile;
use crate::{explain, settings};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  demur soften compliance-run\n  demur soften compliance-run --undo")]
pub struct Args {
    /// The rule, as `demur explain` lists it
    #[arg(value_parser = explain::rule)]
    rule: Rule,
    /// Let the rule warn again
    #[arg(long)]
    undo: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let places = Places::find()?;
    ensure!(places.has_project(), "this is your home folder; run the command in the project that it is for");
    let path = project_file(&Disk, &places.cwd).unwrap_or_else(|| places.project.join(PROJECT_FILE));
    let (rule, file_name) = (args.rule.name(), places.show(&path));
    let edit = || {
        check_within_project(&Disk, &path)?;
        let file = TextFile::read(&path)?;
        let before = file.text.as_deref().unwrap_or_default();
        let keys = ["rules", rule, "max_level"];
        let after = if args.undo { unset(before, &keys)? } else { set(before, &keys, &json!(Level::Note))? };
        if after != before {
            file.check_writable()?;
            // A file that was made only for this setting goes with it.
            let is_leftover = after.split_whitespace().collect::<String>() == "{}"
                && path == places.project.join(PROJECT_FILE)
                && !path.is_symlink();
            file.write(Some(&*after).filter(|_| !is_leftover))?;
        }
        anyhow::Ok(after != before)
    };
    let is_changed = edit().with_context(|| format!("cannot change {file_name}"))?;

    let is_soft = is_soft(args.rule, &settings::load(Some(&places.demur_home), Some(&places.cwd)).0);
    let sentence = match (args.undo, is_changed) {
        (false, true) => format!("{rule} now only nudges in this project.\nIt is set in {file_name}."),
        (false, false) => format!("{rule} already only nudges in this project.\nIt is set in {file_name}."),
        (true, _) if is_soft => format!("{rule} still only nudges: your own config or the editor's settings say so."),
        (true, _) => format!("{rule} can warn in this project."),
    };
    let undo = if args.undo { String::new() } else { format!("\nTo undo: demur soften {rule} --undo") };
    writeln!(io::stdout(), "{sentence}{undo}")?;
    Ok(ExitCode::SUCCESS)
}

/// Whether the config keeps the rule to nudges.
pub fn is_soft(rule: Rule, config: &demur_core::Config) -> bool {
    config.rules.switch(rule).max_level == Level::Note
}

/// The text with `value` at `keys`, and with the objects that lead there.
fn set(text: &str, keys: &[&str], value: &Value) -> Result<String> {
    let Some(root) = jsonc::value(text)? else {
        let line_break = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        return set(&format!("{text}{line_break}{{}}\n"), keys, value);
    };
    let (mut document, mut table) = (Document { text: text.to_owned() }, &root);
    for (depth, key) in keys.iter().enumerate() {
        let (path, below) = (&keys[..depth], &keys[depth + 1..]);
        ensure!(table.is_object(), "{} is not an object", if depth == 0 { "it".into() } else { path.join(".") });
        let nested = below.iter().rfold(value.clone(), |inner, key| json!({*key: inner}));
        match table.get(key) {
            None => document.append(path, Some(key), &nested)?,
            Some(old) if old.is_null() || below.is_empty() => document.replace(path, key, &nested)?,
            Some(inner) => {
                table = inner;
                continue;
            }
        }
        break;
    }
    Ok(document.text)
}

/// The text without the value at `keys`, and without the objects that this leaves with nothing in them.
fn unset(text: &str, keys: &[&str]) -> Result<String> {
    let mut document = Document { text: text.to_owned() };
    if jsonc::value(text)?.is_some_and(|root| root.pointer(&format!("/{}", keys.join("/"))).is_some()) {
        for depth in (0..keys.len()).rev() {
            document.remove(&keys[..depth], keys[depth])?;
            if document.blanks_in(&keys[..depth]).is_none() {
                break;
            }
        }
    }
    Ok(document.text)
}
