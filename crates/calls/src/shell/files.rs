//! Programs that read, search, rewrite or format files.

use super::act::{Act, Edit, SEARCH, Step};
use super::args::Args;
use super::lex::Command;
use super::programs::Program;
use crate::words::is_any_of;
use crate::{patch, path};

#[rustfmt::skip]
const GREP_VALUED: &[&str] = &[
    "-e", "-f", "-A", "-B", "-C", "-m", "-g", "-t", "-T", "--glob", "--type", "--include", "--exclude", "-Pattern",
    "-Context",
];
#[rustfmt::skip]
const FORMAT_VALUED: &[&str] = &[
    "--config", "--edition", "--line-length", "--ignore-path", "--log-level", "--profile", "--style", "-local", "-c",
];
#[rustfmt::skip]
const DRY_RUN: &[&str] = &[
    "--check", "--check-only", "--diff", "--dry-run", "--list-different", "--verify-no-changes", "--lint", "--test",
    "-check", "--check-formatted", "--set-exit-if-changed",
];

pub(super) fn act<'c>(program: &Program, name: &str, args: Args<'c>, command: &'c Command<'c>) -> Act<'c> {
    match program {
        // In a POSIX shell, `type` looks up a command.
        Program::Reader { .. } if name == "type" && !args.texts().any(path::looks_like_file) => SEARCH,
        Program::Reader { valued } => {
            let mut files = args.operands(valued);
            // Programs share a list of valued options, so one of those may have swallowed the file: `sort -d FILE`.
            if files.is_empty() {
                files.extend(args.texts().last().filter(|last| path::looks_like_file(last)));
            }
            reader(files, command)
        }
        Program::Transformer { valued } => transformer(name, args, valued, command),
        Program::Grep => grep(args, command),
        Program::Download => match args.value(if name == "wget" { &["-O"] } else { &["-o", "--output"] }) {
            Some(file) if path::looks_like_file(file) && !path::is_scratch(file) => Act::Edit(Edit::Write, vec![file]),
            _ => SEARCH,
        },
        Program::Writer { valued } => match args.operands(valued) {
            files if files.is_empty() && name == "tee" => Act::Nothing,
            files => Act::Edit(Edit::Write, files),
        },
        Program::Remover => Act::Edit(Edit::Remove, args.operands(&["-ErrorAction"])),
        Program::Cmdlet if args.value(&["-ItemType", "-Type"]).is_some_and(|kind| is_any_of(kind, &["directory"])) => {
            Act::Nothing
        }
        Program::Cmdlet if args.value(&["-Variable"]).is_some() => Act::Nothing,
        Program::Cmdlet => {
            let first = || args.operands(&["-Value", "-Encoding", "-ItemType", "-InputObject"]).first().copied();
            Act::Edit(
                Edit::Write,
                args.value(&["-Path", "-LiteralPath", "-FilePath"]).or_else(first).into_iter().collect(),
            )
        }
        Program::Copy => copy(args),
        Program::Move => Act::Edit(Edit::Write, args.operands(&[])),
        Program::Replacer => match args.operands(&[]).get(2..) {
            Some(files) if !files.is_empty() => Act::Edit(Edit::InPlace, files.to_vec()),
            _ => Act::Nothing,
        },
        Program::Patch => apply(args, command),
        Program::Formatter => formatter(args),
        Program::DryFormatter
            if args.has(&["--write", "--in-place", "--inplace", "--replace", "-w"])
                || (args.has(&["-i"]) && name != "shfmt") =>
        {
            formatter(args)
        }
        Program::Linter
            if matches!(args.first(), "fmt" | "format") && (name != "biome" || args.has(&["--write", "--fix"])) =>
        {
            formatter(args.skip(1))
        }
        _ => Act::Run,
    }
}

/// Reads the files, or its redirected input. With neither it is a filter, which counts for nothing.
pub(super) fn reader<'c>(mut files: Vec<&'c str>, command: &'c Command<'c>) -> Act<'c> {
    files.extend(command.input.as_ref().map(|word| &*word.text));
    files.retain(|file| !file.starts_with("/dev/"));
    if files.is_empty() { Act::Nothing } else { Act::Read(files) }
}

pub(super) fn formatter(args: Args) -> Act {
    if args.has(DRY_RUN) || args.first() == "check" {
        return Act::Run;
    }
    let files = args.operands(FORMAT_VALUED);
    // A folder or a package stands for files that aren't known.
    Act::Edit(Edit::Tidy, if files.iter().all(|file| path::looks_like_file(file)) { files } else { Vec::new() })
}

pub(super) fn apply<'c>(args: Args<'c>, command: &'c Command<'c>) -> Act<'c> {
    if args.has(&["--check", "--dry-run", "--stat", "--numstat"]) {
        return SEARCH;
    }
    if args.has(&["--cached"]) {
        return Act::Nothing;
    }
    let argument = args.0.iter().find(|word| patch::is_enveloped(&word.text));
    Act::Patch(argument.or(command.documents.last().map(|document| &document.word)))
}

pub(super) fn find(args: Args) -> Step {
    let root = if args.first().starts_with('-') { "." } else { args.first() };
    match args.after(&["-exec", "-execdir"]) {
        _ if path::is_scratch(root) && args.has(&["-delete", "rm"]) => Step::Is(Act::Nothing),
        _ if args.has(&["__pycache__", "*.pyc", ".DS_Store"]) && args.has(&["-delete", "rm"]) => Step::Is(Act::Nothing),
        _ if args.has(&["-delete"]) => Step::Is(Act::Edit(Edit::Remove, Vec::new())),
        Some(inner)
            if !matches!(
                inner.first(),
                "cat" | "head" | "tail" | "wc" | "echo" | "basename" | "dirname" | "ls" | "stat" | "jq"
            ) =>
        {
            let end = inner.texts().position(|text| matches!(text, ";" | "+")).unwrap_or(inner.0.len());
            let inner = Args(&inner.0[..end]);
            let only_prints = matches!(inner.first(), "sed" | "awk") && !is_in_place(inner.first(), inner);
            if only_prints { Step::Is(SEARCH) } else { Step::Runs(inner) }
        }
        _ => Step::Is(SEARCH),
    }
}

fn is_in_place(name: &str, args: Args) -> bool {
    match name {
        "sed" | "gsed" => args.has_short('i') || args.has(&["--in-place"]),
        "yq" => args.has_short('i') || args.has(&["--inplace", "--in-place"]),
        _ => args.value(&["-i"]) == Some("inplace"),
    }
}

fn transformer<'c>(name: &str, args: Args<'c>, valued: &[&str], command: &'c Command<'c>) -> Act<'c> {
    let mut files = args.operands(valued);
    // BSD sed takes the backup's extension as a word of its own, and yq has subcommands.
    files.retain(|file| !matches!(*file, ".bak" | ".orig" | "e" | "eval"));
    if name == "jq" {
        let pairs =
            args.texts().filter(|text| matches!(*text, "--arg" | "--argjson" | "--slurpfile" | "--rawfile")).count();
        files.drain(..files.len().min(2 * pairs));
    }
    if !files.is_empty() && (name.ends_with('q') || !args.has(&["-e", "-f", "--expression"])) {
        files.remove(0);
    }
    if is_in_place(name, args) { Act::Edit(Edit::InPlace, files) } else { reader(files, command) }
}

fn grep<'c>(args: Args<'c>, command: &'c Command<'c>) -> Act<'c> {
    let patterns = usize::from(!args.has(&["-e", "-f", "-Pattern"]));
    let has_input = command.piped || !command.documents.is_empty();
    let files: Vec<_> = args.operands(GREP_VALUED).into_iter().skip(patterns).collect();
    let is_filter = has_input && files.is_empty() && !args.has_short('r');
    if args.has(&["--update-all"]) {
        Act::Edit(Edit::InPlace, Vec::new())
    } else if args.has(&["--files"]) {
        SEARCH
    } else if is_filter && !command.words.iter().any(|word| word.text == "xargs") {
        Act::Nothing
    } else {
        Act::Grep(files)
    }
}

fn copy(args: Args) -> Act {
    let operands = args.operands(&["-m", "--exclude", "-e"]);
    match args.value(&["-t", "-Destination"]).or(operands.last().copied()) {
        // `host:folder` is on another machine.
        Some(target) if target.contains(':') && !path::has_drive(target) => Act::Nothing,
        target => Act::Edit(Edit::Write, target.into_iter().collect()),
    }
}
