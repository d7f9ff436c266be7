//! Where a value ends, and whether it is a secret or only code, a placeholder or the rest of a sentence.

use std::ops::Range;

use super::site::{Quoting, REACH, Site, Syntax, Telling, is_among, is_word, run};
use crate::head;

/// What stands in for a secret.
pub const MASK: &str = "[masked]";

/// How far a value runs. One in quotes always runs to their end.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// The pattern has a group for it.
    Captured,
    Quoted,
    /// To the next space.
    Bare,
    /// To the end of the clause.
    Phrase,
    Line,
    /// To the end of the line, or to the next flag of the command that it is in.
    Header,
    /// To this separator of a query or a connection string.
    Field(char),
    /// A word in a Markdown table.
    Cell,
    /// The lines of a YAML block.
    Indented,
    /// The body of a PEM block.
    Block,
    /// One of the others, as the assignment's form suggests.
    Assigned,
}

/// What shows that a value is a secret.
#[derive(Clone, Copy, PartialEq)]
pub enum Proof {
    Any,
    /// It is unlike a word.
    Odd,
    /// It is `name=value`.
    Pair,
    /// It is not the group in `-u 1000:1000`.
    NoNumber,
    /// It is not the next flag.
    Argument,
    /// It depends on how telling the name is.
    Setting,
    /// It is odd, or in quotes after a name that leaves no doubt.
    Named,
    /// It is odd, or ends a sentence such as "the password is swordfish".
    Said,
}

/// Words that stand where a value would, in code and in sentences about secrets.
const NO_VALUE: &str = "true false null none nil undefined yes no string str int number bool boolean any text bytes \
    await new self this required optional the a an not it is in if and or to for with that flag option argument";
/// What a password is said to be, apart from words with an adjective's or a participle's ending.
const QUALITIES: &str = "wrong right correct incorrect empty blank valid invalid set unset fine ok okay weak strong \
    short long secret safe secure bad good there here gone lost sent kept shown hidden known unknown different same \
    reset null default plaintext present absent mandatory";
const PROGRAMS: &str = "npm npx pnpm yarn bun node deno make cargo go python python3 pytest uv docker curl git gh psql \
    bash sh java mvn bundle rails php dotnet terraform aws kubectl";

pub fn captured(site: &Site, span: Range<usize>, proof: Proof) -> Option<Range<usize>> {
    let value = &site.text[span.clone()];
    let is_secret = !value.is_empty() && !is_reference(value, site) && proof.holds(site, span.clone(), true);
    is_secret.then_some(span)
}

pub fn starting_at(site: &Site, start: usize, extent: Extent, proof: Proof) -> Option<Range<usize>> {
    let mut quoting = site.quoting;
    quoting.advance(site.text, start);
    let rest = &site.text[start..];
    let extent = if extent == Extent::Assigned { assigned(site, start)? } else { extent };
    if extent == Extent::Block {
        return Some(start..start + key_block(rest)).filter(|span| span.len() >= 8);
    }
    if extent == Extent::Cell && quoting.syntax == Syntax::Shell {
        return None;
    }
    let read = |rest: &str| match quoted(rest, quoting) {
        Some(inner) => (start + inner.start..start + inner.end, true),
        None if extent == Extent::Quoted => (start..start, false),
        None if extent == Extent::Indented => (start..start + indented(&site.text[..start], rest), true),
        None => (start..start + unquoted(rest, extent, quoting), false),
    };
    // The value is judged by its start, and only a secret is read to its end.
    let (span, is_quoted) = read(head(rest, REACH));
    let value = &site.text[span.clone()];
    if value.strip_prefix(MASK).is_some_and(|more| !more.starts_with(char::is_alphanumeric)) {
        return Some(span.start..span.start + MASK.len());
    }
    let is_secret = !value.is_empty()
        && !is_reference(value, site)
        && (is_quoted || !is_code(value, site))
        && proof.holds(site, span, is_quoted);
    is_secret.then(|| read(rest).0)
}

impl Proof {
    fn holds(self, site: &Site, span: Range<usize>, is_quoted: bool) -> bool {
        let (sign, value) = (&site.text[site.word.end..span.start], &site.text[span.clone()]);
        let first = first_word(value);
        let telling = site.telling();
        let is_number = value.bytes().all(|byte| byte.is_ascii_digit());
        let is_label =
            first.contains(['/', ':', '[', '{', '(']) || first.split('-').any(|part| part.len() > 4 && !is_odd(part));
        let is_odd = is_odd(first) && (telling > Telling::Faint || (first.len() >= 8 && !is_number && !is_label));
        match self {
            Self::Any => true,
            Self::Odd => is_odd,
            Self::Pair => first.contains('='),
            Self::NoNumber => !is_number && !value.starts_with(['/', '\\']),
            Self::Argument => !value.starts_with('-') && (is_odd || telling > Telling::Faint),
            Self::Setting if is_odd => true,
            Self::Setting if is_number && telling < Telling::Password => false,
            Self::Setting => match telling {
                Telling::Faint => sign == "=" && site.name().eq_ignore_ascii_case("pass"),
                _ if is_quoted || sign == "=" => true,
                Telling::Common => site.starts_line() && first == value,
                _ => site.starts_line() || !sign.contains('='),
            },
            Self::Named if site.is_declared() => telling >= Telling::Sure || is_odd,
            Self::Named if site.before().ends_with('$') || (!is_quoted && value.starts_with(['(', '`'])) => false,
            Self::Named if !is_quoted && value.trim_end_matches('=').contains('=') => false,
            Self::Named => {
                let is_sure = if sign.contains(',') { site.is_capitals() } else { telling == Telling::Password };
                (is_odd && (telling > Telling::Faint || !is_quoted))
                    || (is_quoted && is_sure && telling >= Telling::Sure && !sign.ends_with('`'))
            }
            Self::Said => {
                let next = site.text[span.end..].trim_start_matches(['.', ',']);
                let ends = next.is_empty() || next.starts_with(['\n', '\r']) || next.len() < site.text.len() - span.end;
                let is_quality = is_among(value, QUALITIES)
                    || ["ed", "ing", "ly", "ble", "?", "!"].iter().any(|ending| value.ends_with(ending));
                let lead = sign.trim_end_matches(['"', '\'', '`', '“']);
                let is_stated = lead.ends_with(" is ") || lead.ends_with(": ");
                is_odd || (telling == Telling::Password && (is_quoted || (is_stated && ends && !is_quality)))
            }
        }
    }
}

/// The extent of the value after `=` or `:`, unless that is no assignment.
fn assigned(site: &Site, start: usize) -> Option<Extent> {
    let (before, sign, rest) = (site.before(), &site.text[site.word.end..start], &site.text[start..]);
    // These are a comparison, a path in Rust, an empty variable and a place in a file.
    if rest.starts_with(['=', ':']) || sign == "= " || (sign.starts_with(':') && before.ends_with('/')) {
        return None;
    }
    if sign != "=" {
        return Some(if site.starts_line() && site.quoting.syntax == Syntax::Text {
            Extent::Line
        } else {
            Extent::Phrase
        });
    }
    if before.ends_with(['?', '&']) || before.ends_with("&amp;") {
        return Some(Extent::Field('&'));
    }
    if before.ends_with(';') && (site.quoting.syntax == Syntax::Text || site.quoting.open.is_some()) {
        return Some(Extent::Field(';'));
    }
    let next = head(rest, REACH).split(' ').nth(1).unwrap_or_default();
    let is_command = is_among(next, PROGRAMS) || next.contains(['=', '/']) || next.starts_with(['-', '&', '|', '\\']);
    let is_alone = match site.quoting.syntax {
        Syntax::Text => site.starts_line(),
        Syntax::Shell => ["-e ", "--env "].iter().any(|flag| before.trim_end_matches(['"', '\'']).ends_with(flag)),
    };
    Some(if is_alone && !is_command { Extent::Line } else { Extent::Bare })
}

/// What is inside the quotes that `rest` starts with. They may be escaped, tripled or never closed.
fn quoted(rest: &str, quoting: Quoting) -> Option<Range<usize>> {
    let escapes = run(rest.as_bytes(), |byte| byte == b'\\');
    let quote = rest[escapes..].chars().next().filter(|c| "\"'`“‘«".contains(*c))?;
    let is_shell = quoting.syntax == Syntax::Shell;
    let is_tripled = rest.starts_with("\"\"\"") || rest.starts_with("'''");
    let start = if is_tripled { 3 } else { escapes + quote.len_utf8() };
    // In `grep "token=" a.txt` the quote closes a string, and in a shell a backquote starts a command.
    if (escapes == 0 && quoting.open == Some(quote) && !rest[start..].starts_with(char::is_alphanumeric))
        || (is_shell && quote == '`')
    {
        return Some(0..0);
    }
    let closing = match quote {
        '“' => "”",
        '‘' => "’",
        '«' => "»",
        _ => &rest[..start],
    };
    let mut chars = rest[start..].char_indices().map(|(at, c)| (start + at, c));
    while let Some((at, c)) = chars.next() {
        let is_doubled = closing == "'" && rest[at..].starts_with("''");
        if is_doubled || (c == '\\' && escapes == 0 && !(is_shell && quote == '\'')) {
            chars.next();
        } else if c == '\n' || rest[at..].starts_with(closing) || (is_shell && quoting.open == Some(c)) {
            return Some(start..at);
        }
    }
    Some(start..rest.len())
}

/// The length of a value with no quotes of its own.
fn unquoted(rest: &str, extent: Extent, Quoting { syntax, open, .. }: Quoting) -> usize {
    let is_shell = syntax == Syntax::Shell;
    let ends = |&(at, c): &(usize, char)| {
        let next = &rest[at + c.len_utf8()..];
        let starts = |list: &[&str]| list.iter().any(|start| next.starts_with(start));
        match c {
            '\n' | '\r' | '，' | '。' => true,
            '\\' => starts(&["\"", "'", "\n"]) || (open.is_some() && starts(&["n"])),
            '"' | '\'' | '`' => is_shell || open == Some(c),
            '$' => is_shell && starts(&["("]),
            _ if extent == Extent::Field(c) => true,
            ' ' | '\t' | ';' | '&' | '|' | '<' | '>' | '(' | ')' if is_shell && open.is_none() => {
                !rest[..at].ends_with('\\')
            }
            ' ' | '\t' => match extent {
                Extent::Line => false,
                Extent::Header | Extent::Phrase => starts(&["&& ", "|| ", "| ", "> ", "-"]),
                Extent::Field(';') => is_shell && !head(next, 40).contains(';'),
                _ => true,
            },
            ',' | ';' | '.' => extent == Extent::Phrase && starts(&[" "]),
            _ => false,
        }
    };
    let value = rest[..rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)].trim_end();
    value.trim_end_matches([',', ';', '.', ')', '}', ' ']).len()
}

/// The length of the lines that are indented as far as the first.
fn indented(before: &str, rest: &str) -> usize {
    let indent = &before[before.trim_end_matches(' ').len()..];
    rest.match_indices('\n').map(|(at, _)| at).find(|at| !rest[at + 1..].starts_with(indent)).unwrap_or(rest.len())
}

/// A whole block may have headers and indentation. One that was cut short ends with its base64.
fn key_block(rest: &str) -> usize {
    let ends = |pair: &[u8]| pair == b"--" || !(is_word(pair[0]) || b".+/=\\\r\n\t :,".contains(&pair[0]));
    let whole =
        rest.as_bytes().windows(2).position(ends).filter(|end| rest.as_bytes()[*end..].starts_with(b"-----END"));
    whole.unwrap_or_else(|| run(rest.as_bytes(), |byte| byte.is_ascii_alphanumeric() || b"+/=\\\r\n".contains(&byte)))
}

fn first_word(value: &str) -> &str {
    value.split([' ', '\t']).next().unwrap_or_default()
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
}

/// A variable, a substitution or a placeholder, which says where a secret is and is none itself.
fn is_reference(value: &str, site: &Site) -> bool {
    let is_variable = |name: &str| is_name(name) || !name.contains(|c: char| !matches!(c, 'A'..='Z' | '0'..='9' | '_'));
    let is_literal = site.text[site.word.end..].starts_with("='");
    let variable = if is_literal { value } else { first_word(value) };
    variable.strip_prefix('$').is_some_and(is_variable)
        || ["${", "$(", "{{", "$env:", "%s", "…", "...", "***"].iter().any(|start| value.starts_with(start))
        || (value.starts_with('<') && value.contains('>') && !value.contains(|c: char| c.is_ascii_digit()))
        || value.strip_prefix('{').is_some_and(|inner| is_name(inner.trim_end_matches('}')) || inner.starts_with(MASK))
        || (is_name(value) && value.contains('_') && !value.contains(char::is_lowercase))
        || (site.quoting.syntax == Syntax::Shell && value.contains("$(") && !is_literal)
}

/// An expression, a type, a path or a word of grammar.
fn is_code(value: &str, site: &Site) -> bool {
    let first = first_word(value).trim_end_matches([',', ';', ')']);
    let (callee, arguments) = first.split_at(first.find(['(', '[', '<']).unwrap_or(first.len()));
    let is_chain = callee.split(['.', ':', '&', '?', '!']).filter(|part| !part.is_empty()).all(is_name);
    // A password may have a bracket in it, but then digits follow and no quote does.
    let is_call = !arguments.is_empty() && (arguments.contains(['"', '\'']) || !is_odd(&arguments[1..]));
    let is_called = site.text[site.word.end..].trim_start_matches(['=', ':', ' ']).strip_prefix(value);
    let is_expression = is_chain
        && ((!is_odd(callee) && (is_call || callee.contains(['.', ':']) || callee.starts_with('&')))
            || is_called.is_some_and(|more| more.starts_with('(')));
    // `NAME=value` is an environment's, where nothing is an expression.
    let is_environment = site.is_capitals() && site.text[site.word.end..].starts_with('=');
    let is_passphrase = site.telling() == Telling::Password && site.starts_line() && is_among(first, "the a an");
    (is_among(first, NO_VALUE) && !is_passphrase)
        || (is_expression && !is_environment)
        || !first.contains(char::is_alphanumeric)
        || ["./", "../", "~/", "http://", "https://"].iter().any(|start| first.starts_with(start))
        || (first.starts_with('/') && first[1..].split('/').next().is_some_and(|top| is_name(top) && !is_odd(top)))
}

/// Tells `hunter2` and `p@ssword` from a word, a file's name or a version.
pub fn is_odd(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_ascii() || "\"'`*(),.:;?".contains(c));
    let bytes = word.as_bytes();
    let has = |class: fn(&u8) -> bool| bytes.iter().any(class);
    let is_file = word.split(':').next().and_then(|path| path.rsplit_once('.')).is_some_and(|(_, extension)| {
        (1..=4).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_lowercase())
    });
    let is_mixed = || {
        (has(u8::is_ascii_digit) && (has(u8::is_ascii_alphabetic) || bytes.iter().all(u8::is_ascii_digit)))
            || (has(u8::is_ascii_alphabetic)
                && bytes[1..bytes.len() - 1].iter().any(|byte| b"!@#$%^&*+".contains(byte)))
            || bytes.windows(5).any(|five| five[..4].iter().all(u8::is_ascii_uppercase) && five[4].is_ascii_lowercase())
    };
    bytes.len() >= 6 && !is_file && !word.starts_with('-') && is_mixed()
}
