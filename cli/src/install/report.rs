//! Tells the person, or the extension, what install and uninstall did or would do.

use std::fmt::Write;
use std::path::PathBuf;

use demur_core::sanitize::printable;
use demur_formats::install::{ClientPlan, FileChange, Machine, Part, Scope, Site};
use serde::Serialize;
use similar::TextDiff;

use super::plan::{Change, Goal, Plan, may_be_installed};
use crate::home::files::LOG_FOLDER;
use crate::places::Places;

pub struct Report<'a> {
    pub goal: &'a Goal,
    pub places: &'a Places,
    pub scope: Scope,
    pub plans: &'a [Plan],
    pub applied: bool,
}

/// What `--format json` prints.
#[derive(Serialize)]
pub struct Json<'a> {
    version: u32,
    action: &'static str,
    scope: Scope,
    applied: bool,
    clients: Vec<ClientPlan<'a>>,
    /// The folder of the session logs that an uninstall leaves.
    #[serde(skip_serializing_if = "Option::is_none")]
    logs: Option<String>,
}

impl Report<'_> {
    pub fn json(&self) -> Json<'_> {
        let change = |change: &Change| FileChange {
            path: change.file.path.to_string_lossy().into_owned(),
            action: change.action(),
            what: change.part,
            diff: change.diff(),
        };
        let clients = self.plans.iter().map(|plan| ClientPlan {
            client: plan.site.client,
            name: plan.site.client.title(),
            changes: plan.changes.iter().map(change).collect(),
            notes: &plan.notes,
            next: &plan.next,
            error: plan.error.as_deref(),
        });
        Json {
            version: 1,
            action: self.goal.verb(),
            scope: self.scope,
            applied: self.applied,
            clients: clients.collect(),
            logs: logs_left(self.goal, self.places).map(|folder| folder.to_string_lossy().into_owned()),
        }
    }

    /// Errors are not in it: they go to standard error.
    pub fn text(&self, with_diffs: bool) -> Result<String, std::fmt::Error> {
        let mut out = String::new();
        for plan in self.plans.iter().filter(|plan| plan.error.is_none() || !plan.changes.is_empty()) {
            writeln!(out, "{}: {}", plan.site.client.title(), self.summary(plan))?;
            for change in &plan.changes {
                let done = if self.applied { "d" } else { "" };
                writeln!(out, "  {:<8} {}", format!("{}{done}", change.action()), self.places.show(&change.file.path))?;
                // A reviewer or a plugin is a long file of demur's own; the JSON report has it.
                if with_diffs && change.part == Part::Hooks && !plan.site.has_plugin() {
                    for line in change.diff().lines() {
                        writeln!(out, "      {}", printable(line))?;
                    }
                }
            }
            for (label, lines) in [("note", &plan.notes), ("next", &plan.next)] {
                for line in lines {
                    writeln!(out, "  {label:<8} {line}")?;
                }
            }
        }
        Ok(out)
    }

    fn summary(&self, plan: &Plan) -> &'static str {
        match (self.goal, plan.changes.is_empty(), self.applied) {
            _ if plan.error.is_some() => "stopped part of the way",
            (Goal::Install { .. }, true, _) => "already installed",
            (Goal::Install { .. }, false, true) => "installed",
            (Goal::Install { .. }, false, false) => "to be installed",
            (Goal::Uninstall, true, _) => "nothing to remove",
            (Goal::Uninstall, false, true) => "uninstalled",
            (Goal::Uninstall, false, false) => "to be uninstalled",
        }
    }
}

fn logs_left(goal: &Goal, places: &Places) -> Option<PathBuf> {
    Some(places.demur_home.join(LOG_FOLDER)).filter(|folder| matches!(goal, Goal::Uninstall) && folder.is_dir())
}

/// The closing lines of an uninstall that leaves a project's hooks or logs, or nothing.
pub fn what_is_left(goal: &Goal, places: &Places, scope: Scope) -> String {
    let is_shared = matches!((goal, scope), (Goal::Uninstall, Scope::User))
        && places.has_project()
        && Site::all(Scope::Project, places).any(|site| may_be_installed(&site, places));
    let hooks = if is_shared {
        "\nThis project has hooks of its own. To remove those: demur uninstall --project\n"
    } else {
        ""
    };
    hooks.to_owned() + &logs_note(goal, places)
}

fn logs_note(goal: &Goal, places: &Places) -> String {
    logs_left(goal, places).map_or_else(String::new, |folder| {
        format!(
            "\nYour session logs are still in {}. Any demur command removes those over 30 days old.\n\
             Delete {} to remove them all now, with demur's state and config.\n",
            places.show(&folder),
            places.show(&places.demur_home)
        )
    })
}

impl Goal {
    pub fn verb(&self) -> &'static str {
        match self {
            Self::Install { .. } => "install",
            Self::Uninstall => "uninstall",
        }
    }
}

impl Change {
    fn action(&self) -> &'static str {
        match (&self.file.text, &self.text) {
            (None, _) => "create",
            (_, None) => "delete",
            _ => "update",
        }
    }

    /// Masked, because settings often hold keys on the lines nearby.
    fn diff(&self) -> String {
        let [old, new] = [&self.file.text, &self.text].map(|text| text.as_deref().unwrap_or_default());
        let diff =
            TextDiff::from_lines(old, new).unified_diff().context_radius(1).missing_newline_hint(false).to_string();
        demur_core::mask::secrets(&diff).into_owned()
    }
}
