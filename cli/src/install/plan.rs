//! Works out every change before any is made, so that a dry run shows just what a real one does.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use demur_core::{Config, Reviewer};
use demur_formats::install::{Author, Launch, Machine, Part, Problem, Scope, Site};

use super::record::{Found, Record};
use super::{hooks_file, status_line};
use crate::jsonc;
use crate::paths::real_path;
use crate::places::Places;
use crate::text_file::TextFile;

pub struct Change {
    pub part: Part,
    pub file: TextFile,
    /// `None` deletes the file.
    pub text: Option<String>,
    /// What to record of a hooks file.
    found: Option<Found>,
}

/// What is to happen for one client. After an error, nothing more does.
pub struct Plan {
    pub site: Site,
    pub changes: Vec<Change>,
    /// Files that are left alone, and why.
    pub notes: Vec<String>,
    /// Steps that only the person can take.
    pub next: Vec<String>,
    pub error: Option<String>,
}

pub enum Goal {
    Install { launch: Launch, config: Box<Config>, statusline: bool },
    Uninstall,
}

pub struct Planner<'a> {
    pub goal: &'a Goal,
    pub places: &'a Places,
    pub scope: Scope,
    pub record: &'a Record,
}

impl Planner<'_> {
    pub fn plan(&self, sites: &[Site]) -> Vec<Plan> {
        let mut plans: Vec<Plan> = Vec::new();
        for site in sites {
            let mut plan =
                Plan { site: site.clone(), changes: Vec::new(), notes: Vec::new(), next: Vec::new(), error: None };
            if let Err(error) = self.plan_hooks(&mut plan).and_then(|()| self.plan_reviewers(&mut plan, sites)) {
                plan.changes.clear();
                plan.next.clear();
                plan.error = Some(format!("{error:#}. Nothing was changed for {}.", site.client.title()));
            }
            // Two clients may read the same reviewers.
            let is_planned = |path: &Path| plans.iter().flat_map(|plan| &plan.changes).any(|c| c.file.path == path);
            plan.changes.retain(|change| !is_planned(&change.file.path));
            plans.push(plan);
        }
        plans
    }

    /// A cloned project's links must not lead demur to write anywhere else.
    fn read(&self, path: &Path) -> Result<TextFile> {
        let nearest = path.ancestors().find(|path| path.exists()).unwrap_or(path);
        let is_allowed = self.scope == Scope::User || real_path(nearest).starts_with(real_path(&self.places.project));
        ensure!(is_allowed, "a link leads it out of the project");
        TextFile::read(path)
    }

    fn plan_hooks(&self, plan: &mut Plan) -> Result<()> {
        if let Goal::Install { .. } = self.goal
            && let Some(Problem { message, remedy, .. }) = plan.site.danger(self.places)
        {
            bail!("{message} {}", remedy.trim_end_matches('.'));
        }
        let path = plan.site.hooks.clone();
        let mut edit = || {
            let file = self.read(&path)?;
            let mut found = self.record.found(&real_path(&path));
            let text = if plan.site.has_plugin() {
                self.plugin(plan, &file)?
            } else {
                self.settings(plan, &file, &mut found)?
            };
            if let (Goal::Install { .. }, Some(text)) = (self.goal, &text) {
                let (_, problems) = hooks_file::check(&plan.site, text, file.marked, self.places)?;
                plan.next.extend(problems.iter().map(|problem| format!("{} {}", problem.message, problem.remedy)));
            }
            plan.push(Change { part: Part::Hooks, file, text, found: Some(found) })
        };
        edit().with_context(|| self.places.show(&path))
    }

    /// What a file of settings is to hold.
    fn settings(&self, plan: &mut Plan, file: &TextFile, found: &mut Found) -> Result<Option<String>> {
        let (site, places) = (&plan.site, self.places);
        Ok(match (self.goal, &file.text) {
            (Goal::Install { launch, statusline, .. }, text) => {
                let text = hooks_file::add(text.as_deref(), site, launch, places, found)?;
                let is_wanted = *statusline || has_status_line(site, &text, places);
                match site.status_setting(launch, places).filter(|_| is_wanted) {
                    Some(setting) => Some(status_line::add(text, &setting, launch, &mut plan.notes)?),
                    None => Some(text),
                }
            }
            (Goal::Uninstall, None) => None,
            (Goal::Uninstall, Some(text)) => {
                let setting = site.status_setting(&Launch::Shared, places);
                let text = setting.map_or(Ok(text.clone()), |setting| status_line::remove(text, &setting))?;
                // Install makes no links, so a linked file is the user's however little is left in it.
                hooks_file::remove(&text, site, &std::mem::take(found))?
                    .or_else(|| file.path.is_symlink().then(|| "{}\n".to_owned()))
            }
        })
    }

    /// What a plugin's file is to hold.
    fn plugin(&self, plan: &mut Plan, file: &TextFile) -> Result<Option<String>> {
        let wanted = match (file.text.as_deref().map(Author::of), self.goal) {
            (Some(Author::Other), Goal::Install { .. }) => bail!("demur did not write this file; give it another name"),
            (Some(Author::Other), Goal::Uninstall) => return Ok(file.text.clone()),
            (Some(Author::Edited), _) => {
                plan.notes.push(format!("{} has your edits, and was left alone.", self.places.show(&file.path)));
                return Ok(file.text.clone());
            }
            (_, Goal::Install { launch, .. }) => plan.site.plugin(launch),
            (_, Goal::Uninstall) => None,
        };
        Ok(if file.says(wanted.as_deref()) { file.text.clone() } else { wanted })
    }

    fn plan_reviewers(&self, plan: &mut Plan, chosen: &[Site]) -> Result<()> {
        if let (Goal::Uninstall, Some(other)) = (self.goal, self.other_user_of(&plan.site.reviewers, chosen)) {
            plan.notes.push(format!("The reviewers stay, because {} uses them too.", other.client.title()));
            return Ok(());
        }
        for reviewer in Reviewer::ALL {
            let path = plan.site.reviewer_path(reviewer);
            let shown = self.places.show(&path);
            let file = match self.read(&path) {
                Ok(file) => file,
                Err(error) => {
                    plan.notes.push(format!("{shown} was left alone: {error:#}."));
                    continue;
                }
            };
            let text = match (file.text.as_deref().map(Author::of), self.goal) {
                (Some(Author::Edited), _) => {
                    plan.notes.push(format!("{shown} has your edits, and was left alone."));
                    continue;
                }
                (Some(Author::Other), Goal::Install { .. }) => {
                    plan.notes.push(format!("{shown} is your own, and was left alone. Reviews will go to it."));
                    continue;
                }
                (Some(Author::Other), Goal::Uninstall) => continue,
                (_, Goal::Install { config, .. }) => Some(plan.site.reviewer_definition(reviewer, config)),
                (_, Goal::Uninstall) => None,
            };
            if !file.says(text.as_deref()) {
                plan.push(Change { part: Part::Reviewer, file, text, found: None }).context(shown)?;
            }
        }
        Ok(())
    }

    /// A client that keeps its hooks and reads its reviewers from this folder.
    fn other_user_of(&self, folder: &Path, chosen: &[Site]) -> Option<Site> {
        let is_chosen = |site: &Site| chosen.iter().any(|chosen| chosen.client == site.client);
        Site::all(self.scope, self.places)
            .find(|site| !is_chosen(site) && site.reviewers == *folder && may_be_installed(site, self.places))
    }
}

/// A file that can't be parsed counts if it names demur, so that it is reported and not passed over.
pub fn may_be_installed(site: &Site, places: &Places) -> bool {
    let text = TextFile::text_or_empty(&site.hooks);
    hooks_file::installed(site, &text).map_or(text.contains("demur"), |entries| !entries.is_empty())
        || has_status_line(site, &text, places)
}

fn has_status_line(site: &Site, text: &str, places: &Places) -> bool {
    let both = site.status_setting(&Launch::Shared, places).zip(jsonc::settings(text).ok());
    both.is_some_and(|(setting, settings)| status_line::find(&setting, &settings).is_some())
}

impl Plan {
    fn push(&mut self, change: Change) -> Result<()> {
        if change.text != change.file.text {
            change.file.check_writable()?;
            self.changes.push(change);
        }
        Ok(())
    }

    /// Makes the changes. After a failure, `changes` holds those that were made.
    pub fn apply(&mut self, places: &Places, record: &mut Record) {
        for (made, change) in self.changes.iter().enumerate() {
            if let Err(error) = change.apply(places, record) {
                self.error = Some(format!("{}: {error:#}", places.show(&change.file.path)));
                self.changes.truncate(made);
                return;
            }
        }
    }
}

impl Change {
    fn apply(&self, places: &Places, record: &mut Record) -> Result<()> {
        let path = &self.file.path;
        let real = real_path(path);
        if self.file.text.is_none() {
            record.note_folder_of(path);
        }
        // The record grows before the write and shrinks after it, so that a failure between them loses nothing.
        if let Some(found) = self.found.clone().filter(|found| *found != Found::default()) {
            record.set_found(&real, found);
        }
        record.save(&places.demur_home)?;
        self.file.write(self.text.as_deref())?;
        if let Some(found) = self.found.clone() {
            record.set_found(&real, found);
        }
        if self.text.is_none() {
            record.prune_folders_of(path, &[&places.home, &places.project]);
        }
        record.save(&places.demur_home)
    }
}
