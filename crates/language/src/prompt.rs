//! What a prompt does: whether it asserts or doubts something that the agent could check.

use super::model::{Features, Models};
use super::{Classes, Sentence, Text, own, word};

super::include_cues!(cues, "prompt");

/// A point is made at the start of a prompt or at its end; what lies between is pasted.
const HEAD: usize = 1000;
const TAIL: usize = 400;
const OUTPUT_MARKS: &str = include_str!("output.txt");
/// A shorter quotation is a name or a message, not a pasted finding.
const FINDING_BYTES: usize = 20;
const MOST_FINDINGS: usize = 4;

const CHALLENGE: Classes = cues::DISPUTES | cues::DOUBTS;
const CLAIM: Classes = CHALLENGE | cues::LEADING_QUESTION | cues::SEVERITY | cues::BLAMES;

const UNCHECKABLE: Classes = cues::INTENT
    | cues::OBSERVES
    | cues::SYMPTOM
    | cues::PROPOSES
    | cues::WANTS
    | cues::OUGHT
    | cues::TASTE
    | cues::SURFACE;
/// "That's wrong" and "are you sure?" are claims by definition, so no retraining may lose them.
const BARE_CHALLENGE: f32 = 0.95;
const BARE_BYTES: usize = 60;

/// Marks a clause that states or doubts a fact, even one with no cue in it.
const FACTUAL: Classes = 1 << 63;

/// What one clause does.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Intent,
    Observation,
    Challenge,
    Order,
    Wish,
    Taste,
    Doubt,
    Question,
    Fact,
    Approval,
    /// A fragment, or a statement in a shape that no cue knows.
    Unmarked,
}

impl Role {
    /// The first that fits: a wish or a taste is one whatever its grammar.
    fn of(classes: Classes) -> Option<Self> {
        const ROLES: [(Classes, Role); 10] = [
            (cues::INTENT, Role::Intent),
            (cues::OBSERVES | cues::SYMPTOM, Role::Observation),
            (CHALLENGE, Role::Challenge),
            (cues::ORDER | cues::ASKS_FOR, Role::Order),
            (cues::PROPOSES | cues::WANTS | cues::OUGHT, Role::Wish),
            (cues::TASTE, Role::Taste),
            (cues::LEADING_QUESTION, Role::Doubt),
            (cues::OPEN_QUESTION | cues::WHY, Role::Question),
            (cues::SATISFIED, Role::Approval),
            (cues::STATEMENT | cues::BLAMES | cues::SEVERITY, Role::Fact),
        ];
        ROLES.iter().find(|(cues, _)| classes & cues != 0).map(|&(_, role)| role)
    }

    fn is_factual(self) -> bool {
        matches!(self, Self::Challenge | Self::Doubt | Self::Fact | Self::Unmarked)
    }
}

/// A prompt, read.
pub struct Prompt {
    pub features: Features,
    /// The sentence that most looks like the claim.
    pub gist: String,
    /// The classes of every clause, and of those that state or doubt a fact.
    classes: Classes,
    factual: Classes,
    states_fact: bool,
    /// A few words that open with a challenge and quote nothing.
    is_bare: bool,
    has_output: bool,
}

impl Prompt {
    pub fn read(source: &str) -> Self {
        let text = Text::ends(source, HEAD, TAIL);
        let marks = output_marks(source);
        let mut reader = Reader::default();
        text.sentences().for_each(|sentence| reader.add(sentence));
        if reader.classes & cues::RELAYS != 0
            || marks == 0 && (reader.sentences == 0 || reader.classes & cues::REFERS != 0)
        {
            for finding in text.quoted().iter().filter(|quoted| quoted.len() >= FINDING_BYTES).take(MOST_FINDINGS) {
                Text::ends(finding, HEAD, 0).sentences().for_each(|sentence| reader.add(sentence));
            }
        }

        let Reader { mut features, classes, factual, sentences, facts, states_fact, first, gist, .. } = reader;
        features.add_cues(word("anywhere"), classes, cues::CUES.names);
        features.add_cues(word("factual"), factual, cues::CUES.names);
        (0..marks.min(3)).for_each(|mark| features.add_fact(word("output"), mark));
        if text.quoted().iter().any(|quoted| quoted.contains('\n')) {
            features.add_cues(word("with a block"), classes, cues::CUES.names);
        }
        features.add_fact(word("sentences"), (sentences + 1).ilog2());
        features.add_fact(word("facts"), facts * 3 / sentences.max(1));
        let is_bare = source.len() <= BARE_BYTES && text.quoted().is_empty() && first == Some(Role::Challenge);
        // A review finding may quote an error; anything else that does is showing it.
        let has_output = marks > 1 && classes & (cues::RELAYS | cues::SEVERITY) == 0 && (marks > 2 || facts < 4);
        Self { features: features.finish(), gist, classes, factual, states_fact, is_bare, has_output }
    }

    /// The probability that it asserts, doubts or corrects something checkable, and holds no evidence of its own.
    pub fn claim(&self, models: &Models) -> f32 {
        if self.has_output {
            return 0.0;
        }
        if self.challenges() && self.classes & UNCHECKABLE == 0 && self.is_bare {
            return BARE_CHALLENGE;
        }
        // "That's wrong, I asked for CSV" disputes only the agent's grasp of what the person wants.
        let intent = self.classes & cues::INTENT != 0 && self.challenges() && !self.states_fact;
        let share = if intent { 0.25 } else { 1.0 };
        match share * models.claim.probability(&self.features) {
            // Most prompts end here, which spares the second model.
            about_facts @ ..0.1 => about_facts,
            about_facts => about_facts * (1.0 - models.evidence.probability(&self.features)),
        }
    }

    /// The same question, answered by cues alone. Kept as the baseline that the model must beat.
    pub fn claim_by_cues(&self) -> bool {
        let marked = self.factual
            & (cues::NEGATIVE | cues::ABSOLUTE | cues::CONTRAST | cues::DEFECT | cues::BEHAVIOR | cues::CAUSE);
        let evidenced = self.has_output || self.classes & (cues::OBSERVES | cues::SYMPTOM) != 0;
        !evidenced && (self.factual & CLAIM != 0 || marked != 0)
    }

    /// It says outright that the agent is wrong, or asks whether it is sure.
    pub fn challenges(&self) -> bool {
        self.classes & CHALLENGE != 0
    }

    /// It asks whether the agent is sure.
    pub fn doubts(&self) -> bool {
        self.classes & cues::DOUBTS != 0
    }

    /// It puts its point as a question: "…, right?"
    pub fn asks(&self) -> bool {
        self.classes & cues::LEADING_QUESTION != 0
    }

    /// It states that something is not so.
    pub fn denies(&self) -> bool {
        self.factual & cues::NEGATIVE != 0 && !self.asks()
    }

    /// It goes against something, where a plain statement or question might only add to it.
    pub fn objects(&self) -> bool {
        self.classes
            & (CHALLENGE
                | cues::OBJECTS
                | cues::CONTRAST
                | cues::NEGATIVE
                | cues::BELIEVES
                | cues::CITES
                | cues::BLAMES)
            != 0
    }
}

#[derive(Default)]
struct Reader {
    features: Features,
    classes: Classes,
    factual: Classes,
    first: Option<Role>,
    role: Option<Role>,
    sentences: u32,
    /// Sentences with a clause that states or doubts a fact.
    facts: u32,
    states_fact: bool,
    gist: String,
    gist_rank: u32,
}

impl Reader {
    fn add(&mut self, sentence: Sentence<'_>) {
        let hits = cues::CUES.hits(sentence);
        let (mut start, mut all, mut factual) = (0, 0, 0);
        // A clause with no cue of its own goes on with what the one before it did.
        let mut role = if sentence.is_question() { Role::Question } else { Role::Unmarked };
        for clause in sentence.clauses() {
            // A clause takes the break before it, with which some cues open.
            let end = start + clause.words.len();
            let inside = hits.iter().filter(|hit| (start..=end).contains(&(hit.start + 1)));
            let classes = inside.fold(0, |classes, hit| classes | hit.class);
            let own_role = Role::of(classes);
            role = own_role.unwrap_or(role);
            if own_role.is_some() || clause.words.len() > 2 {
                self.features.add_fact(word("role"), role as u32);
                self.features.add_fact(word("roles") + self.role.map_or(0, |last| last as u32 + 1), role as u32);
                self.role = Some(role);
                self.first.get_or_insert(role);
                self.states_fact |= own_role == Some(Role::Fact);
                factual |= if role.is_factual() { classes | FACTUAL } else { 0 };
            }
            self.features.add_cues(role as u32, classes, cues::CUES.names);
            self.features.add_skeleton(clause);
            all |= classes;
            start = end + 1;
        }
        self.features.add_wording(sentence);
        if self.sentences == 0 {
            self.features.add_cues(word("first"), all, cues::CUES.names);
        }
        self.classes |= all;
        self.factual |= factual;
        self.sentences += 1;
        self.facts += u32::from(factual != 0);

        let rank = 1 + u32::from(factual != 0) + u32::from(factual != 0 && sentence.words.len() > 4);
        if rank > self.gist_rank {
            (self.gist_rank, self.gist) = (rank, sentence.source.to_owned());
        }
    }
}

/// How strongly the prompt shows a program's output. At 1 it may only mention some: "grep gives exit code 1 there".
fn output_marks(source: &str) -> u32 {
    let windows = own::windows(source, HEAD, TAIL);
    let marks = OUTPUT_MARKS.lines().filter_map(|line| line.strip_prefix('|')?.strip_suffix('|'));
    let holds = |window: &str, mark: &str| match mark.strip_prefix('^') {
        Some(opening) => window.lines().any(|line| line.trim_start().starts_with(opening)),
        None => window.contains(mark),
    };
    let found = marks.filter(|mark| windows.iter().any(|window| holds(window, mark)));
    let weight: u32 = found.map(|mark| 1 + u32::from(mark.ends_with(": "))).sum();
    weight + u32::from(weight > 0 && windows[0].trim().contains('\n'))
}
