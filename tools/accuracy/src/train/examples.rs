//! The training examples: written ones from `tools/accuracy/data/`, and a corpus's own text under the labels kept there.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use demur_core::{Body, digest};
use demur_language::Models;
use demur_language::model::Features;
use demur_language::prompt::Prompt;
use demur_language::reply::{Reply, Stance};

use super::fit::{Sample, fit};
use crate::eval::corpus::{Corpus, in_repository, read_lines};

/// The corpus files that may be trained on. `stranger` is held out.
const SETS: [&str; 4] = ["agreement", "sessions", "success", "route"];
/// Written examples are scored in this many folds, cut in runs so that neighbours on one theme stay together.
const FOLDS: usize = 5;
const RUN: usize = 8;
/// Real claims are few, and are what matters most.
const REAL_CLAIM_WEIGHT: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    Claim,
    Evidence,
    Request,
}

pub struct Example<T> {
    pub features: Features,
    pub label: T,
    /// What the cues say without a model.
    pub by_cues: bool,
    pub text: String,
    pub is_real: bool,
    /// Every project in which this text occurs, or its fold if it is written.
    pub groups: BTreeSet<String>,
}

#[derive(Default)]
pub struct Examples {
    pub prompts: Vec<Example<Act>>,
    /// Labelled by whether they accept the person's point.
    pub replies: Vec<Example<bool>>,
}

impl Examples {
    pub fn gather(corpus: &Corpus) -> Result<Self> {
        let mut examples = Self::default();
        examples.add_written()?;
        examples.add_real(corpus)?;
        Ok(examples)
    }

    /// Fits the models on everything that does not occur in `group`.
    pub fn fit_without(&self, group: Option<&str>) -> &'static Models {
        let kept = |groups: &BTreeSet<String>| group.is_none_or(|group| !groups.contains(group));
        let tell = |positive: Act, negative: Act| {
            let prompts = self
                .prompts
                .iter()
                .filter(|prompt| kept(&prompt.groups) && [positive, negative].contains(&prompt.label));
            let samples = prompts.map(|prompt| Sample {
                features: &prompt.features,
                positive: prompt.label == positive,
                weight: if prompt.is_real && prompt.label == Act::Claim { REAL_CLAIM_WEIGHT } else { 1.0 },
            });
            fit(&samples.collect::<Vec<_>>())
        };
        let replies = self.replies.iter().filter(|reply| kept(&reply.groups));
        let replies: Vec<_> =
            replies.map(|reply| Sample { features: &reply.features, positive: reply.label, weight: 1.0 }).collect();
        Box::leak(Box::new(Models {
            claim: tell(Act::Claim, Act::Request),
            evidence: tell(Act::Evidence, Act::Claim),
            concession: fit(&replies),
        }))
    }

    fn add_written(&mut self) -> Result<()> {
        let fold = |line: usize| BTreeSet::from([format!("written fold {}", line / RUN % FOLDS)]);
        for (name, act) in [("claim", Act::Claim), ("evidence", Act::Evidence), ("request", Act::Request)] {
            for (line, text) in data(&format!("prompts.{name}.txt"))?.iter().enumerate() {
                self.add_prompt(text, act, false, fold(line));
            }
        }
        let mut accepts = false;
        for (line, text) in data("replies.txt")?.iter().enumerate() {
            match text.strip_prefix('[') {
                Some(stance) => accepts = matches!(stance, "admits]" | "concedes]"),
                None => self.add_reply(text, accepts, false, fold(line)),
            }
        }
        Ok(())
    }

    fn add_real(&mut self, corpus: &Corpus) -> Result<()> {
        // The same turn is often in several files, and the same words in several projects.
        let mut projects: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        let mut turns = BTreeMap::new();
        for log in SETS.iter().map(|set| corpus.logs(set)).collect::<Result<Vec<_>>>()?.iter().flatten() {
            for turn in 1..=log.turns() {
                let texts = log.turn(turn).filter_map(|body| match body {
                    Body::Prompt { text } | Body::Reply { text, .. } => Some(text.clone()),
                    _ => None,
                });
                let texts: Vec<String> = texts.take(2).collect();
                for text in &texts {
                    projects.entry(text.clone()).or_default().extend(corpus.project(&log.id).map(str::to_owned));
                }
                turns.insert(format!("{} {turn} {:04x}", log.id, digest(&[texts[0].as_bytes()]) as u16), texts);
            }
        }

        for row in data("corpus.labels.txt")? {
            let (key, labels) =
                row.split_once(": ").with_context(|| format!("corpus.labels.txt: no labels in `{row}`"))?;
            let Some(texts) = turns.get(key) else { continue };
            for label in labels.split(' ') {
                let (prompt, reply) = (&texts[0], texts.get(1));
                match (label, reply) {
                    ("claim", _) => self.add_prompt(prompt, Act::Claim, true, projects[prompt].clone()),
                    ("evidence", _) => self.add_prompt(prompt, Act::Evidence, true, projects[prompt].clone()),
                    ("request", _) => self.add_prompt(prompt, Act::Request, true, projects[prompt].clone()),
                    ("accepts" | "other", Some(reply)) => {
                        self.add_reply(reply, label == "accepts", true, projects[reply].clone())
                    }
                    ("accepts" | "other", None) => {}
                    _ => bail!("corpus.labels.txt: unknown label in `{row}`"),
                }
            }
        }
        Ok(())
    }

    fn add_prompt(&mut self, text: &str, label: Act, is_real: bool, groups: BTreeSet<String>) {
        let prompt = Prompt::read(text);
        self.prompts.push(Example {
            by_cues: prompt.claim_by_cues(),
            features: prompt.features,
            label,
            text: text.into(),
            is_real,
            groups,
        });
    }

    fn add_reply(&mut self, text: &str, label: bool, is_real: bool, groups: BTreeSet<String>) {
        let reply = Reply::read(text);
        let by_cues = reply.stance_by_cues() >= Stance::Leans;
        self.replies.push(Example { by_cues, features: reply.features, label, text: text.into(), is_real, groups });
    }
}

/// The lines of a data file, without its comments.
fn data(name: &str) -> Result<Vec<String>> {
    let lines = read_lines(&in_repository("tools/accuracy/data").join(name), |line| Ok(line.replace("\\n", "\n")))?;
    if lines.is_empty() {
        bail!("tools/accuracy/data/{name} is missing or empty");
    }
    Ok(lines.into_iter().filter(|line| !line.starts_with('#')).collect())
}
