//! Cuts a paragraph into sentences of folded words.

use std::ops::Range;

use super::code::{BREAK, QUESTION, Word, folded_word, stands_alone, word};

include!(concat!(env!("OUT_DIR"), "/folds.rs"));

/// Stands for inline code, a path, an address or an identifier.
pub const CODE: Word = word("<code>");
/// Stands for a quotation.
pub const QUOTE: Word = word("<quote>");
/// Stands for a number or a version.
pub const NUMBER: Word = word("<number>");

/// Words that open a new clause even without a comma.
const CONJUNCTIONS: [Word; 5] = [word("but"), word("however"), word("although"), word("because"), word("whereas")];
const STOPS: [char; 8] = ['.', '!', '?', '…', '。', '！', '？', '؟'];
const ABBREVIATIONS: [&str; 4] = ["e.g", "i.e", "vs", "cf"];
/// The longest quotation, in bytes. It also bounds the search for a closing mark.
const LONGEST_QUOTE: usize = 1200;

/// What the paragraphs so far were cut into.
#[derive(Default)]
pub struct Split<'a> {
    pub words: Vec<Word>,
    /// Each sentence's place in `words`, and how it was written.
    pub sentences: Vec<(Range<usize>, &'a str)>,
    pub quoted: Vec<&'a str>,
}

pub fn paragraph<'a>(source: &'a str, text: &mut Split<'a>) {
    let first_word = text.words.len();
    let mut splitter = Splitter { source, text, first_word, first_byte: 0, unclosed: Vec::new() };
    let mut at = 0;
    while let Some(next) = source[at..].chars().next() {
        let after = at + next.len_utf8();
        at = match next {
            ' ' => after,
            _ if stands_alone(next) => {
                splitter.text.words.push(word(&source[at..after]));
                after
            }
            _ if next.is_alphanumeric() => splitter.word(at),
            '`' => splitter.quotation(after, '`', CODE),
            '"' | '\'' => splitter.quotation(after, next, QUOTE),
            '“' => splitter.quotation(after, '”', QUOTE),
            '‘' => splitter.quotation(after, '’', QUOTE),
            '«' => splitter.quotation(after, '»', QUOTE),
            '「' => splitter.quotation(after, '」', QUOTE),
            '„' => splitter.quotation(after, '“', QUOTE),
            _ if STOPS.contains(&next) => splitter.stop(at),
            '-' if source[after..].starts_with(|next: char| next.is_alphanumeric()) => after,
            ',' | ';' | ':' | '(' | ')' | '|' | '-' | '—' | '–' | '→' | '，' | '、' | '；' | '：' | '（' | '）'
            | '،' | '؛' | '¿' | '¡' => {
                splitter.pause();
                after
            }
            _ => after,
        };
    }
    splitter.end_sentence(source.len(), false);
}

struct Splitter<'a, 't> {
    source: &'a str,
    text: &'t mut Split<'a>,
    first_word: usize,
    first_byte: usize,
    /// Closing marks already searched for in vain, which keeps the work linear.
    unclosed: Vec<char>,
}

impl Splitter<'_, '_> {
    /// Takes the word or identifier at `start`, and returns its end.
    fn word(&mut self, start: usize) -> usize {
        let rest = &self.source[start..];
        let (length, is_code) = measure(rest);
        let spelling = &rest[..length];
        if ABBREVIATIONS.contains(&spelling) {
            return start + length + usize::from(rest[length..].starts_with('.'));
        }
        if spelling.trim_start_matches('v').starts_with(|first: char| first.is_ascii_digit()) {
            self.text.words.push(NUMBER);
        } else if is_code {
            self.text.words.push(CODE);
        } else {
            let written = folded_word(spelling);
            match SPELLINGS.binary_search(&written) {
                Ok(found) => FOLDED[found].into_iter().filter(|&word| word != 0).for_each(|word| self.push(word)),
                Err(_) => self.push(written),
            }
        }
        start + length
    }

    fn push(&mut self, word: Word) {
        if CONJUNCTIONS.contains(&word) {
            self.pause();
        }
        self.text.words.push(word);
    }

    /// Takes a quotation whose content starts at `start`. A mark that is never closed is skipped.
    fn quotation(&mut self, start: usize, close: char, stand_in: Word) -> usize {
        if self.unclosed.contains(&close) {
            return start;
        }
        let rest = &self.source[start..];
        let is_apostrophe = matches!(close, '\'' | '’');
        let mut before = self.source[..start].chars().rev().skip(1);
        if is_apostrophe && before.next().is_some_and(|last| !last.is_whitespace() && last != '(') {
            return start;
        }
        let closes = |&(at, mark): &(usize, char)| {
            mark == close && !(is_apostrophe && rest[at + mark.len_utf8()..].starts_with(char::is_alphanumeric))
        };
        let Some((end, _)) = rest.char_indices().take(LONGEST_QUOTE).find(closes) else {
            self.unclosed.push(close);
            return start;
        };
        self.text.words.push(stand_in);
        self.text.quoted.push(&rest[..end]);
        start + end + close.len_utf8()
    }

    /// Takes a run of full stops and the like, which ends the sentence unless it opens a name.
    fn stop(&mut self, start: usize) -> usize {
        let rest = &self.source[start..];
        let after = rest.trim_start_matches(STOPS);
        let marks = &rest[..rest.len() - after.len()];
        let end = start + marks.len();
        let asks = marks.contains(['?', '？', '؟']);
        let opens_name = marks.len() <= 2 && after.starts_with(|next: char| joins_word(next) || next == '/');
        if asks || !opens_name {
            self.end_sentence(end, asks);
        }
        end
    }

    fn pause(&mut self) {
        if self.text.words[self.first_word..].last().is_some_and(|&last| last != BREAK) {
            self.text.words.push(BREAK);
        }
    }

    fn end_sentence(&mut self, end: usize, asks: bool) {
        let words = &mut self.text.words;
        if words[self.first_word..].last() == Some(&BREAK) {
            words.pop();
        }
        if words.len() > self.first_word {
            words.extend(asks.then_some(QUESTION));
            let source = self.source[self.first_byte..end].trim();
            self.text.sentences.push((self.first_word..words.len(), source));
        }
        self.first_word = words.len();
        self.first_byte = end;
    }
}

fn joins_word(letter: char) -> bool {
    letter.is_alphanumeric() && !stands_alone(letter)
}

/// The length of the word that opens `text`, and whether it is written like code.
fn measure(text: &str) -> (usize, bool) {
    let mut is_code = false;
    let mut previous = ' ';
    for (at, current) in text.char_indices() {
        if joins_word(current) {
            // camelCase, but not a slip of the shift key ("tHe").
            is_code |= at > 1 && current.is_ascii_uppercase() && previous.is_ascii_lowercase();
        } else {
            let after = &text[at + current.len_utf8()..];
            let joins = after.starts_with(joins_word);
            match current {
                '\'' | '’' if joins => {}
                '-' if joins && is_code => {}
                '_' | '/' | '\\' | '.' | '=' | '@' if joins => is_code = true,
                ':' | '/' if after.starts_with([':', '/']) || previous == ':' && joins => is_code = true,
                ':' if is_code && joins => {}
                '(' if after.starts_with(')') => return (at + 2, true),
                _ => return (at, is_code),
            }
        }
        previous = current;
    }
    (text.len(), is_code)
}
