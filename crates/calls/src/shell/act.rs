//! The things that one simple command can do.

use super::args::Args;
use super::lex::{Dialect, Word};
use crate::RunKind;

pub(crate) enum Act<'c> {
    Nothing,
    Print(Args<'c>),
    Kill,
    /// A commit or a push, whose hooks may run checks.
    Commit,
    /// Checks out a branch.
    Switch {
        to_main: bool,
    },
    /// Merges a branch other than the main line into the one that is checked out.
    Merge,
    MergeIntoMain,
    ChangeDirectory(&'c str),
    Assign(Args<'c>),
    /// `for NAME in VALUES`.
    Loop(&'c str, Args<'c>),
    Read(Vec<&'c str>),
    Search(Search),
    /// Searches inside these files and folders.
    Grep(Vec<&'c str>),
    Run,
    /// A run whose kind the config gives.
    Check(RunKind),
    /// No files means that they aren't known.
    Edit(Edit, Vec<&'c str>),
    /// Applies a patch, whose text may be at hand.
    Patch(Option<&'c Word<'c>>),
    /// Runs a command line given as text.
    Shell(&'c Word<'c>, Dialect),
    /// Runs an inline script.
    Script(&'c Word<'c>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Search {
    /// Tests whether a file exists.
    Exists,
    /// `git status`.
    Status,
    Processes,
    /// Fetches review comments.
    Review,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edit {
    /// Makes or replaces files, which counts only inside the project.
    Write,
    /// Removes files. It counts as `Write` does, but is most often tidying up after a run.
    Remove,
    /// Rewrites what is in files, which counts anywhere but in a temporary folder.
    InPlace,
    /// Formats files or puts back committed ones. It counts as `InPlace` does, but leaves nothing new to test.
    Tidy,
}

pub(super) const SEARCH: Act<'static> = Act::Search(Search::Other);

/// An act, or the inner command that decides it.
pub(super) enum Step<'c> {
    Is(Act<'c>),
    Runs(Args<'c>),
    /// The inner command runs in a container or on another machine.
    RunsElsewhere(Args<'c>),
}
