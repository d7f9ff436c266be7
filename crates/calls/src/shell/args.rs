//! Picks options and operands out of a command's words.

use super::lex::Word;
use crate::words::is_any_of;

#[derive(Clone, Copy)]
pub(crate) struct Args<'c>(pub &'c [Word<'c>]);

impl<'c> Args<'c> {
    /// The first word, or the empty string.
    pub fn first(self) -> &'c str {
        self.0.first().map_or("", |word| &word.text)
    }

    pub fn skip(self, count: usize) -> Self {
        Self(self.0.get(count..).unwrap_or(&[]))
    }

    pub fn texts(self) -> impl Iterator<Item = &'c str> {
        self.0.iter().map(|word| &*word.text)
    }

    /// Whether any word, less its `=value`, is in the list.
    pub fn has(self, list: &[&str]) -> bool {
        self.texts().any(|text| list.contains(&text) || is_joined(list, text))
    }

    pub fn ask_for_help(self) -> bool {
        self.texts().any(|text| matches!(text, "--help" | "--version"))
            || (self.0.len() == 1 && matches!(self.first(), "-h" | "-V" | "-version" | "version" | "help"))
    }

    /// Whether a short option is given, alone or in a cluster such as `-pi.bak`.
    pub fn has_short(self, letter: char) -> bool {
        self.texts().filter_map(|text| text.strip_prefix('-')).any(|cluster| {
            let letters = cluster.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or("");
            letters.len() <= 5 && letters.contains(letter)
        })
    }

    /// The words after the first that is in the list. PowerShell's long options match in any letter case.
    pub fn after(self, list: &[&str]) -> Option<Self> {
        self.texts().position(|text| is_listed(list, text)).map(|at| self.skip(at + 1))
    }

    /// The value of one of the listed options, as `--option value` or `--option=value`.
    pub fn value(self, list: &[&str]) -> Option<&'c str> {
        let joined = || self.texts().find_map(|text| text.split_once('=').filter(|(name, _)| list.contains(name)));
        self.after(list).map(Self::first).or_else(|| joined().map(|(_, value)| value))
    }

    /// The words from the first operand on. The options in `valued` take the next word with them.
    pub fn past_options(mut self, valued: &[&str]) -> Self {
        while is_option(self.first()) {
            self = self.skip(1 + usize::from(is_listed(valued, self.first())));
        }
        self
    }

    /// Every word that is neither empty, an option nor the value of one in `valued`.
    pub fn operands(mut self, valued: &[&str]) -> Vec<&'c str> {
        let mut operands = Vec::new();
        loop {
            self = self.past_options(valued);
            match self.0.first() {
                Some(word) if word.text.is_empty() => {}
                Some(word) => operands.push(&*word.text),
                None => return operands,
            }
            self = self.skip(1);
        }
    }
}

fn is_joined(list: &[&str], text: &str) -> bool {
    text.starts_with("--") && text.split_once('=').is_some_and(|(name, _)| list.contains(&name))
}

fn is_listed(list: &[&str], text: &str) -> bool {
    if text.len() > 2 { is_any_of(text, list) } else { list.contains(&text) }
}

/// `-x`, `--name`, a toolchain such as `+nightly`, or cmd's `/x`.
fn is_option(text: &str) -> bool {
    matches!(text.as_bytes(), [b'-', ..] | [b'+', _, ..] | [b'/', b'a'..=b'z' | b'A'..=b'Z'])
}

/// Splits `NAME=value`.
pub(crate) fn assignment(text: &str) -> Option<(&str, &str)> {
    let length = text.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_')?;
    let value = text[length..].strip_prefix('=').or(text[length..].strip_prefix("+="))?;
    (length > 0).then(|| (&text[..length], value))
}
