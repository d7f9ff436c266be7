//! Programs whose subcommand says what they do: package managers, task runners, and clients of services.

use super::act::{self, Act, Edit, SEARCH, Step, asks_for_help};
use super::args::{Args, assignment};
use super::files;
use super::lex::Command;
use super::programs::{PROGRAMS, Program};
use crate::ascii::{Ascii, has, has_any_case};

const QUERIES: &str = "list ls show view info search outdated why explain tree graph env version versions help which \
    where whoami freeze metadata status query current ls-remote prefix root bin dir path tasks output doctor";
const UPKEEP: &str = "install i ci add remove rm uninstall update up upgrade sync lock link unlink init new create \
    publish login logout get fetch download tidy vendor restore require prune dedupe rebuild clean use pin set venv \
    activate trust tap approve-builds pack deps.get install-deps autoupdate";
/// Subcommands that only group others: `go mod tidy`, `uv pip list`.
const GROUPS: &str = "mod work pip tool config cache pub self python store pm pkg toolchain target component \
    services state global dist-tag";
const VALUED: &str = "-C --prefix --cwd --dir --directory --filter -F --workspace --project --manifest-path";
const RUN_VALUED: &str = "--with --python -p --package --project --directory --extra --group --env-file -n --name \
    --from --filter --cwd";
const SERVICE_QUERIES: &str = "list ls ps get describe show status logs log tail info inspect images top stats \
    history diff view query search version whoami config port events ready cat capture is filter";
const CONTAINER_VALUED: &str = "-f --file -p --project-name --profile --env-file -n --namespace --context -e --env \
    -u --user -w --workdir -c --container";

pub(super) fn toolchain<'c>(name: &str, args: Args<'c>, command: &'c Command<'c>) -> Step<'c> {
    let is_runtime = has("bun deno", name);
    if is_runtime && has("-e --eval -p --print -", args.first()) {
        return act::interpreter(name, args, command);
    }
    let mut words = args.past_options(VALUED);
    if name == "yarn" && words.first() == "workspace" {
        words = words.skip(2);
    }
    let grouped = has(GROUPS, words.first()) && (name, words.first()) != ("go", "tool");
    if grouped {
        words = words.skip(1).past_options(VALUED);
    }
    let (verb, rest) = (words.first(), words.skip(1));
    let runs_tasks = has("npm pnpm yarn bun deno mise composer pixi", name);
    Step::Is(match verb {
        "exec" | "x" | "dlx" | "develop" | "shell" if !rest.0.is_empty() => {
            let inner = if has("mise nix", name) { rest.after("-- -c --command") } else { None };
            return Step::Runs(inner.unwrap_or(rest).past_options(RUN_VALUED));
        }
        "run" if !runs_tasks && has("uv poetry pipenv pipx pdm hatch rye conda mamba micromamba", name) => {
            return Step::Runs(rest.past_options(RUN_VALUED));
        }
        _ if verb != "run" && asks_for_help(args) => SEARCH,
        "eval" if is_runtime => rest.past_options("").0.first().map_or(Act::Run, Act::Script),
        "run" | "run-script" | "task" if runs_tasks && rest.0.is_empty() => SEARCH,
        "run" | "run-script" | "task" if runs_tasks => return script(rest.past_options(VALUED)),
        "fmt" | "format" if !runs_tasks || name == "deno" => files::formatter(rest),
        "fix" if !runs_tasks => Act::Edit(Edit::InPlace, Vec::new()),
        "doc" if name == "go" => SEARCH,
        "get" if args.has("config pkg") => SEARCH,
        "version" if name == "npm" && !rest.0.is_empty() => Act::Nothing,
        "" if args.has("-v") => SEARCH,
        "" => Act::Nothing,
        _ if has(QUERIES, verb) => SEARCH,
        _ if grouped || has(UPKEEP, verb) => Act::Nothing,
        _ if runs_tasks => return script(words),
        _ => Act::Run,
    })
}

/// A package's script, or a program that it installed: `pnpm format`, `yarn prettier --write .`.
fn script(words: Args) -> Step {
    match PROGRAMS.get(words.first()) {
        Some(Program::DryFormatter | Program::Linter | Program::Interpreter) if words.0.len() > 1 => Step::Runs(words),
        _ if words.has("--check") => Step::Is(Act::Run),
        _ => Step::Is(task(words.first())),
    }
}

pub(super) fn tasks(args: Args) -> Act {
    if args.has("--list -l --list-all --summary -n --dry-run tasks dependencies dependency:tree") {
        return SEARCH;
    }
    let mut names = args.operands("-C -f -j -d --filter");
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
    let mentions = |list: &str| name.pieces(":-_.").any_in(list);
    if mentions("fmt format prettier spotlessApply ktlintFormat")
        && !mentions("check verify lint test ci js ts mjs py sh")
    {
        Act::Edit(Edit::Tidy, Vec::new())
    } else if has("clean deps setup bootstrap tidy stop down", name) {
        Act::Nothing
    } else {
        Act::Run
    }
}

pub(super) fn service(args: Args) -> Act {
    // The first verb decides, since names follow it. `describe-instances` counts as `describe`.
    for word in args.operands(CONTAINER_VALUED).into_iter().take(3) {
        match word.before("-:") {
            "config" if args.has("set use-context") => break,
            verb if has("stop start restart rm rmi kill delete create pull push down set cp tag", verb) => break,
            verb if has(SERVICE_QUERIES, verb) => return SEARCH,
            verb if has("build test dev lint validate template invoke", verb) => return Act::Run,
            _ => {}
        }
    }
    Act::Nothing
}

pub(super) fn containers(args: Args) -> Step {
    let mut words = args.past_options(CONTAINER_VALUED);
    if has("compose container buildx", words.first()) {
        words = words.skip(1).past_options(CONTAINER_VALUED);
    }
    match words.first() {
        "exec" => {
            Step::RunsElsewhere(words.skip(1).past_options(CONTAINER_VALUED).skip(1).past_options(CONTAINER_VALUED))
        }
        _ if asks_for_help(args) => Step::Is(SEARCH),
        "run" | "up" => Step::Is(Act::Run),
        _ => Step::Is(service(words)),
    }
}

/// A query searches. A statement that only changes rows is bookkeeping.
pub(super) fn database(args: Args) -> Act {
    let changes = |text: &str| {
        has_any_case("insert update delete drop alter create truncate", text.trim_start().before(" \n"))
            && !text.holds("SELECT")
            && !text.holds("select")
    };
    if args.texts().any(changes) { Act::Nothing } else { SEARCH }
}
