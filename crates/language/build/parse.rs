//! Parses cue files, whose syntax `src/cues.rs` describes, and the spelling table.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;
use std::str::SplitWhitespace;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::code::{Word, folded_word, stands_alone, word};

/// Each spelling, and the one or two words that it is read as.
pub type Folds = BTreeMap<Word, Vec<Word>>;

#[derive(Clone)]
pub enum Node {
    Word(Word),
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
    /// An index into [`Language::parts`].
    Part(usize),
    Gap(u16),
    /// One word, with this ending unless it is 0.
    One(u16),
    Start,
    End,
}

impl Node {
    fn collect_words(&self, words: &mut BTreeSet<Word>) {
        match self {
            Self::Word(word) => words.extend([word]),
            Self::All(nodes) | Self::Any(nodes) => nodes.iter().for_each(|node| node.collect_words(words)),
            Self::Not(node) => node.collect_words(words),
            _ => {}
        }
    }
}

pub struct Pattern {
    pub topic: usize,
    pub class: usize,
    pub line: usize,
    pub node: Node,
}

/// A section of the cue files, such as `[reply]`.
pub struct Topic {
    pub name: String,
    pub classes: Vec<String>,
}

#[derive(Default)]
pub struct Language {
    pub parts: Vec<(String, Node)>,
    pub patterns: Vec<Pattern>,
}

impl Language {
    pub fn words(&self) -> BTreeSet<Word> {
        let mut words = BTreeSet::new();
        let nodes = self.parts.iter().map(|(_, node)| node).chain(self.patterns.iter().map(|pattern| &pattern.node));
        nodes.for_each(|node| node.collect_words(&mut words));
        words
    }
}

pub fn folds(source: &str) -> Result<Folds, String> {
    let mut folds = Folds::new();
    for (number, line) in lines(source) {
        let (folded, spellings) = line.split_once('=').ok_or(format!("line {number}: no `=`"))?;
        let folded: Vec<Word> = folded.split_whitespace().map(word).collect();
        if !(1..=2).contains(&folded.len()) {
            return Err(format!("line {number}: a spelling is read as one or two words"));
        }
        folds.extend(spellings.split_whitespace().map(|spelling| (word(spelling), folded.clone())));
    }
    Ok(folds)
}

/// Adds a file's parts and patterns to `language`. Only a file that `defines` may name a new topic or class.
pub fn cues(
    source: &str,
    folds: &Folds,
    language: &mut Language,
    topics: &mut Vec<Topic>,
    defines: bool,
) -> Result<(), String> {
    let mut lines = lines(source).take_while(|(_, line)| *line != "[examples]").peekable();
    let mut section = None;
    while let Some((number, head)) = lines.next() {
        let body = std::iter::from_fn(|| lines.next_if(|(_, line)| line.starts_with(' ')));
        let unknown = || format!("line {number}: English has no `{head}` here");
        if let Some(name) = head.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            topics.extend(defines.then(|| Topic { name: name.into(), classes: Vec::new() }));
            section = Some(topics.iter().position(|topic| topic.name == name).ok_or_else(unknown)?);
        } else if let Some((name, first)) = head.strip_prefix('@').and_then(|part| part.split_once('=')) {
            let whole = body.fold(first.to_owned(), |whole, (_, line)| whole + line);
            let node = pattern(number, &whole, folds, &language.parts)?;
            language.parts.push((name.trim().to_owned(), node));
        } else if let (Some(name), Some(topic)) = (head.strip_suffix(':'), section) {
            let classes = &mut topics[topic].classes;
            classes.extend(defines.then(|| name.to_owned()));
            let class = classes.iter().position(|class| class == name).ok_or_else(unknown)?;
            for (line, text) in body {
                let choices = choices(pattern(line, text, folds, &language.parts)?);
                language.patterns.extend(choices.into_iter().map(|node| Pattern { topic, class, line, node }));
            }
        } else {
            return Err(format!("line {number}: expected `[topic]`, `@part = …`, or `class:` inside a topic"));
        }
    }
    Ok(())
}

/// Splits a pattern into its choices, so that each is tried only at its own opening words.
fn choices(pattern: Node) -> Vec<Node> {
    let Node::Any(choices) = pattern else { return vec![pattern] };
    let (words, mut phrases): (Vec<_>, Vec<_>) =
        choices.into_iter().partition(|choice| matches!(choice, Node::Word(_)));
    phrases.extend((!words.is_empty()).then_some(Node::Any(words)));
    phrases
}

fn lines(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let uncommented = source.lines().map(|line| line.split('#').next().unwrap_or(line).trim_end());
    (1..).zip(uncommented).filter(|(_, line)| !line.is_empty())
}

fn pattern(line: usize, text: &str, folds: &Folds, parts: &[(String, Node)]) -> Result<Node, String> {
    let spaced = "()[]|!,?^$".chars().fold(text.to_owned(), |text, mark| text.replace(mark, &format!(" {mark} ")));
    let mut parser = Parser { tokens: spaced.split_whitespace().peekable(), folds, parts };
    parser.choices(None).map(|choices| single(choices, Node::Any)).map_err(|error| format!("line {line}: {error}"))
}

fn single(mut nodes: Vec<Node>, group: fn(Vec<Node>) -> Node) -> Node {
    if nodes.len() == 1 { nodes.remove(0) } else { group(nodes) }
}

struct Parser<'a> {
    tokens: Peekable<SplitWhitespace<'a>>,
    folds: &'a Folds,
    parts: &'a [(String, Node)],
}

impl Parser<'_> {
    fn choices(&mut self, close: Option<&str>) -> Result<Vec<Node>, String> {
        let mut choices = Vec::new();
        loop {
            let mut sequence = Vec::new();
            while self.tokens.peek().is_some_and(|token| !["|", ")", "]"].contains(token)) {
                sequence.push(self.element()?);
            }
            match single(sequence, Node::All) {
                Node::All(sequence) if sequence.is_empty() => return Err("a choice is empty".into()),
                Node::Any(nested) => choices.extend(nested),
                choice => choices.push(choice),
            }
            match self.tokens.next() {
                Some("|") => {}
                end if end == close => return Ok(choices),
                _ => return Err("the brackets do not balance".into()),
            }
        }
    }

    fn element(&mut self) -> Result<Node, String> {
        Ok(match self.tokens.next().ok_or("nothing follows `!`")? {
            "(" => single(self.choices(Some(")"))?, Node::Any),
            "[" => Node::Any([self.choices(Some("]"))?, vec![Node::Gap(0)]].concat()),
            "!" => Node::Not(Box::new(self.element()?)),
            "^" => Node::Start,
            "$" => Node::End,
            "_" => Node::One(0),
            "_s" => Node::One(1),
            "_ed" => Node::One(2),
            "_ing" => Node::One(3),
            ".." => Node::Gap(3),
            "..." => Node::Gap(12),
            name @ ("CODE" | "QUOTE" | "NUMBER") => Node::Word(word(&format!("<{name}>"))),
            mark @ ("," | "?") => Node::Word(word(mark)),
            token => match token.strip_prefix('@') {
                Some(name) => {
                    let found = self.parts.iter().rposition(|(known, _)| known == name);
                    Node::Part(found.ok_or(format!("`{token}` is not defined above"))?)
                }
                None => self.forms(token)?,
            },
        })
    }

    /// A word with its endings, as in `fail/s/ed`. Each form also matches when it is typed without accents.
    fn forms(&self, token: &str) -> Result<Node, String> {
        if !token.chars().all(|letter| letter.is_alphabetic() && !letter.is_uppercase() || "'/".contains(letter)) {
            return Err(format!("`{token}` is not a lower-case word (write a hyphen as a space)"));
        }
        let (stem, endings) = token.split_once('/').unwrap_or((token, ""));
        let endings = endings.split('/').filter(|ending| !ending.is_empty());
        let mut spellings = Vec::new();
        for written in [""].into_iter().chain(endings).map(|ending| format!("{stem}{ending}")) {
            let bare = without_accents(&written);
            spellings.extend((bare != written).then_some(bare));
            spellings.push(written);
        }
        let forms = spellings.iter().map(|spelling| single(self.words(spelling).map(Node::Word).collect(), Node::All));
        Ok(single(forms.collect(), Node::Any))
    }

    /// The words that a text with this spelling is read as.
    fn words(&self, spelling: &str) -> impl Iterator<Item = Word> {
        let spaced = |letter: char| if stands_alone(letter) { format!(" {letter} ") } else { letter.into() };
        let pieces: String = spelling.chars().map(spaced).collect();
        let written: Vec<Word> = pieces.split_whitespace().map(folded_word).collect();
        written.into_iter().flat_map(|word| self.folds.get(&word).cloned().unwrap_or_else(|| vec![word]))
    }
}

fn without_accents(spelling: &str) -> String {
    if spelling.chars().any(|letter| stands_alone(letter) || ('\u{400}'..'\u{500}').contains(&letter)) {
        return spelling.replace('ё', "е");
    }
    spelling.nfd().filter(|&letter| !is_combining_mark(letter)).collect::<String>().replace('đ', "d").replace('ß', "ss")
}
