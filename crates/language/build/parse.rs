//! Parses cue files, whose syntax `src/cues.rs` describes, and the spelling table.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;
use std::str::SplitWhitespace;

use crate::code::{Word, word};

/// Each spelling, and the one or two words that it is read as.
pub type Folds = BTreeMap<Word, Vec<Word>>;

#[derive(Clone)]
pub enum Node {
    Word(Word),
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
    /// An index into [`CueFile::parts`].
    Part(usize),
    Gap(u16),
    /// One word, with this ending unless it is 0.
    One(u16),
    Start,
    End,
}

impl Node {
    pub fn collect_words(&self, words: &mut BTreeSet<Word>) {
        match self {
            Self::Word(word) => words.extend([word]),
            Self::All(nodes) | Self::Any(nodes) => nodes.iter().for_each(|node| node.collect_words(words)),
            Self::Not(node) => node.collect_words(words),
            _ => {}
        }
    }
}

pub struct Pattern {
    pub class: usize,
    pub line: usize,
    pub node: Node,
}

pub struct CueFile {
    pub parts: Vec<(String, Node)>,
    pub classes: Vec<String>,
    pub patterns: Vec<Pattern>,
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

pub fn cues(source: &str, folds: &Folds, parts: Vec<(String, Node)>) -> Result<CueFile, String> {
    let mut file = CueFile { parts, classes: Vec::new(), patterns: Vec::new() };
    let mut lines = lines(source).peekable();
    while let Some((number, head)) = lines.next() {
        let body = std::iter::from_fn(|| lines.next_if(|(_, line)| line.starts_with(' ')));
        if let Some((name, first)) = head.strip_prefix('@').and_then(|part| part.split_once('=')) {
            let whole = body.fold(first.to_owned(), |whole, (_, line)| whole + line);
            let node = pattern(number, &whole, folds, &file.parts)?;
            file.parts.push((name.trim().to_owned(), node));
        } else if let Some(name) = head.strip_suffix(':') {
            for (line, text) in body {
                // Filed apart, each choice is tried only at its own opening words.
                let choices = match pattern(line, text, folds, &file.parts)? {
                    Node::Any(choices) => {
                        let (words, mut phrases): (Vec<_>, Vec<_>) =
                            choices.into_iter().partition(|choice| matches!(choice, Node::Word(_)));
                        phrases.extend((!words.is_empty()).then_some(Node::Any(words)));
                        phrases
                    }
                    node => vec![node],
                };
                let class = file.classes.len();
                file.patterns.extend(choices.into_iter().map(|node| Pattern { class, line, node }));
            }
            file.classes.push(name.to_owned());
        } else {
            return Err(format!("line {number}: expected `class:` or `@part = …`"));
        }
    }
    Ok(file)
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

    /// A word with its endings, as in `fail/s/ed`.
    fn forms(&self, token: &str) -> Result<Node, String> {
        if !token.chars().all(|letter| letter.is_lowercase() || "'/".contains(letter)) {
            return Err(format!("`{token}` is not a lower-case word (write a hyphen as a space)"));
        }
        let (stem, endings) = token.split_once('/').unwrap_or((token, ""));
        let endings = endings.split('/').filter(|ending| !ending.is_empty());
        let forms = [""].into_iter().chain(endings).map(|ending| {
            let written = word(&format!("{stem}{ending}"));
            let folded = self.folds.get(&written).cloned().unwrap_or_else(|| vec![written]);
            single(folded.into_iter().map(Node::Word).collect(), Node::All)
        });
        Ok(single(forms.collect(), Node::Any))
    }
}
