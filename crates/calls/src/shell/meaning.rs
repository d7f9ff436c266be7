//! What one simple command does, once the wrappers around it are peeled off.

use super::act::{Act, Edit, SEARCH, Search, Step};
use super::args::{Args, assignment};
use super::interpreter::interpreter;
use super::lex::{Command, Dialect};
use super::programs::{PROGRAMS, Program};
use super::{files, git, toolchains};
use crate::words::{is_any_of, look_up};
use crate::{CommandRole, RunKind, Settings, path};

pub(crate) struct Meaning<'c> {
    pub act: Act<'c>,
    /// The command inside the wrappers.
    pub words: Args<'c>,
    /// The files it touches are not on this machine.
    pub elsewhere: bool,
}

pub(crate) fn of<'c>(command: &'c Command<'c>, dialect: Dialect, settings: Settings) -> Meaning<'c> {
    /// More wrappers than anyone stacks. Each may scan the words, so a bound keeps the cost linear.
    const MAX_WRAPPERS: usize = 8;
    let (mut words, mut elsewhere) = (Args(&command.words), false);
    for depth in 0..MAX_WRAPPERS {
        let assignments = words.texts().take_while(|text| assignment(text).is_some()).count();
        let step = match words.skip(assignments) {
            Args([]) => Step::Is(Act::Assign(words)),
            // `watch 'ls src'` and `ssh host 'ls src'` take a whole command line.
            Args([line]) if depth > 0 && line.text.contains(' ') => Step::Is(Act::Shell(line, dialect)),
            rest => configured(rest, settings).map_or_else(|| step(rest, command, dialect), Step::Is),
        };
        match step {
            Step::Is(act) => return Meaning { act, words: words.skip(assignments), elsewhere },
            Step::Runs(inner) => words = inner,
            Step::RunsElsewhere(inner) => (words, elsewhere) = (inner, true),
        }
    }
    Meaning { act: Act::Run, words, elsewhere }
}

/// The act that the config's longest matching prefix gives.
fn configured<'c>(words: Args<'c>, settings: Settings) -> Option<Act<'c>> {
    let matched = |prefix: &str| {
        let mut texts = words.texts();
        let same = |part: &str, text: &str| text == part || path::file_name(text) == part.trim_start_matches("./");
        let same_program = |part: &str, text: &str| program_name(part) == program_name(text);
        prefix.split(' ').filter(|part| !part.is_empty()).try_fold(0, |count, part| {
            let text = texts.next()?;
            (same(part, text) || ((count == 0 || part.contains('/')) && same_program(part, text))).then_some(count + 1)
        })
    };
    let prefixes = settings.commands.iter().filter_map(|(prefix, kind)| Some((matched(prefix)?, kind)));
    let (length, kind) = prefixes.filter(|(length, _)| *length > 0).max_by_key(|(length, _)| *length)?;
    let mut files = words.skip(length).operands(&[]);
    files.retain(|file| path::looks_like_file(file));
    Some(match kind {
        CommandRole::Read => Act::Read(files),
        CommandRole::Search => SEARCH,
        CommandRole::Verify => Act::Run,
        CommandRole::Test => Act::Check(RunKind::Test),
        CommandRole::Build => Act::Check(RunKind::Build),
        CommandRole::Types => Act::Check(RunKind::Types),
        CommandRole::Lint => Act::Check(RunKind::Lint),
        CommandRole::Modify => Act::Edit(Edit::InPlace, files),
        CommandRole::Neutral => Act::Nothing,
    })
}

fn step<'c>(words: Args<'c>, command: &'c Command<'c>, dialect: Dialect) -> Step<'c> {
    let (name, args) = (program_name(words.first()), words.skip(1));
    if name == "for" {
        return Step::Is(Act::Loop(args.first(), args.skip(2)));
    }
    if name.starts_with('$') && args.first() == "=" {
        let value = args.skip(1);
        let is_text = value.0.len() == 1 && value.first().contains([' ', '\n']);
        return if is_text { Step::Is(Act::Print(value)) } else { Step::Runs(value) };
    }
    let versionless = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let Some(program) = look_up(&PROGRAMS, name)
        .or_else(|| look_up(&PROGRAMS, versionless))
        .filter(|_| !name.starts_with(['-', '_']) && !is_local(words.first()))
    else {
        return Step::Is(unknown(words, dialect));
    };
    Step::Is(match program {
        Program::Wrapper { valued, operands } => return wrapper(name, args, args.past_options(valued).skip(*operands)),
        Program::Ssh => match args.past_options(&["-i", "-p", "-o", "-l", "-F", "-J", "-L", "-R"]).skip(1) {
            Args([]) if command.documents.is_empty() => Act::Nothing,
            Args([]) => Act::Run,
            inner => return Step::RunsElsewhere(inner),
        },
        Program::Print => Act::Print(args),
        Program::Neutral
            if matches!(name, "tar" | "unzip")
                && args.has(&["-l", "-t", "-tf", "-tzf", "-tvf", "tf", "tzf", "tvf", "--list"]) =>
        {
            SEARCH
        }
        Program::Neutral if matches!(name, "test" | "[" | "[[") && args.has(&["-e", "-f", "-d"]) => {
            Act::Search(Search::Exists)
        }
        Program::Neutral => Act::Nothing,
        Program::Shell | Program::WindowsShell => return shell(program, args, command),
        Program::Interpreter => return interpreter(name, args, command),
        Program::Containers => return toolchains::containers(args),
        Program::Toolchain => return toolchains::toolchain(versionless, args, command),
        Program::Find => return files::find(args),
        _ if args.ask_for_help() => SEARCH,
        Program::Kill => Act::Kill,
        Program::ChangeDirectory => Act::ChangeDirectory(args.operands(&[]).first().unwrap_or(&"~")),
        Program::Declare => Act::Assign(args),
        Program::Search => SEARCH,
        Program::Processes if args.has(&["-k"]) => Act::Kill,
        Program::Processes => Act::Search(Search::Processes),
        Program::Database => toolchains::database(args),
        Program::Tasks => toolchains::tasks(args),
        Program::Service => toolchains::service(args),
        Program::Git => git::git(args, command),
        Program::Forge => git::forge(args),
        _ => files::act(program, name, args, command),
    })
}

/// A program's name without its folder, Windows extension or npm version.
pub(super) fn program_name(word: &str) -> &str {
    let name = path::file_name(word).trim_start_matches('@');
    let name = name.split('@').next().unwrap_or("");
    name.rsplit_once('.')
        .filter(|(_, extension)| is_any_of(extension, &["exe", "cmd", "bat"]))
        .map_or(name, |(stem, _)| stem)
}

/// Whether the word is a path to one of the project's own programs, which may share its name with a known one.
fn is_local(word: &str) -> bool {
    let folder = word[..word.len() - path::file_name(word).len()].trim_end_matches(['/', '\\']);
    !folder.is_empty()
        && !matches!(path::file_name(folder), "bin" | ".bin" | "sbin" | "Scripts")
        && !path::has_drive(word)
        && !word.starts_with('@')
        && !matches!(program_name(word), "gradlew" | "mvnw")
}

fn unknown<'c>(words: Args<'c>, dialect: Dialect) -> Act<'c> {
    let word = words.first();
    let verb = word.split_once('-').map_or("", |(verb, _)| verb);
    let is_cmdlet = dialect == Dialect::Windows || word.starts_with(char::is_uppercase);
    // What is left of an expression or of a cut-off quote is no program.
    let is_fragment = word.starts_with(['-', '[', '{', '}', ',', '=', '+', '*', '#'])
        || word.ends_with([':', ',', '.'])
        || !word.bytes().any(|byte| byte.is_ascii_alphabetic())
        || (word.contains([' ', '\n']) && !word.starts_with(['/', '.', '~', '$']) && !path::has_drive(word))
        || (dialect == Dialect::Windows && word.starts_with(['$', '.']) && !word.contains(['/', '\\']));
    if word.contains("::WriteAll") {
        Act::Edit(Edit::Write, Vec::new())
    } else if word.contains([' ', '\n']) && is_fragment {
        Act::Print(words)
    } else if is_fragment
        || (is_cmdlet && is_any_of(verb, &["select", "sort", "format", "write", "convertto", "convertfrom"]))
    {
        Act::Nothing
    } else if (words.skip(1).ask_for_help() && !is_local(word)) || (is_cmdlet && is_any_of(verb, &["get", "test"])) {
        SEARCH
    } else {
        Act::Run
    }
}

fn wrapper<'c>(name: &str, args: Args<'c>, inner: Args<'c>) -> Step<'c> {
    match (name, inner.first()) {
        ("command", _) if matches!(args.first(), "-v" | "-V") => Step::Is(SEARCH),
        ("env", "") => Step::Is(SEARCH),
        ("rtk", "test" | "err" | "proxy" | "summary") => Step::Runs(inner.skip(1)),
        ("rtk", "read") => Step::Is(Act::Read(inner.skip(1).operands(&["-l", "-m"]))),
        _ => Step::Runs(inner),
    }
}

fn shell<'c>(program: &Program, args: Args<'c>, command: &'c Command<'c>) -> Step<'c> {
    let (line, dialect) = if matches!(program, Program::WindowsShell) {
        (args.after(&["-c", "-Command", "/c", "/C", "/k", "/K", "//c"]), Dialect::Windows)
    } else {
        let options = args.0.len() - args.past_options(&["-o", "-O", "-euo", "-eo"]).0.len();
        (Args(&args.0[..options]).has_short('c').then(|| args.skip(options)), Dialect::Posix)
    };
    Step::Is(match (line, command.documents.last()) {
        (Some(words @ Args([_, _, ..])), _) if dialect == Dialect::Windows => return Step::Runs(words),
        (Some(Args([line, ..])), _) => Act::Shell(line, dialect),
        (_, Some(document)) if args.operands(&[]).is_empty() => Act::Shell(&document.word, dialect),
        _ if args.ask_for_help() => SEARCH,
        _ => Act::Run,
    })
}
