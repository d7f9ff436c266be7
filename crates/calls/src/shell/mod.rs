//! Classifies a shell command by what it does.
//!
//! [`lex`] splits it into simple commands, [`meaning`] says what each one does, and this file adds them up.

pub(crate) mod act;
pub(crate) mod args;
mod exit;
mod files;
mod git;
mod interpreter;
pub(crate) mod lex;
pub(crate) mod line;
pub(crate) mod meaning;
mod programs;
mod scan;
pub(crate) mod scope;
pub(crate) mod script;
mod toolchains;

use act::{Act, Edit, Search};
use exit::Exit;
use lex::{Command, Dialect, Item};
use meaning::Meaning;
use scope::{Place, Scope};

use crate::call::{Call, remember};
use crate::run::Planned;
use crate::run::names::Purpose;
use crate::words::is_any_of;
use crate::{Kind, RunKind, Settings, patch, path};

/// How many `bash -c` may nest. Each level reads its text again, so a bound keeps the cost linear.
pub(crate) const MAX_NESTING: usize = 4;
const MAX_FUNCTIONS: usize = 32;

/// What a command line does, before its output is looked at.
pub(crate) struct Summary {
    pub call: Call,
    /// If it searches inside files, the directory that the names in its output are relative to.
    pub searched: Option<Option<String>>,
    pub planned: Planned,
    /// It changes code after its last run or commit.
    pub edits_code_last: bool,
}

struct Walk<'w> {
    settings: Settings<'w>,
    project: Option<&'w str>,
    scope: Scope,
    functions: Vec<String>,
    summary: Summary,
    exit: Exit,
    /// What the command in hand is meant to check, if it is a run.
    purpose: Option<Purpose>,
    /// It changes a file that it doesn't name.
    edits_unknown: bool,
    /// It looked up processes for another command, which is a search unless that is `kill`.
    found_processes: bool,
    /// It asked whether a file exists, which is a search unless that only guards other work.
    tested_file: bool,
    /// It has checked out the main line.
    on_main: bool,
}

/// Summarises `line`, run in `directory`, for the project at `project`.
pub(crate) fn summarise(
    line: &str,
    dialect: Dialect,
    directory: Option<String>,
    project: Option<&str>,
    settings: Settings,
) -> Summary {
    let summary =
        Summary { call: Call::of(Kind::Neutral), searched: None, planned: Planned::default(), edits_code_last: false };
    let mut walk = Walk {
        settings,
        project,
        scope: Scope::new(directory),
        functions: Vec::new(),
        summary,
        exit: Exit::default(),
        purpose: None,
        edits_unknown: false,
        found_processes: false,
        tested_file: false,
        on_main: false,
    };
    walk.line(line, dialect, 0, false);
    if walk.found_processes || (walk.tested_file && walk.summary.call.kind == Kind::Neutral) {
        walk.search(Search::Other);
    }
    if walk.edits_unknown {
        walk.summary.call.edited.clear();
    }
    Summary { planned: walk.exit.planned, ..walk.summary }
}

/// Whether the line searches inside files, so that its output names them.
pub(crate) fn searches_contents(line: &str, dialect: Dialect, settings: Settings) -> bool {
    summarise(line, dialect, None, None, settings).searched.is_some()
}

impl Walk<'_> {
    fn line(&mut self, line: &str, dialect: Dialect, depth: usize, elsewhere: bool) {
        lex::walk(line, dialect, &mut |item| match item {
            Item::Command(command) => self.command(command, dialect, depth, elsewhere),
            Item::Function(name) if self.functions.len() < MAX_FUNCTIONS => self.functions.push(name.into()),
            Item::Function(_) => {}
            Item::Enter => self.scope.enter(),
            Item::Leave => self.scope.leave(),
        });
    }

    fn command(&mut self, command: &Command, dialect: Dialect, depth: usize, elsewhere: bool) {
        // A function's body was counted where it was defined.
        let is_function =
            command.words.first().is_some_and(|name| self.functions.iter().any(|known| *known == name.text));
        let Meaning { act, words, elsewhere: remote } = meaning::of(command, dialect, self.settings);
        let elsewhere = elsewhere || remote;
        if matches!(act, Act::Search(_)) && !words.skip(1).ask_for_help() {
            self.purpose = exit::purpose_of_search(words);
        }
        let nests = matches!(act, Act::Shell(..)) && depth < MAX_NESTING && !is_function;
        match act {
            _ if is_function => {}
            Act::Nothing | Act::Print(_) => {}
            Act::Kill => self.found_processes = false,
            Act::Commit => self.commit(),
            Act::Switch { to_main } => self.on_main = to_main,
            Act::Merge => self.summary.call.merges |= self.on_main,
            Act::MergeIntoMain => self.summary.call.merges = true,
            Act::ChangeDirectory(directory) => self.scope.change_directory(directory),
            Act::Assign(words) => {
                for (name, value) in words.texts().filter_map(args::assignment) {
                    self.scope.set(name, &mut std::iter::once(value));
                }
            }
            Act::Loop(name, values) => self.scope.set(name, &mut values.texts()),
            Act::Read(files) => self.read(&files),
            Act::Search(Search::Processes) if command.captured => self.found_processes = true,
            Act::Search(Search::Exists) => self.tested_file = true,
            Act::Search(search) => self.search(search),
            Act::Grep(targets) => self.grep(&targets),
            Act::Edit(..) | Act::Patch(_) if elsewhere => {}
            Act::Edit(how, files) if files.is_empty() => self.edit(Place::Unknown, how, false),
            Act::Edit(how, files) => files.iter().for_each(|file| self.edit_word(file, how, false)),
            Act::Patch(text) => self.patch(text.map_or("", |word| &word.text)),
            Act::Shell(line, dialect) if nests => {
                self.scope.enter();
                self.line(&line.text, dialect, depth + 1, elsewhere);
                self.scope.leave();
            }
            Act::Script(source) if !elsewhere => self.script(&source.text, command.piped),
            Act::Run => self.run(exit::purpose(words)),
            Act::Check(kind) => self.run(Purpose::of(&[kind])),
            Act::Shell(..) | Act::Script(_) => self.run(Purpose::of(&[RunKind::Other])),
        }
        if nests {
            self.exit.leave(command);
        } else {
            self.exit.command(command, words, self.purpose.take());
        }
        for output in command.outputs.iter().filter(|output| output.text != "/dev/null" && (depth == 0 || !elsewhere)) {
            self.edit_word(&output.text, Edit::Write, false);
        }
    }

    /// The call's kind is the strongest of its parts.
    fn raise(&mut self, kind: Kind) {
        let rank = |kind| {
            [Kind::Neutral, Kind::Read, Kind::Search, Kind::Modify].iter().take_while(|weaker| **weaker != kind).count()
        };
        if rank(kind) > rank(self.summary.call.kind) {
            self.summary.call.kind = kind;
        }
    }

    fn has_edited(&self) -> bool {
        self.edits_unknown || !self.summary.call.edited.is_empty()
    }

    fn run(&mut self, purpose: Purpose) {
        self.purpose = Some(purpose);
        self.raise(Kind::Verify);
        self.summary.call.checks = true;
        self.summary.edits_code_last = false;
    }

    fn commit(&mut self) {
        self.summary.call.commits = true;
        // If hooks make it a run, they see every edit so far. After a real run, only that run counts.
        self.summary.edits_code_last &= self.summary.call.kind == Kind::Verify;
    }

    fn search(&mut self, search: Search) {
        self.raise(Kind::Search);
        self.summary.call.checks |= search != Search::Status && !self.has_edited();
        self.summary.call.fetches_review |= search == Search::Review;
    }

    fn grep(&mut self, targets: &[&str]) {
        self.search(Search::Other);
        self.summary.searched.get_or_insert_with(|| self.scope.directory.clone());
        for file in self.scope.files(targets).into_iter().filter(|file| path::looks_like_file(path::file_name(file))) {
            remember(&mut self.summary.call.named, file);
        }
    }

    fn read(&mut self, files: &[&str]) {
        self.raise(Kind::Read);
        if !self.has_edited() {
            for file in self.scope.files(files) {
                remember(&mut self.summary.call.read, file);
            }
        }
    }

    fn patch(&mut self, text: &str) {
        let mut named = false;
        for header in patch::headers(text) {
            named = true;
            self.edit_word(header.path, Edit::InPlace, header.new);
        }
        if !named {
            self.edit(Place::Unknown, Edit::InPlace, false);
        }
    }

    fn script(&mut self, source: &str, piped: bool) {
        let script = script::read(source);
        let only_scratch = !script.files.is_empty() && script.files.iter().all(|file| path::is_scratch(file));
        let mut edits = false;
        for file in &script.writes {
            for place in file.map_or(vec![if only_scratch { Place::Scratch } else { Place::Unknown }], |file| {
                self.scope.places(file)
            }) {
                edits |= self.counts(&place, Edit::InPlace);
                self.edit(place, Edit::InPlace, false);
            }
        }
        if edits {
            return;
        }
        if script.runs {
            self.run(Purpose::of(&[RunKind::Other]));
        } else if script.searches {
            self.search(Search::Other);
        } else if script.reads && !piped {
            self.read(&script.files);
        } else if !piped && script.writes.is_empty() {
            self.run(Purpose::of(&[RunKind::Other]));
        }
    }

    fn edit_word(&mut self, word: &str, how: Edit, new: bool) {
        for place in self.scope.places(word) {
            self.edit(place, how, new);
        }
    }

    /// Whether changing this place changes the project.
    fn counts(&self, place: &Place, how: Edit) -> bool {
        let counts = |file: &str| {
            path::in_project(file, self.project)
                || (matches!(how, Edit::InPlace | Edit::Tidy) && !path::is_scratch(file))
        };
        match place {
            Place::File(file) => counts(file) && !is_any_of(path::extension(file), &["log", "pid"]),
            Place::Scratch => false,
            Place::Unknown => self.scope.directory.as_deref().is_none_or(counts),
        }
    }

    fn edit(&mut self, place: Place, how: Edit, new: bool) {
        if !self.counts(&place, how) {
            return;
        }
        self.raise(Kind::Modify);
        let call = &mut self.summary.call;
        // `rm -rf dist && make` is a clean build, not an edit made before checking.
        call.edits_first |= !call.checks && !matches!(&place, Place::File(file) if path::is_build_folder(file));
        call.edits_last |= how != Edit::Tidy;
        self.summary.edits_code_last |= match &place {
            Place::File(file) => matches!(how, Edit::Write | Edit::InPlace) && path::is_code(file),
            _ => how == Edit::InPlace,
        };
        call.edits_code |= self.summary.edits_code_last;
        match place {
            Place::File(file) => call.add_edit(file, new),
            _ => self.edits_unknown = true,
        }
    }
}
