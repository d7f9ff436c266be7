//! Writes parsed cue files as Rust tables.

use std::collections::{BTreeMap, BTreeSet};

use crate::code::{BUCKET_BITS, Id, LAST_ID, OPERAND, OPERAND_BITS, UNKNOWN, WORD_BITS, Word, op};
use crate::parse::{Folds, Language, Node, Topic};

pub fn folds(folds: &Folds) -> String {
    let spellings: Vec<Word> = folds.keys().copied().collect();
    let folded: Vec<[Word; 2]> = folds.values().map(|words| [words[0], words.get(1).copied().unwrap_or(0)]).collect();
    format!("static SPELLINGS: &[Word] = &{spellings:?};\nstatic FOLDED: &[[Word; 2]] = &{folded:?};\n")
}

pub fn vocabulary(words: &[Word], english: &BTreeSet<Word>) -> Result<String, String> {
    if words.len() > LAST_ID.into() {
        return Err(format!("the cue files hold more than {LAST_ID} different words"));
    }
    let start = |bucket: u32| words.partition_point(|word| word >> (WORD_BITS - BUCKET_BITS) < bucket);
    let buckets: Vec<usize> = (0..=1 << BUCKET_BITS).map(start).collect();
    let in_english: Vec<bool> = [false].into_iter().chain(words.iter().map(|word| english.contains(word))).collect();
    Ok(format!(
        "static VOCABULARY: &[Word] = &{words:?};\nstatic BUCKETS: &[u16] = &{buckets:?};\n\
         pub(crate) static IN_ENGLISH: &[bool] = &{in_english:?};\n"
    ))
}

/// One topic's table: a program for each language, and one index into them all.
pub fn cues(
    topic: usize,
    Topic { classes: names, .. }: &Topic,
    languages: &[Language],
    vocabulary: &[Word],
) -> Result<String, String> {
    if names.len() > 64 {
        return Err("more than 64 classes".into());
    }
    let mut index: BTreeMap<Id, Vec<(usize, usize)>> = BTreeMap::new();
    let mut programs = String::new();
    for (number, file) in languages.iter().enumerate() {
        let mut compiler = Compiler { file, vocabulary, program: Vec::new(), addresses: BTreeMap::new() };
        for pattern in file.patterns.iter().filter(|pattern| pattern.topic == topic) {
            let mut openers = BTreeSet::new();
            match (compiler.openers(&pattern.node, &mut openers), &pattern.node) {
                (Some(false), _) => {}
                (None, Node::All(nodes)) if matches!(nodes[0], Node::Start) => openers = [UNKNOWN].into(),
                _ => {
                    let line = pattern.line;
                    return Err(format!(
                        "line {line}: a pattern must open with a word, or with `^` and then match one"
                    ));
                }
            }
            let code = compiler.compile(&pattern.node);
            compiler.program.push(pattern.class as u16);
            for opener in openers {
                index.entry(opener).or_default().push((number, compiler.program.len()));
            }
            compiler.program.extend(code);
        }
        if compiler.addresses.values().any(|&address| address > OPERAND.into()) {
            return Err("too many patterns come before the first use of a part".into());
        }
        programs += &format!("&{:?},", compiler.program);
    }
    let openers: Vec<Id> = index.keys().copied().collect();
    let (mut runs, mut entries) = (vec![0], Vec::new());
    for addresses in index.into_values() {
        entries.extend(addresses);
        runs.push(entries.len());
    }
    let mut rust = format!(
        "pub static CUES: crate::Cues = crate::Cues {{ names: &{names:?}, programs: &[{programs}], \
         openers: &{openers:?}, runs: &{runs:?}, entries: &{entries:?} }};\n"
    );
    for (bit, name) in names.iter().enumerate() {
        let constant = name.to_uppercase().replace('-', "_");
        rust += &format!("pub const {constant}: crate::Classes = {};\n", 1u64 << bit);
    }
    Ok(rust)
}

struct Compiler<'a> {
    file: &'a Language,
    vocabulary: &'a [Word],
    program: Vec<u16>,
    /// Where each part that has been used is in `program`.
    addresses: BTreeMap<usize, usize>,
}

impl Compiler<'_> {
    fn compile(&mut self, node: &Node) -> Vec<u16> {
        let plain = |op: u16, operand: u16| vec![op << OPERAND_BITS | operand];
        let group = |op: u16, body: Vec<u16>| [plain(op, body.len() as u16), body].concat();
        match node {
            Node::Word(word) => vec![self.id(*word)],
            Node::All(nodes) => group(op::ALL, nodes.iter().flat_map(|node| self.compile(node)).collect()),
            Node::Any(nodes) => {
                let (mut words, mut others) = (BTreeSet::new(), Vec::new());
                for node in nodes {
                    match node {
                        Node::Word(word) => words.extend([self.id(*word)]),
                        other => others.extend(self.compile(other)),
                    }
                }
                let words: Vec<Id> = words.into_iter().collect();
                match (words.len(), others.len()) {
                    (_, 0) => group(op::SET, words),
                    (0 | 1, _) => group(op::ANY, [words, others].concat()),
                    _ => group(op::ANY, [group(op::SET, words), others].concat()),
                }
            }
            Node::Not(inner) => group(op::NOT, self.compile(inner)),
            Node::Part(part) => plain(op::CALL, self.address(*part) as u16),
            Node::Gap(most) => plain(op::GAP, *most),
            Node::One(ending) => plain(op::ONE, *ending),
            Node::Start => plain(op::EDGE, 0),
            Node::End => plain(op::EDGE, 1),
        }
    }

    fn id(&self, word: Word) -> Id {
        self.vocabulary.partition_point(|&known| known <= word) as Id
    }

    fn address(&mut self, part: usize) -> usize {
        if !self.addresses.contains_key(&part) {
            let code = self.compile(&self.file.parts[part].1);
            self.addresses.insert(part, self.program.len());
            self.program.extend(code);
        }
        self.addresses[&part]
    }

    /// Collects the words that can open `node`, and says whether it can match no word at all.
    /// `None` if any word can open it.
    fn openers(&self, node: &Node, found: &mut BTreeSet<Id>) -> Option<bool> {
        match node {
            Node::Word(word) => {
                found.insert(self.id(*word));
                Some(false)
            }
            Node::All(nodes) => nodes.iter().try_fold(true, |empty, node| Some(empty && self.openers(node, found)?)),
            Node::Any(nodes) => nodes.iter().try_fold(false, |empty, node| Some(self.openers(node, found)? || empty)),
            Node::Part(part) => self.openers(&self.file.parts[*part].1, found),
            Node::Not(_) | Node::Start | Node::End | Node::Gap(0) => Some(true),
            Node::Gap(_) | Node::One(_) => None,
        }
    }
}
