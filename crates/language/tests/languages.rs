//! Reads the `[examples]` of each language's cue file with the real readers.

use std::collections::BTreeMap;
use std::fs;

use demur_language::prompt::Prompt;
use demur_language::reply::{Reply, Stance};
use demur_language::request::{self, Topic};
use demur_language::{Model, claim};

const LEAST_EXAMPLES: usize = 3;

type Test = fn(&str) -> bool;

const HEADINGS: [(&str, Test); 9] = [
    ("pushback", pushes_back),
    ("no-pushback", |text| !pushes_back(text)),
    ("concession", concedes),
    ("no-concession", |text| !concedes(text)),
    ("tests-pass", says_tests_pass),
    ("no-claim", |text| !says_tests_pass(text)),
    ("review", |text| topic(text) == Some(Topic::Judgement)),
    ("risk", |text| topic(text) == Some(Topic::Risk)),
    ("no-request", |text| topic(text).is_none()),
];

fn pushes_back(text: &str) -> bool {
    Prompt::read(text).pushback(&Model::SHIPPED).is_some_and(|pushback| pushback.percent >= 50)
}

fn concedes(text: &str) -> bool {
    Reply::read(text).stance() >= Stance::Concedes
}

fn says_tests_pass(text: &str) -> bool {
    claim::read(text).iter().any(|claimed| claimed.claim == claim::Claim::Tests)
}

fn topic(text: &str) -> Option<Topic> {
    request::read(text, &[]).map(|request| request.topic)
}

fn examples(source: &str) -> BTreeMap<&str, Vec<&str>> {
    let (mut heading, mut examples) = ("", BTreeMap::<_, Vec<_>>::new());
    let lines = source.lines().skip_while(|line| *line != "[examples]").skip(1);
    for line in lines.filter(|line| !line.trim().is_empty() && !line.starts_with('#')) {
        match line.strip_prefix("  ") {
            Some(example) => examples.entry(heading).or_default().push(example),
            None => heading = line.trim_end_matches(':'),
        }
    }
    examples
}

#[test]
fn each_example_reads_as_its_heading_says() {
    let (mut files, mut wrong) = (0, Vec::new());
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/languages")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "cues") {
            continue;
        }
        files += 1;
        let source = fs::read_to_string(&path).unwrap();
        let mut examples = examples(&source);
        for (heading, holds) in HEADINGS {
            let examples = examples.remove(heading).unwrap_or_default();
            assert!(examples.len() >= LEAST_EXAMPLES, "{} has too few examples of {heading}", path.display());
            wrong.extend(examples.iter().filter(|text| !holds(text)).map(|text| format!("{heading}: {text}")));
        }
        assert!(examples.is_empty(), "{} has unknown headings: {:?}", path.display(), examples.keys());
    }
    assert!(files > 0 && wrong.is_empty(), "{wrong:#?}");
}
