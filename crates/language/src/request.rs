//! Reads whether a prompt asks for a review, and from whom.

use crate::{Classes, Sentence, Text, include_cues};

include_cues!(cues, "request");

/// What a review is to look for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Topic {
    /// Whether a plan or a change is good.
    Judgement,
    /// How it could fail.
    Risk,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Request {
    pub topic: Topic,
    /// It asks for a review in so many words, so no cool-down holds it back.
    pub outright: bool,
    /// The person names a reviewer or skill of their own.
    pub own_reviewer: bool,
    /// It orders a merge.
    pub merge: bool,
}

/// `own_phrases` are the person's own ways of asking for each topic.
pub fn read(prompt: &str, own_phrases: &[(Topic, &[String])]) -> Option<Request> {
    if is_markup(prompt) {
        return None;
    }
    let text = &Text::new(prompt);
    let command = command_classes(prompt);
    let mut asked = command | asked_in(text);
    for (topic, phrases) in own_phrases {
        if phrases.iter().any(|phrase| text.says(phrase)) {
            asked |= if *topic == Topic::Risk { cues::RISK } else { cues::JUDGEMENT };
        }
    }
    let has = |classes: Classes| asked & classes != 0;
    let merge = has(cues::MERGE);
    let topic = if merge || has(cues::PRE_MORTEM | cues::RISK) {
        Topic::Risk
    } else {
        has(cues::REVIEW | cues::JUDGEMENT).then_some(Topic::Judgement)?
    };
    let own_reviewer = has(cues::OWN_REVIEWER) || mentions_agent(prompt) || names_review_command(prompt);
    Some(Request { topic, outright: has(cues::REVIEW | cues::PRE_MORTEM), own_reviewer, merge })
}

/// The classes that the person's own sentences ask for.
fn asked_in(text: &Text) -> Classes {
    let (mut asked, mut tasks) = (0, 0);
    let count = text.sentences().len();
    // The middle of a long prompt is mostly pasted; people put their request first or last.
    let is_at_an_end = |(index, _): &(usize, Sentence)| *index < 6 || index + 6 >= count;
    for (index, sentence) in text.sentences().enumerate().filter(is_at_an_end) {
        let mut classes = classes_of(sentence);
        // In the middle of a list of chores, "review the changes" is one more chore.
        if tasks > 0 && index + 1 < count && count > 3 && !sentence.is_question() {
            classes &= !cues::REVIEW;
        }
        tasks += usize::from(classes & cues::TASK != 0);
        asked |= classes;
    }
    asked
}

fn classes_of(sentence: Sentence) -> Classes {
    let hits = cues::CUES.hits(sentence);
    let meant = hits.iter().filter(|hit| {
        let sentence = sentence.in_language_of(hit);
        !sentence.negated(hit.start) && !sentence.reported(hit.start)
    });
    let mut classes = meant.fold(0, |all, hit| all | hit.class);
    if hits.iter().any(|hit| hit.is(cues::OTHER_MERGE)) {
        classes &= !cues::MERGE;
    }
    let inquires = (classes & cues::INQUIRY != 0 || sentence.is_question()) && classes & cues::NOT_INQUIRY == 0;
    for (if_asked, class) in [(cues::JUDGEMENT_ASKED, cues::JUDGEMENT), (cues::RISK_ASKED, cues::RISK)] {
        if classes & if_asked != 0 && inquires {
            classes |= class;
        }
    }
    classes
}

/// What a leading slash command asks for by its name, such as `/code-review`.
fn command_classes(prompt: &str) -> Classes {
    let named = prompt.split_whitespace().next().map_or(0, name_classes);
    let meanings = [
        (cues::REVIEW_COMMAND, cues::REVIEW),
        (cues::RISK_COMMAND, cues::PRE_MORTEM),
        (cues::MERGE_COMMAND, cues::MERGE),
    ];
    meanings.into_iter().filter(|(name, _)| named & name != 0).fold(0, |all, (_, class)| all | class)
}

/// The classes of a command's name, if `word` is a command. Codex writes its skills with `$`.
fn name_classes(word: &str) -> Classes {
    let Some(name) = word.strip_prefix(['/', '$']).filter(|name| name.len() < 80 && !name.contains('/')) else {
        return 0;
    };
    let name = name.rsplit(':').next().unwrap_or(name).replace('_', "-");
    let classes = cues::CUES.classes_in(&Text::new(&name));
    if classes & cues::FOLLOW_UP_COMMAND == 0 { classes } else { 0 }
}

fn names_review_command(prompt: &str) -> bool {
    opening(prompt).split_whitespace().any(|word| name_classes(word) & (cues::REVIEW_COMMAND | cues::RISK_COMMAND) != 0)
}

/// `@agent-name`, `@"name (agent)"` or `@some-reviewer`.
fn mentions_agent(prompt: &str) -> bool {
    let is_mention = |word: &str| word.starts_with("@agent-") || word.starts_with('@') && word.contains("reviewer");
    opening(prompt).split_whitespace().any(|word| is_mention(word) || word.starts_with("(agent)\""))
}

fn opening(prompt: &str) -> &str {
    demur_sanitize::head(prompt, 2000)
}

/// Clients wrap the notifications that they send as prompts in an element such as `<task-notification>`.
fn is_markup(prompt: &str) -> bool {
    let prompt = prompt.trim();
    let tag = prompt.strip_prefix('<').and_then(|rest| opening(rest).split(['>', ' ']).next());
    tag.is_some_and(|tag| tag.contains(['-', '_'])) && prompt.ends_with('>')
}
