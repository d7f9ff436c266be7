//! What a run checks, going by the names of its program, its task and its script.

use crate::RunKind::{self, Build, Ci, Lint, Other, Test, Types};
use crate::path;
use crate::words::{Names, has_word, look_up, words};

/// What one or more commands are meant to check.
#[derive(Default)]
pub(crate) struct Purpose {
    /// In the order they run, each once.
    pub named: Vec<RunKind>,
    /// It compiles the code on the way, which is a build and a check of types.
    pub compiles: bool,
    /// Kinds that it may include. Only the project knows what its `verify` script does.
    pub perhaps: Vec<RunKind>,
}

#[derive(Clone, Copy, PartialEq)]
enum Name {
    /// A program that does one kind of thing, whatever its arguments.
    Tool(RunKind),
    /// A word in the name of a task or a script.
    Word(RunKind),
    /// A word for all of a project's checks.
    Everything,
    /// The build tool of a compiled language.
    Compiler,
}

use Name::{Compiler, Everything, Tool, Word};

/// Names are in lower case, without `-` or `_`.
static NAMES: Names<Name> = phf::phf_map! {
    "pytest" | "py.test" | "unittest" | "doctest" | "nose2" | "nosetests" | "tox" | "nox" | "behave" | "jest" | "vitest"
        | "mocha" | "ava" | "tap" | "jasmine" | "karma" | "cypress" | "vscodetest" | "rspec" | "minitest" | "cucumber"
        | "phpunit" | "pest" | "paratest" | "behat" | "codecept" | "ctest" | "gotestsum" | "ginkgo" | "nextest"
        | "tarpaulin" | "llvmcov" | "bats" | "busted" | "prove" | "invokepester" | "vstest.console" => Tool(Test),
    "test" | "tests" | "spec" | "specs" | "e2e" | "unit" | "integration" | "smoke" | "coverage" | "cov" => Word(Test),
    "webpack" | "rollup" | "esbuild" | "tsup" | "tsdown" | "ninja" | "cmake" | "gcc" | "g++" | "cc" | "clang" | "clang++"
        | "javac" | "kotlinc" | "rustc" | "swiftc" | "pycompile" | "compileall" | "wasmpack" | "sphinxbuild" | "hugo"
        | "latexmk" | "pdflatex" | "catkinmake" => Tool(Build),
    "build" | "compile" | "bundle" | "assemble" | "package" | "dist" => Word(Build),
    "tsc" | "tsgo" | "vuetsc" | "sveltecheck" | "mypy" | "pyright" | "basedpyright" | "pyre" | "pyrefly" | "ty" | "flow"
        | "srb" | "steep" | "phpstan" | "psalm" | "dialyzer" => Tool(Types),
    "typecheck" | "types" | "type" | "typing" | "typings" => Word(Types),
    "eslint" | "oxlint" | "biome" | "stylelint" | "prettier" | "ultracite" | "ruff" | "flake8" | "pylint" | "pyflakes"
        | "black" | "isort" | "clippy" | "rustfmt" | "golangcilint" | "staticcheck" | "gofmt" | "rubocop" | "standardrb"
        | "phpcs" | "phpcsfixer" | "pint" | "swiftlint" | "swiftformat" | "ktlint" | "detekt" | "checkstyle" | "credo"
        | "shellcheck" | "actionlint" | "hadolint" | "yamllint" | "markdownlint" | "clangtidy" | "dprint" => Tool(Lint),
    "lint" | "linter" | "vet" | "fmt" | "format" | "style" | "analyze" | "analyse" | "spotless" => Word(Lint),
    "check" | "checks" | "verify" | "validate" | "ci" | "all" | "qa" | "quality" | "gate" | "gates" | "preflight"
        | "precommit" | "prepush" | "lefthook" => Everything,
    "cargo" | "go" | "dotnet" | "msbuild" | "swift" | "xcodebuild" | "mvn" | "mvnw" | "gradle" | "gradlew" | "sbt"
        | "zig" | "stack" | "cabal" | "dune" | "mix" | "bazel" | "flutter" => Compiler,
};

impl Purpose {
    pub fn of(kinds: &[RunKind]) -> Self {
        Self { named: kinds.to_vec(), ..Self::default() }
    }

    /// A task whose name does not say what it checks.
    pub fn anything() -> Self {
        Self { named: vec![Other], compiles: false, perhaps: RunKind::CHECKS.into() }
    }

    pub fn add(&mut self, other: Self) {
        other.named.into_iter().for_each(|kind| remember(&mut self.named, kind));
        other.perhaps.into_iter().for_each(|kind| remember(&mut self.perhaps, kind));
        self.compiles |= other.compiles;
    }

    /// The name of a tool, a task or a script: `test:unit`, `run_tests.sh`, `compileJava`.
    pub fn of_name(name: &str) -> Self {
        let name = demur_sanitize::head(name, 200);
        let known: Vec<Name> = match look_up(&NAMES, name) {
            Some(whole) => vec![*whole],
            None => words(name).filter_map(|word| look_up(&NAMES, word).copied()).collect(),
        };
        let mut purpose = Self::default();
        for name in &known {
            if let Tool(kind) | Word(kind) = name {
                remember(&mut purpose.named, *kind);
            }
        }
        // `test:types` and `build:test` are about the other kind.
        if purpose.named.len() > 1 {
            purpose.perhaps.extend(purpose.named.extract_if(.., |kind| *kind == Test));
        }
        // Most builds of typed code check its types.
        purpose.perhaps.extend(purpose.named.contains(&Build).then_some(Types));
        if purpose.named.is_empty() && known.contains(&Everything) {
            purpose = Self::anything();
            purpose.perhaps.extend(words(name).any(|word| word == "ci").then_some(Ci));
        }
        purpose
    }

    /// A program, its operands and all its arguments.
    pub fn of_command(program: &str, operands: &[&str], has: impl Fn(&[&str]) -> bool) -> Self {
        let mut purpose = match (look_up(&NAMES, program), program) {
            (Some(Tool(Types)), "tsc" | "tsgo") if !has(&["--noEmit"]) => Self::of(&[Types, Build]),
            (_, "tox" | "nox") if has(&["lint", "mypy", "type", "typing", "types"]) => Self::of_names(operands),
            (_, "tox" | "nox") => Self { perhaps: vec![Types, Lint], ..Self::of(&[Test]) },
            (_, "phpstan" | "psalm") => Self::of(&[Types, Lint]),
            (Some(Tool(kind)), _) => Self::of(&[*kind]),
            (Some(Compiler), _) => Self::of_compiler(program, operands, &has),
            (_, "node" | "tsx") if has(&["--test"]) => Self::of(&[Test]),
            (_, "node" | "bash" | "sh" | "ruby" | "php") if has(&["--check", "-n", "-c", "-l"]) => {
                Self { perhaps: vec![Build, Lint], ..Self::of(&[Other]) }
            }
            (_, "npm" | "pnpm" | "yarn" | "bun") if matches!(operands, ["t" | "tst" | "it" | "cit", ..]) => {
                Self::of(&[Test])
            }
            (_, "deno" | "astro") if operands.first() == Some(&"check") => Self::of(&[Types]),
            (_, "make" | "gmake") if operands == ["check"] => Self { named: vec![Test], ..Self::anything() },
            (_, "make" | "gmake" | "just") if operands.is_empty() => Self { named: vec![Build], ..Self::anything() },
            (_, "rake") if operands.is_empty() => Self::of(&[Test]),
            (_, "make" | "gmake" | "just" | "task" | "rake" | "turbo" | "nx" | "run-s" | "run-p" | "npm-run-all") => {
                Self::of_names(operands)
            }
            // The first name that says anything decides, since what follows it is its own arguments.
            _ => {
                let is_filler =
                    |word: &&&str| !matches!(**word, "run" | "run-script" | "task" | "compose" | "workspace");
                let names = operands.iter().filter(is_filler).take(2).map(|operand| path::file_name(operand));
                let mut purposes = std::iter::once(program).chain(names).map(Self::of_name);
                let among_tests = operands.first().is_some_and(|script| is_among_tests(script));
                let unnamed = || Self { perhaps: Vec::from_iter(among_tests.then_some(Test)), ..Self::default() };
                purposes.find(|purpose| !purpose.named.is_empty()).unwrap_or_else(unnamed)
            }
        };
        if purpose.named.is_empty() {
            purpose.named.push(Other);
        }
        purpose
    }

    fn of_names(names: &[&str]) -> Self {
        let mut purpose = Self::default();
        names.iter().take(8).for_each(|name| purpose.add(Self::of_name(name)));
        purpose
    }

    fn of_compiler(program: &str, operands: &[&str], has: &impl Fn(&[&str]) -> bool) -> Self {
        let takes_goals = matches!(program, "mvn" | "mvnw" | "gradle" | "gradlew" | "sbt" | "xcodebuild");
        let goals = if takes_goals { operands } else { &operands[..operands.len().min(1)] };
        let mut purpose = match goals {
            ["check"] if program == "cargo" => Self::of(&[Types, Build]),
            _ if program == "msbuild" => Self::of(&[Build]),
            _ => Self::of_names(goals),
        };
        // Maven and Gradle test on the way to these goals.
        let whole_build = |goal: &&str| matches!(*goal, "build" | "check" | "package" | "verify" | "install");
        if takes_goals && program != "xcodebuild" && goals.iter().any(whole_build) {
            purpose = Self { perhaps: vec![Lint], ..Self::of(&[Build, Test]) };
        }
        if has(&["-DskipTests", "-DskipTests=true", "-Dmaven.test.skip=true", "--no-run"])
            || (has(&["-x"]) && has(&["test"]) && takes_goals)
        {
            purpose = Self::of(&[Build]);
        }
        let only_formats = goals.iter().any(|goal| matches!(*goal, "fmt" | "format"));
        purpose.compiles = !only_formats && (!purpose.named.is_empty() || goals == ["run"]) && !has(&["--no-build"]);
        purpose
    }

    /// An MCP tool, which is a run only if its name says that it runs something.
    pub fn of_mcp(name: &str, own_name: &str, looks_up: bool) -> Self {
        let named = Self::of_name(own_name);
        if has_word(own_name, &["diagnostics", "problems", "lints"]) {
            Self::of(&[Types, Lint])
        } else if looks_up
            && has_word(own_name, &["workflow", "pipeline", "checks", "job", "jobs", "runs", "ci", "actions"])
        {
            Self::of(&[Ci])
        } else if has_word(name, &["browser", "playwright", "puppeteer", "chrome", "simulator", "preview"]) {
            Self::of(&[Other])
        } else if looks_up || has_word(own_name, &["create", "update", "add", "post", "send", "delete", "set", "write"])
        {
            Self::default()
        } else if named.named.iter().any(|kind| *kind != Other) {
            named
        } else if has_word(own_name, &["run", "exec", "execute", "eval", "evaluate"]) {
            Self::of(&[Other])
        } else {
            Self::default()
        }
    }
}

/// The kind of check that a word names, if it does.
pub(super) fn kind(word: &str) -> Option<RunKind> {
    if let Tool(kind) | Word(kind) = look_up(&NAMES, word)? { Some(*kind) } else { None }
}

/// Whether a script is in a folder of tests, where it may be a test or a helper.
fn is_among_tests(script: &str) -> bool {
    script.split(['/', '\\']).rev().skip(1).take(3).any(|folder| matches!(folder, "test" | "tests" | "spec"))
}

fn remember(kinds: &mut Vec<RunKind>, kind: RunKind) {
    if !kinds.contains(&kind) {
        kinds.push(kind);
    }
}

#[test]
fn every_name_can_be_found() {
    assert_eq!(crate::words::misspelt(&NAMES), [""; 0]);
}
