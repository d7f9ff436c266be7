//! Splits a command line into simple commands, in the order they run.
//!
//! One pass, no recursion, and any text is accepted: an unclosed quote or heredoc just runs to the end.

use std::borrow::Cow;
use std::mem::take;
use std::ops::Range;

use super::scan;

/// Substitutions nested deeper than this are read as plain subshells, which bounds memory.
const MAX_DEPTH: usize = 32;
/// Past this many words, a command keeps only its last one, which is where `cp` and `mv` name their target.
const MAX_WORDS: usize = 1024;
/// Stands for a command substitution in a word's text.
pub(crate) const SUBSTITUTION: &str = "$()";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Posix,
    /// PowerShell and cmd: a backslash is part of a path, and a backtick escapes.
    Windows,
}

#[derive(Default)]
pub(crate) struct Word<'a> {
    /// Without its quotes and escapes. Variables are left as written.
    pub text: Cow<'a, str>,
    pub span: Range<usize>,
}

/// Text given on standard input.
pub(crate) struct Document<'a> {
    pub word: Word<'a>,
    /// A heredoc's body, as opposed to a here-string.
    pub is_heredoc: bool,
}

#[derive(Default)]
pub(crate) struct Command<'a> {
    pub words: Vec<Word<'a>>,
    /// The files that output is redirected to.
    pub outputs: Vec<Word<'a>>,
    pub input: Option<Word<'a>>,
    pub documents: Vec<Document<'a>>,
    /// Where the substitutions in its words are. Their commands have been visited already.
    pub substitutions: Vec<Range<usize>>,
    /// It reads from a pipe.
    pub piped: bool,
    /// Its output goes to a pipe or a substitution.
    pub captured: bool,
    pub joint: Joint,
}

/// What comes between a command and the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Joint {
    /// `;`, `||` or a line's end, after which the next command's exit code is the one that counts.
    #[default]
    Then,
    And,
    Pipe,
    Background,
}

pub(crate) enum Item<'c, 'a> {
    Command(&'c Command<'a>),
    Function(&'c str),
    /// A subshell opens, so a `cd` lasts only until `Leave`.
    Enter,
    Leave,
}

/// What the next word is for.
#[derive(Clone, Copy, Default, PartialEq)]
enum Slot {
    #[default]
    Argument,
    Output,
    Input,
    HereString,
    Delimiter,
    /// The target of `>&`, which is a descriptor if it is a number.
    Duplicate,
}

/// The command being read at one level of substitution.
#[derive(Default)]
struct Frame<'a> {
    command: Command<'a>,
    word: Option<Word<'a>>,
    slot: Slot,
    start: usize,
    backticks: bool,
    quoted: bool,
    subshells: usize,
    /// Between `[[` and `]]`, where `>` and `&&` are not the shell's.
    in_test: bool,
    /// Before the `)` of a `case` pattern.
    in_pattern: bool,
}

struct Lexer<'a, 'v> {
    source: &'a str,
    at: usize,
    windows: bool,
    frame: Frame<'a>,
    outer: Vec<Frame<'a>>,
    /// The heredoc bodies after the current line, to be jumped over at its end.
    bodies: Option<Range<usize>>,
    visit: &'v mut dyn FnMut(Item<'_, 'a>),
}

pub(crate) fn walk<'a>(source: &'a str, dialect: Dialect, visit: &mut dyn FnMut(Item<'_, 'a>)) {
    let windows = dialect == Dialect::Windows;
    let mut lexer = Lexer { source, at: 0, windows, frame: Frame::default(), outer: Vec::new(), bodies: None, visit };
    while lexer.at < source.len() {
        if lexer.frame.quoted { lexer.quoted() } else { lexer.unquoted() }
    }
    while !lexer.outer.is_empty() {
        lexer.close_substitution(0);
    }
    lexer.end_command(0);
}

impl<'a> Lexer<'a, '_> {
    fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.at..]
    }

    fn unquoted(&mut self) {
        let (rest, between_words) = (self.rest(), self.frame.word.is_none());
        if self.frame.in_test && b"<>&|()".contains(&rest[0]) && !self.word_is("]]") {
            return self.literal(0, 1, 0);
        }
        match rest {
            [b' ' | b'\t' | b'\r', ..] => {
                self.end_word();
                self.at += 1;
            }
            [b'\n', ..] => self.end_line(),
            [b'#', ..] if between_words => self.at += scan::until(rest, b'\n'),
            [b'\'', tail @ ..] => self.literal(1, scan::until(tail, b'\''), 1),
            [b'$', b'\'', tail @ ..] => self.literal(2, scan::escaped_until(tail, b'\''), 1),
            [b'@', quote @ (b'\'' | b'"'), b'\r' | b'\n', ..] if between_words => {
                self.literal(2, scan::here_string(&rest[2..], *quote), 2);
            }
            [b'$', ..] if self.windows && between_words && scan::assigned_variable(rest) > 0 => {
                self.literal(0, scan::assigned_variable(rest), 0);
                self.end_word();
                self.literal(0, 1, 0);
                self.end_word();
            }
            [b'"', ..] => self.toggle_quotes(),
            [b';', b';' | b'&', ..] if !self.windows => {
                self.end_command(2);
                self.frame.in_pattern = true;
            }
            [b'&', b'>', ..] => self.redirect(Slot::Output, 2),
            [b'&', b'&', ..] => self.join(Joint::And, 2),
            [b'|', b'|', ..] => self.end_command(2),
            [b'&', ..] if !self.windows => self.join(Joint::Background, 1),
            [b';' | b'&', ..] => self.end_command(1),
            [b'|', b'&', ..] => self.pipe(2),
            [b'|', ..] => self.pipe(1),
            [b'<' | b'>', b'(', ..] => self.open_substitution(2),
            [b'<', b'<', b'<', ..] => self.redirect(Slot::HereString, 3),
            [b'<', b'<', b'-', ..] => self.redirect(Slot::Delimiter, 3),
            [b'<', b'<', ..] => self.redirect(Slot::Delimiter, 2),
            [b'<' | b'>', b'&', ..] => self.redirect(Slot::Duplicate, 2),
            [b'>', b'>' | b'|', ..] => self.redirect(Slot::Output, 2),
            [b'>', ..] => self.redirect(Slot::Output, 1),
            [b'<', ..] => self.redirect(Slot::Input, 1),
            [b'(', ..] => self.open_parenthesis(),
            [b')', ..] => self.close_parenthesis(),
            [b'{' | b'}', ..] if self.windows => self.end_command(1),
            _ => self.expansion_or_text(),
        }
    }

    fn quoted(&mut self) {
        if self.rest()[0] == b'"' { self.toggle_quotes() } else { self.expansion_or_text() }
    }

    /// What reads the same in and out of double quotes.
    fn expansion_or_text(&mut self) {
        let (rest, quoted) = (self.rest(), self.frame.quoted);
        let escape = if self.windows { b'`' } else { b'\\' };
        match rest {
            [first, b'\n', ..] if *first == escape => self.at += 2,
            [first, b'\r', b'\n', ..] if *first == escape => self.at += 3,
            // Before a letter, a backslash is far more often a Windows path than an escape.
            [first, next, ..] if *first == escape && scan::is_escapable(*next, quoted) => self.literal(1, 1, 0),
            [b'$', b'(', b'(', ..] => self.literal(0, 1 + scan::balanced(&rest[1..]), 0),
            [b'$', b'(', ..] => self.open_substitution(2),
            [b'$', b'{', ..] => self.literal(0, scan::braced_variable(rest), 0),
            [b'`', ..] if self.frame.backticks => self.close_substitution(1),
            [b'`', ..] if !self.windows => self.open_substitution(1),
            _ => self.literal(0, scan::plain(rest, quoted), 0),
        }
    }

    /// Adds `length` bytes to the word, skipping the quotes around them.
    fn literal(&mut self, open: usize, length: usize, close: usize) {
        let start = self.at + open;
        self.push(&self.source[start..start + length]);
        self.at = (start + length + close).min(self.source.len());
    }

    fn push(&mut self, text: &'a str) {
        match &mut self.frame.word {
            Some(word) if word.text.is_empty() => word.text = text.into(),
            Some(_) if text.is_empty() => {}
            Some(word) => word.text.to_mut().push_str(text),
            none => *none = Some(Word { text: text.into(), span: self.at..self.at }),
        }
    }

    fn toggle_quotes(&mut self) {
        self.literal(1, 0, 0);
        self.frame.quoted = !self.frame.quoted;
    }

    fn word_is(&self, text: &str) -> bool {
        self.frame.word.as_ref().is_some_and(|word| word.text == text)
    }

    fn end_word(&mut self) {
        let Some(mut word) = self.frame.word.take() else { return };
        word.span.end = self.at;
        let command = &mut self.frame.command;
        match take(&mut self.frame.slot) {
            Slot::Argument => self.argument(word),
            Slot::Duplicate if word.text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') => {}
            Slot::Output | Slot::Duplicate => push_bounded(&mut command.outputs, word),
            Slot::Input => command.input = Some(word),
            Slot::HereString => push_bounded(&mut command.documents, Document { word, is_heredoc: false }),
            Slot::Delimiter => self.heredoc(&word.text),
        }
    }

    fn argument(&mut self, word: Word<'a>) {
        let frame = &mut self.frame;
        let words = &mut frame.command.words;
        if frame.in_pattern {
            frame.in_pattern = word.text != "esac";
        } else if words.is_empty() && is_keyword(&word.text) {
            // Keywords only arrange the commands between them.
        } else if word.text == "in" && words.len() == 2 && words[0].text == "case" {
            words.clear();
            frame.in_pattern = true;
        } else if word.text == "{" && words.len() == 2 && words[0].text == "function" {
            (self.visit)(Item::Function(&words[1].text));
            words.clear();
        } else {
            frame.in_test = if words.is_empty() { word.text == "[[" } else { frame.in_test && word.text != "]]" };
            push_bounded(words, word);
        }
    }

    /// Reads a heredoc's body ahead of time, so that its command is complete when it ends.
    fn heredoc(&mut self, delimiter: &str) {
        let bodies = self.bodies.take().filter(|bodies| bodies.start >= self.at).unwrap_or_else(|| {
            let line_end = self.at + scan::line_end(self.rest());
            line_end..(line_end + 1).min(self.source.len())
        });
        let (body, after) = scan::heredoc(&self.source[bodies.end..], delimiter.trim_start_matches('\\'));
        let word = Word { text: body.into(), span: bodies.end..bodies.end + body.len() };
        push_bounded(&mut self.frame.command.documents, Document { word, is_heredoc: true });
        self.bodies = Some(bodies.start..bodies.end + after);
    }

    fn redirect(&mut self, slot: Slot, length: usize) {
        if ["1", "2", "3", "*"].iter().any(|descriptor| self.word_is(descriptor)) && self.frame.slot == Slot::Argument {
            self.frame.word = None;
        }
        self.end_word();
        self.frame.slot = slot;
        self.at += length;
    }

    fn end_line(&mut self) {
        self.end_word();
        // A pipe may be followed by a line break.
        let awaits_command = self.frame.command.piped && self.frame.command.words.is_empty();
        if !awaits_command {
            self.end_command(0);
        }
        self.at = self.bodies.take().filter(|bodies| bodies.start == self.at).map_or(self.at + 1, |bodies| bodies.end);
    }

    fn pipe(&mut self, length: usize) {
        self.end_word();
        let command = &mut self.frame.command;
        command.captured = true;
        // `cat <<EOF | python` gives the document to `python`.
        let passes_on = matches!(&command.words[..], [only] if only.text == "cat") && command.outputs.is_empty();
        let documents = if passes_on { take(&mut command.documents) } else { Vec::new() };
        self.join(Joint::Pipe, length);
        self.frame.command.piped = documents.is_empty();
        self.frame.command.documents = documents;
    }

    fn join(&mut self, joint: Joint, length: usize) {
        self.frame.command.joint = joint;
        self.end_command(length);
    }

    fn end_command(&mut self, length: usize) {
        self.end_word();
        self.at += length;
        (self.frame.slot, self.frame.in_test) = (Slot::Argument, false);
        let command = &mut self.frame.command;
        command.captured |= !self.outer.is_empty();
        if !(command.words.is_empty() && command.outputs.is_empty() && command.documents.is_empty()) {
            (self.visit)(Item::Command(command));
        }
        command.words.clear();
        command.outputs.clear();
        command.documents.clear();
        command.substitutions.clear();
        (command.input, command.piped, command.captured) = (None, false, false);
        command.joint = Joint::Then;
    }

    fn open_parenthesis(&mut self) {
        let rest = self.rest();
        let is_array = self.frame.word.as_ref().is_some_and(|word| word.text.ends_with(['=', '@']));
        if is_array || scan::is_arithmetic(rest) {
            self.push("$");
            return self.literal(0, scan::balanced(rest), 0);
        }
        self.end_word();
        if let ([b'(', b')', ..], Some(name)) = (rest, self.frame.command.words.last()) {
            (self.visit)(Item::Function(&name.text));
            self.frame.command.words.clear();
            self.at += 2;
        } else if self.frame.in_pattern {
            self.at += 1;
        } else {
            self.open_subshell(1);
        }
    }

    fn open_subshell(&mut self, length: usize) {
        self.end_command(length);
        self.frame.subshells += 1;
        (self.visit)(Item::Enter);
    }

    fn close_parenthesis(&mut self) {
        self.end_word();
        if take(&mut self.frame.in_pattern) {
            self.at += 1;
        } else if self.frame.subshells > 0 {
            self.end_command(1);
            self.frame.subshells -= 1;
            (self.visit)(Item::Leave);
        } else if self.outer.is_empty() {
            self.end_command(1);
        } else {
            self.close_substitution(1);
        }
    }

    fn open_substitution(&mut self, length: usize) {
        if self.outer.len() == MAX_DEPTH {
            self.frame.quoted = false;
            return self.open_subshell(length);
        }
        let makes_temporary = self.rest()[length..].starts_with(b"mktemp");
        self.push(if makes_temporary { "$TMPDIR/tmp" } else { SUBSTITUTION });
        let inner = Frame { start: self.at, backticks: length == 1, ..Frame::default() };
        self.outer.push(std::mem::replace(&mut self.frame, inner));
        self.at += length;
        (self.visit)(Item::Enter);
    }

    fn close_substitution(&mut self, length: usize) {
        self.end_command(length);
        (self.visit)(Item::Leave);
        let span = self.frame.start..self.at;
        self.frame = self.outer.pop().unwrap_or_default();
        push_bounded(&mut self.frame.command.substitutions, span);
    }
}

fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "if" | "then" | "elif" | "else" | "fi" | "while" | "until" | "do" | "done" | "esac" | "!" | "{" | "}"
    )
}

fn push_bounded<T>(list: &mut Vec<T>, item: T) {
    list.truncate(MAX_WORDS - 1);
    list.push(item);
}
