//! `git`, and the forges' clients `gh` and `glab`.

use super::act::{Act, Edit, SEARCH, Search};
use super::args::Args;
use super::files;
use super::lex::Command;
use crate::path;

#[rustfmt::skip]
const QUERIES: &[&str] = &[
    "log", "diff", "blame", "annotate", "shortlog", "reflog", "whatchanged", "describe", "ls-files", "ls-tree",
    "ls-remote", "rev-list", "rev-parse", "merge-base", "merge-tree", "name-rev", "for-each-ref", "show-ref",
    "show-branch", "symbolic-ref", "diff-tree", "diff-index", "diff-files", "range-diff", "cherry", "check-ignore",
    "check-attr", "count-objects", "fsck", "verify-commit", "verify-tag", "verify-pack", "help", "version",
];
const MAIN_LINES: &[&str] = &["main", "master"];
/// Options that make `git branch` and `git tag` list, though operands follow.
const LISTING: &[&str] =
    &["-l", "--list", "--contains", "--merged", "--no-merged", "--points-at", "--sort", "--show-current"];
#[rustfmt::skip]
const FORGE_QUERIES: &[&str] = &[
    "view", "list", "ls", "diff", "checks", "status", "watch", "get", "trace", "download", "item-list", "field-list",
];

pub(super) fn git<'c>(args: Args<'c>, command: &'c Command<'c>) -> Act<'c> {
    let args = args.past_options(&["-C", "-c", "--git-dir", "--work-tree"]);
    let (verb, args) = (args.first(), args.skip(1));
    let operands = args.operands(&["-s", "--source", "-m", "-b", "-B"]);
    let search_if = |lists: bool| if lists { SEARCH } else { Act::Nothing };
    match verb {
        "status" => Act::Search(Search::Status),
        "commit" => Act::Commit,
        "grep" => Act::Grep(Vec::new()),
        "show" | "cat-file" => {
            let files: Vec<_> = operands.iter().filter_map(|operand| Some(operand.rsplit_once(':')?.1)).collect();
            if files.is_empty() { SEARCH } else { Act::Read(files) }
        }
        // Captured, these only supply another command's argument.
        "rev-parse" | "symbolic-ref" | "merge-base" if command.captured => Act::Nothing,
        "branch" if command.captured && args.has(&["--show-current"]) => Act::Nothing,
        "branch" | "tag" => search_if(
            !args.has(&["-d", "-D", "-m", "-M", "-u", "--delete", "--set-upstream-to", "--unset-upstream"])
                && (operands.is_empty() || args.has(LISTING) || args.first().starts_with("-n")),
        ),
        "remote" => search_if(operands.first().is_none_or(|verb| matches!(*verb, "show" | "get-url"))),
        "config" => {
            search_if((operands.len() < 2 && !args.has(&["--unset"])) || args.has(&["get", "--get", "--get-regexp"]))
        }
        "stash" | "worktree" | "submodule" | "notes" | "lfs" => {
            search_if(matches!(args.first(), "list" | "show" | "status" | "ls-files"))
        }
        "bisect" if args.first() == "run" => Act::Run,
        "apply" => files::apply(args, command),
        "mv" => Act::Edit(Edit::Write, operands),
        "rm" if !args.has(&["--cached"]) => Act::Edit(Edit::Remove, operands),
        "restore" if !args.has(&["--staged", "-S"]) || args.has(&["--worktree", "-W"]) => {
            Act::Edit(Edit::Tidy, operands)
        }
        "reset" if args.has(&["--hard"]) => Act::Edit(Edit::Write, Vec::new()),
        "clean" if args.has_short('n') || args.has(&["--dry-run"]) => SEARCH,
        "clean" => Act::Edit(Edit::Remove, Vec::new()),
        "checkout" => checkout(args, operands),
        "switch" => switch(args),
        "merge" if operands.iter().any(|branch| !is_main(branch)) && !args.ask_for_help() => Act::Merge,
        "push" if operands.iter().any(|refspec| lands_on_main(refspec)) && !args.has(&["-n", "--dry-run"]) => {
            Act::MergeIntoMain
        }
        "push" => Act::Commit,
        _ => search_if(QUERIES.contains(&verb)),
    }
}

/// `git checkout` changes branch, unless it is given files.
fn checkout<'c>(args: Args<'c>, mut operands: Vec<&'c str>) -> Act<'c> {
    match args.after(&["--"]) {
        Some(files) => operands = files.operands(&[]),
        None if args.has(&["-b", "-B", "--track", "--detach", "--orphan"]) => operands.clear(),
        None if args.has(&["--ours", "--theirs"]) => {}
        None => operands.retain(|operand| {
            *operand == "." || operand.ends_with('/') || (path::looks_like_file(operand) && !operand.ends_with(".x"))
        }),
    }
    if operands.is_empty() { switch(args) } else { Act::Edit(Edit::Tidy, operands) }
}

fn switch(args: Args) -> Act {
    Act::Switch { to_main: args.operands(&[]).first().is_some_and(|branch| MAIN_LINES.contains(branch)) }
}

/// Whether the branch is the main line, here or on a remote.
fn is_main(branch: &str) -> bool {
    MAIN_LINES.contains(&path::file_name(branch))
}

fn lands_on_main(refspec: &str) -> bool {
    refspec.trim_start_matches('+').split_once(':').is_some_and(|(from, to)| {
        !from.is_empty() && !is_main(from) && MAIN_LINES.contains(&to.trim_start_matches("refs/heads/"))
    })
}

pub(super) fn forge(args: Args) -> Act {
    let args = args.past_options(&["-R", "--repo"]);
    let (noun, verb) = (args.first(), args.skip(1).past_options(&["-R", "--repo"]).first());
    let mentions = |parts: &[&str]| args.texts().any(|text| parts.iter().any(|part| text.contains(part)));
    let looks = match noun {
        "api" if args.has(&["graphql"]) => !mentions(&["mutation"]),
        "api" => match args.value(&["-X", "--method"]) {
            Some(method) => method.eq_ignore_ascii_case("GET"),
            None => {
                !args.has(&["-f", "-F", "--field", "--raw-field", "--input", "-XPOST", "-XPATCH", "-XPUT", "-XDELETE"])
            }
        },
        _ => matches!(noun, "search" | "status") || FORGE_QUERIES.contains(&verb),
    };
    if matches!((noun, verb), ("pr" | "mr", "merge")) && !args.has(&["--disable-auto", "--help"]) {
        Act::MergeIntoMain
    } else if !looks {
        Act::Nothing
    } else if matches!(noun, "api" | "pr" | "mr")
        && mentions(&["comments", "reviews", "reviewThreads", "/discussions", "/notes"])
    {
        Act::Search(Search::Review)
    } else {
        SEARCH
    }
}
