//! A keyword's place in a text: what stands around it, and which quote is open there.

use std::ops::Range;

use crate::{head, tail};

/// How far past a keyword anything is read before it is known to be a secret. This keeps masking linear.
pub const REACH: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Text,
    Shell,
}

/// What a word announces.
#[derive(Clone, Copy, PartialEq)]
pub enum Keyword {
    Name(Telling),
    Authorization,
    Cookie,
    /// The word before `://`.
    Scheme,
    /// The word before a colon with no space after it.
    User,
    /// A program, a flag or a word of some syntax, by the name that the patterns know it by.
    Word(&'static str),
}

/// How surely a name's value is a secret.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Telling {
    /// As `key`: only a value that is unlike a word.
    Faint,
    /// As `token`: any value in a setting, though not in a sentence.
    Common,
    /// As `API_KEY`: any value.
    Sure,
    /// Any value, and a person may have chosen a plain word.
    Password,
}

pub struct Site<'a> {
    pub text: &'a str,
    pub word: Range<usize>,
    pub keyword: Keyword,
    /// At the start of the word.
    pub quoting: Quoting,
}

impl<'a> Site<'a> {
    pub fn before(&self) -> &'a str {
        &self.text[..self.word.start]
    }

    pub fn name(&self) -> &'a str {
        &self.text[self.word.clone()]
    }

    pub fn after(&self) -> &'a str {
        head(&self.text[self.word.end..], REACH)
    }

    pub fn telling(&self) -> Telling {
        if let Keyword::Name(telling) = self.keyword { telling } else { Telling::Common }
    }

    pub fn is_capitals(&self) -> bool {
        !self.name().contains(char::is_lowercase)
    }

    /// Whether the name is given its value with no sign between, as in a Dockerfile or Redis's config.
    pub fn is_declared(&self) -> bool {
        self.name() == "requirepass" || ["ENV ", "setx ", "#define "].iter().any(|verb| self.before().ends_with(verb))
    }

    /// Whether only indentation, a list's mark, `export` or a dotted prefix is before the word on its line.
    pub fn starts_line(&self) -> bool {
        let line = tail(self.before(), 80).rsplit('\n').next().unwrap_or_default();
        let lead = line.trim_end_matches(|c: char| c == '.' || c.is_ascii_alphanumeric());
        matches!(lead.trim_matches(|c: char| !c.is_alphabetic()), "" | "export" | "set" | "ENV")
    }
}

/// Follows quotes along a line.
#[derive(Clone, Copy)]
pub struct Quoting {
    pub syntax: Syntax,
    pub open: Option<char>,
    at: usize,
}

impl Quoting {
    pub fn new(syntax: Syntax) -> Self {
        Self { syntax, open: None, at: 0 }
    }

    pub fn advance(&mut self, text: &str, to: usize) {
        let bytes = text.as_bytes();
        while self.at < to {
            let c = char::from(bytes[self.at]);
            let is_apostrophe =
                || self.syntax == Syntax::Text && bytes[..self.at].last().is_some_and(u8::is_ascii_alphanumeric);
            match c {
                '\n' => self.open = None,
                '\\' if self.open != Some('\'') => self.at += 1,
                _ if self.open == Some(c) => self.open = None,
                '"' | '\'' | '`' if self.open.is_none() && !is_apostrophe() => self.open = Some(c),
                _ => {}
            }
            self.at += 1;
        }
    }
}

pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

/// Whether the word is in a list that spaces separate, in any letter case.
pub fn is_among(word: impl AsRef<[u8]>, list: &str) -> bool {
    list.as_bytes().split(|byte| *byte == b' ').any(|entry| entry.eq_ignore_ascii_case(word.as_ref()))
}

/// The length of the run of bytes at the start that pass the test.
pub fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}
