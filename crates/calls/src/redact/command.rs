//! Cuts file contents out of a shell command, and leaves what says what the command does.

use std::borrow::Cow;
use std::ops::Range;

use crate::shell::act::Act;
use crate::shell::lex::{self, Command, Dialect, Item, Word};
use crate::shell::{MAX_NESTING, args, line, meaning, scope, script};
use crate::words::is_any_of;
use crate::{Settings, patch};

/// Stands for text that was left out.
const CUT: &str = "…";
/// Programs whose expressions hold old and new text of the files they edit.
const EDITORS: &[&str] = &["sed", "gsed", "perl", "ruby", "awk", "gawk", "yq", "sd"];
/// A longer argument is a document of some kind, whatever takes it.
const MAX_ARGUMENT: usize = 1024;

type Cut = (Range<usize>, Cow<'static, str>);

struct Cutter<'c> {
    settings: Settings<'c>,
    dialect: Dialect,
    depth: usize,
    cuts: Vec<Cut>,
    /// Printed text and variables' values, which are content only if the line writes a file.
    if_written: Vec<Cut>,
    writes: bool,
}

pub(super) fn strip(line: &str, dialect: Dialect, settings: Settings) -> String {
    strip_nested(line, dialect, settings, 0, false)
}

/// The lines of a patch that name files, or the mark of a cut if there are none.
pub(super) fn outline(text: &str) -> String {
    Some(patch::outline(text)).filter(|outline| !outline.is_empty()).unwrap_or_else(|| CUT.into())
}

fn strip_nested(line: &str, dialect: Dialect, settings: Settings, depth: usize, writes: bool) -> String {
    let mut cutter = Cutter { settings, dialect, depth, cuts: Vec::new(), if_written: Vec::new(), writes };
    lex::walk(line, dialect, &mut |item| {
        if let Item::Command(command) = item {
            cutter.command(command);
        }
    });
    if cutter.writes {
        cutter.cuts.append(&mut cutter.if_written);
    }
    splice(line, cutter.cuts)
}

impl Cutter<'_> {
    fn command(&mut self, command: &Command) {
        let act = meaning::of(command, self.dialect, self.settings).act;
        let redirects = command.outputs.iter().any(|output| !output.text.starts_with("/dev/"));
        self.writes |= redirects || matches!(act, Act::Edit(..) | Act::Patch(_) | Act::Script(_));

        // The one word that is itself a program or a patch, and what is left of it.
        let program = match act {
            Act::Patch(Some(word)) => Some((word, outline(&word.text))),
            Act::Script(word) => Some((word, strip_script(&word.text))),
            Act::Shell(word, _) if self.depth >= MAX_NESTING => Some((word, CUT.into())),
            Act::Shell(word, dialect) => {
                Some((word, strip_nested(&word.text, dialect, self.settings, self.depth + 1, redirects)))
            }
            _ => None,
        };
        for document in &command.documents {
            let kept = program.as_ref().filter(|(word, _)| word.span == document.word.span);
            if document.is_heredoc && !document.word.text.is_empty() {
                let body = kept.map_or(CUT, |(_, text)| text.strip_suffix('\n').unwrap_or(text));
                self.cuts.push((document.word.span.clone(), [body, "\n"].concat().into()));
            } else if !document.is_heredoc && kept.is_none() {
                self.cuts.extend(blank(&document.word, command));
            }
        }
        if let Some((word, text)) = program.filter(|(word, text)| word.text != *text)
            && !command.documents.iter().any(|document| document.is_heredoc && document.word.span == word.span)
        {
            let quoted = self.quote(&text);
            self.replace(word, quoted, command);
        }

        match act {
            Act::Print(words) => {
                let texts = words.0.iter().filter(|word| !is_any_of(&word.text, &["-n", "-e"]));
                self.if_written.extend(texts.flat_map(|word| blank(word, command)));
            }
            Act::Assign(words) => {
                for word in words
                    .0
                    .iter()
                    .filter(|word| command.substitutions.iter().all(|inner| !word.span.contains(&inner.start)))
                {
                    if let Some((name, _)) =
                        args::assignment(&word.text).filter(|(_, value)| !scope::is_path_like(value))
                    {
                        self.if_written.push((word.span.clone(), [name, "='", CUT, " '"].concat().into()));
                    }
                }
            }
            Act::Run | Act::Check(_) | Act::Commit => {
                let long = command.words.iter().skip(1).filter(|word| word.text.len() > MAX_ARGUMENT);
                self.cuts.extend(long.flat_map(|word| blank(word, command)));
            }
            Act::Edit(_, files) => self.edit_arguments(command, &files),
            // PowerShell can keep text in a variable.
            Act::Nothing if self.dialect == Dialect::Windows => self.edit_arguments(command, &[]),
            _ => {}
        }
    }

    /// Cuts the new text that `sed -i` or `Set-Content` is given.
    fn edit_arguments(&mut self, command: &Command, files: &[&str]) {
        let mut after_editor = false;
        for word in command.words.iter().filter(|word| !files.contains(&&*word.text)) {
            let is_text = word.text.contains('\n')
                || (after_editor && !matches!(&*word.text, "inplace" | ".bak" | ".orig" | "e" | "eval" | ";" | "+"));
            after_editor |= EDITORS.contains(&crate::path::file_name(&word.text))
                || is_any_of(&word.text, &["-Value", "Set-Content", "Add-Content"]);
            if is_text && !word.text.is_empty() && !word.text.starts_with('-') {
                self.if_written.extend(blank(word, command));
            }
        }
    }

    /// Replaces a word. The commands substituted in it are kept, at its end.
    fn replace(&mut self, word: &Word, mut text: String, command: &Command) {
        let mut cuts = blank(word, command);
        if let [first, _, ..] = &mut cuts[..] {
            text.push_str("\" ");
            first.1 = text.into();
        } else {
            cuts = vec![(word.span.clone(), text.into())];
        }
        self.cuts.append(&mut cuts);
    }

    fn quote(&self, text: &str) -> String {
        match self.dialect {
            Dialect::Posix => line::quote(text),
            Dialect::Windows => {
                ["\"", &text.replace('`', "``").replace('"', "`\"").replace("$(", "`$("), "\""].concat()
            }
        }
    }
}

/// Cuts that empty a word of everything but the commands substituted in it.
fn blank(word: &Word, command: &Command) -> Vec<Cut> {
    let mut cuts = Vec::new();
    let (mut start, mut text) = (word.span.start, "\"…");
    let first = command.substitutions.partition_point(|inner| inner.start < word.span.start);
    for inner in command.substitutions[first..].iter().take_while(|inner| inner.start < word.span.end) {
        cuts.push((start..inner.start, std::mem::take(&mut text).into()));
        start = inner.end;
    }
    cuts.push((start..word.span.end, if text.is_empty() { "\"" } else { "\"…\"" }.into()));
    cuts
}

/// A script that writes files loses its comments and every literal but paths. Any other loses only long ones.
fn strip_script(source: &str) -> String {
    let longest = if script::read(source).writes.is_empty() { 80 } else { 0 };
    let spans = script::free_text(source).into_iter().filter(|span| span.len() > longest);
    splice(source, spans.map(|span| (span, CUT.into())).collect())
}

fn splice(text: &str, mut cuts: Vec<Cut>) -> String {
    cuts.sort_unstable_by_key(|(span, _)| (span.start, span.end));
    let (mut spliced, mut copied) = (String::new(), 0);
    for (span, replacement) in cuts {
        if span.start >= copied {
            spliced.extend([&text[copied..span.start], &replacement]);
            copied = span.end;
        }
    }
    spliced + &text[copied..]
}
