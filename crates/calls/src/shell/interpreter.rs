//! Python, Node and the like, which may be given a module, an inline script or a file.

use super::act::{Act, Edit, SEARCH, Step};
use super::args::Args;
use super::files;
use super::lex::Command;

pub(super) fn interpreter<'c>(name: &str, args: Args<'c>, command: &'c Command<'c>) -> Step<'c> {
    let is_line_editor = matches!(name, "perl" | "ruby");
    let mut rest = args;
    while rest.first().starts_with('-') && rest.first() != "-" {
        let option = rest.first();
        let is_cluster =
            is_line_editor && option.len() <= 7 && option.ends_with(['e', 'E']) && !option.starts_with("--");
        let gives_script = match name {
            "php" => option == "-r",
            _ if name.starts_with("py") => option == "-c",
            _ => is_cluster || matches!(option, "-e" | "--eval" | "--print") || (option == "-p" && !is_line_editor),
        };
        match rest.skip(1) {
            module if option == "-m" => return Step::Runs(module),
            after @ Args([script, ..]) if gives_script => {
                let options = Args(&args.0[..args.0.len() - after.0.len()]);
                let files = after.skip(1).operands(&["-e"]);
                return Step::Is(if is_line_editor && options.has_short('i') {
                    Act::Edit(Edit::InPlace, files)
                } else if is_line_editor && (options.has_short('n') || options.has_short('p')) {
                    files::reader(files, command)
                } else {
                    Act::Script(script)
                });
            }
            after => {
                rest = after.skip(usize::from(matches!(
                    option,
                    "-r" | "--require" | "--import" | "--loader" | "-W" | "-X" | "-I"
                )))
            }
        }
    }
    Step::Is(match command.documents.last() {
        Some(document) if matches!(rest.first(), "" | "-") => Act::Script(&document.word),
        _ if rest.0.is_empty() && (args.ask_for_help() || args.has(&["-v"])) => SEARCH,
        _ => Act::Run,
    })
}
