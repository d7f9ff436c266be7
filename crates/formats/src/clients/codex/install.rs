//! Codex's hooks file, its subagents, and its trust in each hook.

use demur_core::Reviewer;
use heck::ToSnakeCase;
use serde_json::json;
use toml_edit::{DocumentMut, Item};

use crate::install::{
    Check, Entries, Form, Handler, HooksForm, Install, Installed, Launch, Machine, Problem, ReviewerForm, Shape,
    TIMEOUT_SECONDS, Trust,
};
use crate::sha::sha256;

pub(crate) const INSTALL: Option<&dyn Install> = Some(&Settings);

const SHAPE: Shape = Shape {
    program: "codex",
    signs: &[],
    project_folder: ".codex",
    hooks_file: "hooks.json",
    hooks: HooksForm::Entries(Entries {
        command_key: "command",
        grouped: true,
        needs_version: false,
        reads_byte_order_mark: false,
        reads_comments: false,
    }),
    reviewer_extension: "toml",
    reviewer: ReviewerForm::Written(reviewer),
};

struct Settings;

impl Install for Settings {
    fn shape(&self) -> &'static Shape {
        &SHAPE
    }

    fn handler(&self, _: &str, launch: &Launch, machine: &dyn Machine) -> Handler {
        Handler::of_type_command()
            .with("command", launch.line(Form::Posix, "codex"))
            .with("commandWindows", launch.windows_line("codex", machine))
            .with("timeout", TIMEOUT_SECONDS)
    }

    /// Codex skips, without a word, each hook whose hash the person has not approved.
    fn trust(&self, check: &mut Check) -> Trust {
        let (machine, entries) = (check.machine, check.entries);
        let path = machine.user_folder(check.client).join("config.toml");
        let Ok(config) = machine.text(&path).parse::<DocumentMut>() else {
            let message = format!("{} is not valid TOML, so Codex's trust cannot be read.", machine.show(&path));
            check
                .problems
                .push(Problem::error(message, "Mend the file, then trust demur's hooks with /hooks in Codex."));
            return Trust::Unknown;
        };
        let at = |keys: &[&str]| keys.iter().try_fold(config.as_item(), |item, key| item.get(key));
        if at(&["features", "hooks"]).and_then(Item::as_bool) == Some(false) {
            check.switched_off("features.hooks", &path);
        }

        let files = [check.path.to_path_buf(), machine.real_path(check.path)];
        let is_trusted = |entry: &&Installed| {
            let place =
                format!("{}:{}:{}", entry.event.to_snake_case(), entry.index, entry.in_group.unwrap_or_default());
            files.iter().filter_map(|file| at(&["hooks", "state", &format!("{}:{place}", file.display())])).any(
                |state| {
                    state.get("enabled").and_then(Item::as_bool) != Some(false)
                        && state.get("trusted_hash").and_then(Item::as_str) == Some(&hash(entry))
                },
            )
        };
        let waiting = entries.len() - entries.iter().filter(is_trusted).count();
        if waiting == 0 {
            return Trust::Trusted;
        }
        let which = if waiting == entries.len() { String::new() } else { format!("{waiting} of ") };
        check.problems.push(Problem::action(
            format!("Codex skips {which}demur's hooks until you trust them."),
            "Start codex, type /hooks and trust each one.",
        ));
        Trust::Untrusted
    }
}

/// Codex's name for a handler: SHA-256 of its event and its fields, as compact JSON with sorted keys.
fn hash(entry: &Installed) -> String {
    let for_windows = entry.handler.get("commandWindows").filter(|_| cfg!(windows));
    let command = for_windows.unwrap_or(&entry.handler["command"]);
    let handler = json!({"async": false, "command": command, "timeout": entry.handler["timeout"], "type": "command"});
    format!("sha256:{}", sha256(&json!({"event_name": entry.event.to_snake_case(), "hooks": [handler]}).to_string()))
}

fn reviewer(reviewer: Reviewer, instructions: &str) -> String {
    let mut table = DocumentMut::new();
    table["name"] = toml_edit::value(reviewer.name());
    table["description"] = toml_edit::value(reviewer.description());
    table["sandbox_mode"] = toml_edit::value("read-only");
    table["developer_instructions"] = toml_edit::value(instructions);
    table.to_string()
}
