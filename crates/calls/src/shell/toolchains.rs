//! Programs whose subcommand says what they do: package managers, task runners, and clients of services.

use super::act::{Act, Edit, SEARCH, Step};
use super::args::{Args, assignment};
use super::files;
use super::interpreter::interpreter;
use super::lex::Command;
use super::programs::{PROGRAMS, Program};
use crate::words::{is_any_of, look_up};

#[rustfmt::skip]
const QUERIES: &[&str] = &[
    "list", "ls", "show", "view", "info", "search", "outdated", "why", "explain", "tree", "graph", "env", "version",
    "versions", "help", "which", "where", "whoami", "freeze", "metadata", "status", "query", "current", "ls-remote",
    "prefix", "root", "bin", "dir", "path", "tasks", "output", "doctor",
];
#[rustfmt::skip]
const UPKEEP: &[&str] = &[
    "install", "i", "ci", "add", "remove", "rm", "uninstall", "update", "up", "upgrade", "sync", "lock", "link",
    "unlink", "init", "new", "create", "publish", "login", "logout", "get", "fetch", "download", "tidy", "vendor",
    "restore", "require", "prune", "dedupe", "rebuild", "clean", "use", "pin", "set", "venv", "activate", "trust",
    "tap", "approve-builds", "pack", "deps.get", "install-deps", "autoupdate",
];
/// Subcommands that only group others: `go mod tidy`, `uv pip list`.
#[rustfmt::skip]
const GROUPS: &[&str] = &[
    "mod", "work", "pip", "tool", "config", "cache", "pub", "self", "python", "store", "pm", "pkg", "toolchain",
    "target", "component", "services", "state", "global", "dist-tag",
];
#[rustfmt::skip]
const VALUED: &[&str] = &[
    "-C", "--prefix", "--cwd", "--dir", "--directory", "--filter", "-F", "--workspace", "--project", "--manifest-path",
];
#[rustfmt::skip]
const RUN_VALUED: &[&str] = &[
    "--with", "--python", "-p", "--package", "--project", "--directory", "--extra", "--group", "--env-file", "-n",
    "--name", "--from", "--filter", "--cwd",
];
/// Tools whose `run` takes a command, and not the name of a task.
const ENVIRONMENTS: &[&str] =
    &["uv", "poetry", "pipenv", "pipx", "pdm", "hatch", "rye", "conda", "mamba", "micromamba"];
const TASK_LISTINGS: &[&str] =
    &["--list", "-l", "--list-all", "--summary", "-n", "--dry-run", "tasks", "dependencies", "dependency:tree"];
const SERVICE_QUERIES: &[&str] = &[
    "list", "ls", "ps", "get", "describe", "show", "status", "logs", "log", "tail", "info", "inspect", "images", "top",
    "stats", "history", "diff", "view", "query", "search", "version", "whoami", "config", "port", "events", "ready",
    "cat", "capture", "is", "filter",
];
#[rustfmt::skip]
const CONTAINER_VALUED: &[&str] = &[
    "-f", "--file", "-p", "--project-name", "--profile", "--env-file", "-n", "--namespace", "--context", "-e", "--env",
    "-u", "--user", "-w", "--workdir", "-c", "--container",
];

pub(super) fn toolchain<'c>(name: &str, args: Args<'c>, command: &'c Command<'c>) -> Step<'c> {
    let is_runtime = matches!(name, "bun" | "deno");
    if is_runtime && matches!(args.first(), "-e" | "--eval" | "-p" | "--print" | "-") {
        return interpreter(name, args, command);
    }
    let mut words = args.past_options(VALUED);
    if name == "yarn" && words.first() == "workspace" {
        words = words.skip(2);
    }
    let grouped = GROUPS.contains(&words.first()) && (name, words.first()) != ("go", "tool");
    if grouped {
        words = words.skip(1).past_options(VALUED);
    }
    let (verb, rest) = (words.first(), words.skip(1));
    let runs_tasks = matches!(name, "npm" | "pnpm" | "yarn" | "bun" | "deno" | "mise" | "composer" | "pixi");
    Step::Is(match verb {
        "exec" | "x" | "dlx" | "develop" | "shell" if !rest.0.is_empty() => {
            let inner = if matches!(name, "mise" | "nix") { rest.after(&["--", "-c", "--command"]) } else { None };
            return Step::Runs(inner.unwrap_or(rest).past_options(RUN_VALUED));
        }
        "run" if ENVIRONMENTS.contains(&name) => {
            return Step::Runs(rest.past_options(RUN_VALUED));
        }
        _ if verb != "run" && args.ask_for_help() => SEARCH,
        "eval" if is_runtime => rest.past_options(&[]).0.first().map_or(Act::Run, Act::Script),
        "run" | "run-script" | "task" if runs_tasks && rest.0.is_empty() => SEARCH,
        "run" | "run-script" | "task" if runs_tasks => return script(rest.past_options(VALUED)),
        "fmt" | "format" if !runs_tasks || name == "deno" => files::formatter(rest),
        "fix" if !runs_tasks => Act::Edit(Edit::InPlace, Vec::new()),
        "doc" if name == "go" => SEARCH,
        "get" if args.has(&["config", "pkg"]) => SEARCH,
        "version" if name == "npm" && !rest.0.is_empty() => Act::Nothing,
        "" if args.has(&["-v"]) => SEARCH,
        "" => Act::Nothing,
        _ if QUERIES.contains(&verb) => SEARCH,
        _ if grouped || UPKEEP.contains(&verb) => Act::Nothing,
        _ if runs_tasks => return script(words),
        _ => Act::Run,
    })
}

/// A package's script, or a program that it installed: `pnpm format`, `yarn prettier --write .`.
fn script(words: Args) -> Step {
    match look_up(&PROGRAMS, words.first()) {
        Some(Program::DryFormatter | Program::Linter | Program::Interpreter) if words.0.len() > 1 => Step::Runs(words),
        _ if words.has(&["--check"]) => Step::Is(Act::Run),
        _ => Step::Is(task(words.first())),
    }
}

pub(super) fn tasks(args: Args) -> Act {
    if args.has(TASK_LISTINGS) {
        return SEARCH;
    }
    let mut names = args.operands(&["-C", "-f", "-j", "-d", "--filter"]);
    names.retain(|name| *name != "run" && assignment(name).is_none());
    let mut act = if names.is_empty() { Act::Run } else { Act::Nothing };
    for name in names {
        match task(name) {
            Act::Run => return Act::Run,
            Act::Nothing => {}
            other => act = other,
        }
    }
    act
}

/// What a task does, going by its name.
fn task(name: &str) -> Act<'static> {
    let mentions = |list: &[&str]| name.split([':', '-', '_', '.']).any(|word| is_any_of(word, list));
    if mentions(&["fmt", "format", "prettier", "spotlessApply", "ktlintFormat"])
        && !mentions(&["check", "verify", "lint", "test", "ci", "js", "ts", "mjs", "py", "sh"])
    {
        Act::Edit(Edit::Tidy, Vec::new())
    } else if matches!(name, "clean" | "deps" | "setup" | "bootstrap" | "tidy" | "stop" | "down") {
        Act::Nothing
    } else {
        Act::Run
    }
}

pub(super) fn service(args: Args) -> Act {
    // The first verb decides, since names follow it. `describe-instances` counts as `describe`.
    for word in args.operands(CONTAINER_VALUED).into_iter().take(3) {
        match word.split(['-', ':']).next().unwrap_or("") {
            "config" if args.has(&["set", "use-context"]) => break,
            "stop" | "start" | "restart" | "rm" | "rmi" | "kill" | "delete" | "create" | "pull" | "push" | "down"
            | "set" | "cp" | "tag" => break,
            "build" | "test" | "dev" | "lint" | "validate" | "template" | "invoke" => return Act::Run,
            verb if SERVICE_QUERIES.contains(&verb) => return SEARCH,
            _ => {}
        }
    }
    Act::Nothing
}

pub(super) fn containers(args: Args) -> Step {
    let mut words = args.past_options(CONTAINER_VALUED);
    if matches!(words.first(), "compose" | "container" | "buildx") {
        words = words.skip(1).past_options(CONTAINER_VALUED);
    }
    match words.first() {
        "exec" => {
            Step::RunsElsewhere(words.skip(1).past_options(CONTAINER_VALUED).skip(1).past_options(CONTAINER_VALUED))
        }
        _ if args.ask_for_help() => Step::Is(SEARCH),
        "run" | "up" => Step::Is(Act::Run),
        _ => Step::Is(service(words)),
    }
}

/// A query searches. A statement that only changes rows is bookkeeping.
pub(super) fn database(args: Args) -> Act {
    let changes = |text: &str| {
        is_any_of(
            text.trim_start().split([' ', '\n']).next().unwrap_or(""),
            &["insert", "update", "delete", "drop", "alter", "create", "truncate"],
        ) && !text.contains("SELECT")
            && !text.contains("select")
    };
    if args.texts().any(changes) { Act::Nothing } else { SEARCH }
}
