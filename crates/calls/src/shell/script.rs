//! What an inline Python, JavaScript, Ruby, Perl or PHP script does, from the names it calls and its short literals.

use std::ops::Range;

use crate::path;
use crate::words::{Names, look_up};

#[derive(Clone, Copy, PartialEq)]
enum Name {
    /// Opens its first argument, in the mode that follows.
    Open,
    /// Writes or removes its first argument.
    WritesArgument,
    /// Writes its second argument.
    WritesSecond,
    /// A method that writes the path it is called on.
    WritesReceiver,
    Reads,
    Searches,
    Spawns,
    Import,
    /// A module for handling data and files. Importing any other means trying out code.
    Plumbing,
}

static NAMES: Names<Name> = phf::phf_map! {
    "open" | "fopen" | "opensync" => Name::Open,
    "writefile" | "writefilesync" | "appendfile" | "appendfilesync" | "writetextfile" | "writetextfilesync"
        | "createwritestream" | "fileputcontents" | "unlinksync" | "rmsync" | "renamesync" | "rmtree"
        | "tocsv" => Name::WritesArgument,
    "copyfile" | "copyfilesync" | "cpsync" | "copytree" | "copy2" => Name::WritesSecond,
    "writetext" | "writebytes" | "unlink" => Name::WritesReceiver,
    "readfile" | "readfilesync" | "readtextfile" | "readtext" | "readbytes" | "filegetcontents" | "readcsv"
        | "loadfile" => Name::Reads,
    "glob" | "rglob" | "listdir" | "scandir" | "iterdir" | "readdir" | "readdirsync" | "walk" | "urlopen" | "fetch"
        | "requests" | "httpx" | "sqlite3" => Name::Searches,
    "subprocess" | "system" | "popen" | "execsync" | "execfilesync" | "spawn" | "spawnsync"
        | "childprocess" => Name::Spawns,
    "import" | "from" | "require" => Name::Import,
    "json" | "sys" | "os" | "re" | "io" | "csv" | "yaml" | "toml" | "tomllib" | "pathlib" | "path" | "fs"
        | "collections" | "itertools" | "functools" | "textwrap" | "datetime" | "time" | "math" | "statistics"
        | "string" | "base64" | "hashlib" | "shutil" | "fileinput" | "pprint" | "html" | "xml" | "urllib" | "gzip"
        | "zipfile" | "struct" | "util" | "difflib" | "unicodedata" => Name::Plumbing,
};

#[derive(Default)]
pub(crate) struct Script<'a> {
    /// The files it writes; `None` for one that isn't named by a literal.
    pub writes: Vec<Option<&'a str>>,
    /// Every literal that looks like a file's name.
    pub files: Vec<&'a str>,
    pub reads: bool,
    pub searches: bool,
    /// It starts programs or imports code to try.
    pub runs: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Name(&'a str),
    /// A string that may be a path, a mode or a module. Any other is empty.
    Text(&'a str),
    Mark(u8),
}

/// Scripts are judged by this many tokens, which bounds memory.
const MAX_TOKENS: usize = 50_000;
/// How many variables and files are remembered.
const MAX_NAMES: usize = 64;

pub(crate) fn read(source: &str) -> Script<'_> {
    let mut tokens = Vec::new();
    tokenize(source, &mut |token, _| {
        if tokens.len() < MAX_TOKENS {
            tokens.extend(token);
        }
    });
    let mut script = Script::default();
    let mut variables = Vec::new();
    for at in 0..tokens.len() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        match (tokens[at], after) {
            (Token::Text(file), _) if path::looks_like_file(file) && script.files.len() < MAX_NAMES => {
                script.files.push(file);
            }
            (Token::Name(name), [Token::Mark(b'='), value @ ..]) => {
                let value = argument(value, &variables);
                variables.retain(|(known, _)| *known != name);
                variables.extend(value.filter(|_| variables.len() < MAX_NAMES).map(|value| (name, value)));
            }
            (Token::Name(name), _) => script.call(name, before, after, &variables),
            _ => {}
        }
    }
    script
}

impl<'a> Script<'a> {
    fn call(&mut self, name: &str, before: &[Token<'a>], after: &[Token<'a>], variables: &[(&'a str, &'a str)]) {
        let owner = match before {
            [.., Token::Name(owner), Token::Mark(b'.')] => *owner,
            _ => "",
        };
        let meaning = match (owner, name) {
            ("Bun" | "File" | "IO", "write") | ("os", "remove" | "unlink" | "rename" | "replace") => {
                Name::WritesArgument
            }
            ("shutil", "copy" | "move") => Name::WritesSecond,
            ("Bun", "file") | ("File", "read") => Name::Reads,
            _ => match look_up(&NAMES, name) {
                Some(meaning) => *meaning,
                None => return,
            },
        };
        let arguments = after.strip_prefix(&[Token::Mark(b'(')]);
        let receiver = || match before {
            [.., Token::Mark(b'('), Token::Text(file), Token::Mark(b')'), Token::Mark(b'.')] => Some(*file),
            _ => argument(&[Token::Name(owner)], variables),
        };
        let target = match (meaning, arguments) {
            (Name::Open, _) => match write_mode(arguments.unwrap_or(after)) {
                None => return self.reads = true,
                Some(0) => receiver(),
                Some(_) => argument(arguments.unwrap_or(after), variables),
            },
            (Name::WritesArgument, Some(arguments)) => argument(arguments, variables),
            (Name::WritesSecond, Some([_, Token::Mark(b','), second @ ..])) => argument(second, variables),
            (Name::WritesSecond, Some(_)) => None,
            (Name::WritesReceiver, Some(_)) => receiver(),
            (Name::Reads, _) => return self.reads = true,
            (Name::Searches, _) => return self.searches = true,
            (Name::Spawns, _) => return self.runs = true,
            (Name::Import, _) => return self.import(name, before, arguments.unwrap_or(after)),
            _ => return,
        };
        if self.writes.len() < MAX_NAMES {
            self.writes.push(target.filter(|file| !file.is_empty()));
        }
    }

    fn import(&mut self, keyword: &str, before: &[Token], after: &[Token]) {
        let starts_statement = matches!(before.last(), None | Some(Token::Mark(b'\n' | b';')));
        let module = match after {
            [Token::Text(file), ..] if file.ends_with(".json") => return self.reads = true,
            [Token::Text(module), ..] => module.trim_start_matches("node:").split('/').next().unwrap_or(""),
            // `import x from "y"` is judged at its `from`.
            [Token::Name(_), Token::Name("from"), ..] => return,
            [Token::Name(module), ..] if starts_statement && keyword != "require" => module,
            _ => return,
        };
        self.runs |= !matches!(look_up(&NAMES, module), Some(Name::Plumbing | Name::Searches));
    }
}

/// The path that an expression stands for: a literal, `Path(literal)`, or a variable that holds one.
fn argument<'a>(tokens: &[Token<'a>], variables: &[(&'a str, &'a str)]) -> Option<&'a str> {
    match tokens {
        [Token::Name("pathlib"), Token::Mark(b'.'), _, Token::Mark(b'('), Token::Text(file), ..]
        | [Token::Name("Path"), Token::Mark(b'('), Token::Text(file), ..] => Some(*file),
        [_, Token::Mark(b'+' | b'/' | b'.' | b'(' | b'['), ..] => None,
        [Token::Text(file), ..] => Some(*file),
        [Token::Name(name), ..] => variables.iter().find(|(known, _)| known == name).map(|(_, file)| *file),
        _ => None,
    }
    .filter(|file| !file.is_empty())
}

/// Where, among the arguments of an `open`, a mode for writing is.
fn write_mode(arguments: &[Token]) -> Option<usize> {
    let mut depth = 0;
    let mut inside = arguments.iter().take(24).take_while(|token| {
        depth += i32::from(**token == Token::Mark(b'(')) - i32::from(**token == Token::Mark(b')'));
        depth >= 0 && !matches!(token, Token::Mark(b'\n' | b';'))
    });
    inside.position(|token| matches!(token, Token::Text(mode) if is_write_mode(mode)))
}

fn is_write_mode(text: &str) -> bool {
    matches!(text, "w" | "wb" | "wt" | "w+" | "a" | "ab" | "a+" | "x" | "r+" | "rb+" | "r+b" | ">" | ">>")
}

/// The spans of the comments and literals that [`read`] takes no notice of, without their delimiters.
pub(crate) fn free_text(source: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    tokenize(source, &mut |token, span| {
        if matches!(token, None | Some(Token::Text(""))) && !span.is_empty() {
            spans.push(span);
        }
    });
    spans
}

/// Calls `visit` with each token, or with `None` for a comment.
fn tokenize<'a>(source: &'a str, visit: &mut dyn FnMut(Option<Token<'a>>, Range<usize>)) {
    let bytes = source.as_bytes();
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let mut at = 0;
    while at < bytes.len() {
        let rest = &bytes[at..];
        match rest {
            [b' ' | b'\t' | b'\r' | b'$', ..] => at += 1,
            [b'#', b' ', ..] | [b'/', b'/', b' ', ..] => {
                let end = at + super::scan::until(rest, b'\n');
                visit(None, at + if rest[0] == b'#' { 2 } else { 3 }..end);
                at = end;
            }
            [quote @ (b'\'' | b'"' | b'`'), ..] => {
                let fence = if rest.starts_with(&[*quote; 3]) { &rest[..3] } else { &rest[..1] };
                let start = at + fence.len();
                let mut end = start;
                while end < bytes.len() && !bytes[end..].starts_with(fence) {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                let text = &source[start..end.min(bytes.len())];
                let is_module = text.len() < 40
                    && matches!(
                        look_up(&NAMES, text.trim_start_matches("node:")),
                        Some(Name::Plumbing | Name::Searches)
                    );
                let is_path = path::looks_like_file(text)
                    || (text.len() < 200 && text.contains('/') && !text.contains([' ', '\n', '<']));
                let kept = if is_path || is_module || is_write_mode(text) { text } else { "" };
                visit(Some(Token::Text(kept)), start..start + text.len());
                at = end + fence.len();
            }
            [first, ..] if is_name(first) => {
                let end = at + rest.iter().take_while(|byte| is_name(byte)).count();
                // The `r` or `f` before a Python string is not a name.
                if !(end - at == 1 && matches!(bytes.get(end), Some(b'\'' | b'"'))) {
                    visit(Some(Token::Name(&source[at..end])), at..end);
                }
                at = end;
            }
            _ => {
                visit(Some(Token::Mark(rest[0])), at..at + 1);
                at += 1;
            }
        }
    }
}

#[test]
fn every_name_can_be_found() {
    assert_eq!(crate::words::misspelt(&NAMES), [""; 0]);
}
