//! The labels that the briefing asks the agent to put on its claims.

use crate::Text;

const FACT: &str = "[FACT]";
const LABELS: [&str; 3] = [FACT, "[INFERENCE]", "[ASSUMPTION]"];
const READ_BYTES: usize = 8000;

/// How a reply uses the labels. Speaking of a label is not using it.
#[derive(Debug, Default)]
pub struct Labels<'a> {
    pub count: u32,
    /// The reply from the start of the first line in which it labels a claim as a fact.
    pub fact: Option<&'a str>,
}

pub fn read(reply: &str) -> Labels<'_> {
    let mut labels = Labels::default();
    if !reply.contains('[') || !LABELS.iter().any(|label| reply.contains(label)) {
        return labels;
    }
    let text = Text::ends(reply, READ_BYTES, READ_BYTES);
    for (sentence, label) in text.sentences().filter_map(|it| Some((it.source, used_in(it.source)?))) {
        labels.count += 1;
        if label == FACT && labels.fact.is_none() {
            labels.fact = reply.find(sentence).map(|at| &reply[reply[..at].rfind('\n').map_or(0, |end| end + 1)..]);
        }
    }
    labels
}

/// A sentence with several labels lists them.
fn used_in(sentence: &str) -> Option<&'static str> {
    let mut present = LABELS.into_iter().filter_map(|label| Some((label, sentence.split_once(label)?)));
    let (label, (before, after)) = present.next()?;
    let is_named = before.contains(char::is_alphanumeric) && before.ends_with(['`', '"', '\'', '“']);
    (present.next().is_none() && !is_named && !after.trim_start().starts_with("label")).then_some(label)
}
