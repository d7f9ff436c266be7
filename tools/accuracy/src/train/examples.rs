//! What the model is trained on: a corpus's labelled prompts, and the written ones in `data/prompts.txt`.

use demur_core::{digest, json};
use demur_language::model::Features;
use demur_language::prompt::{Kind, Prompt};

use crate::people::Session;

/// Written prompts are many and alike, so each counts for less than a real one.
const WRITTEN_WEIGHT: f32 = 0.4;

pub struct Example<'a> {
    pub features: Features,
    pub kind: Kind,
    pub weight: f32,
    /// `None` for a written one.
    pub person: Option<&'a str>,
}

/// The model reads English only, so prompts in other languages are left out.
pub fn gather(sessions: &[Session]) -> Vec<Example<'_>> {
    let mut examples = written();
    for session in sessions {
        let prompts = session.prompts().map(|(text, kind)| (Prompt::read(text), kind));
        examples.extend(prompts.filter(|(prompt, _)| prompt.is_english()).map(|(prompt, kind)| Example {
            features: prompt.features(),
            kind,
            weight: 1.0,
            person: Some(&session.about.person),
        }));
    }
    examples
}

/// A digest of the features that weights were trained on. It changes with the written prompts, and with any cue or code
/// that changes how they are read.
pub fn stamp() -> [u8; 8] {
    let add = |stamp: u64, example: Example| {
        let values = example.features.values().flat_map(|(key, value)| [key.to_le_bytes(), value.to_le_bytes()]);
        digest(&[&stamp.to_le_bytes(), &[example.kind as u8], &values.flatten().collect::<Vec<_>>()])
    };
    written().into_iter().fold(0, add).to_le_bytes()
}

fn written() -> Vec<Example<'static>> {
    let (mut kind, mut examples) = (Kind::Other, Vec::new());
    for line in include_str!("../../data/prompts.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        // A heading is a kind's name in brackets, such as `[dispute]`.
        match Kind::ALL.into_iter().find(|kind| line == json::to_string(&[kind]).replace('"', "")) {
            Some(heading) => kind = heading,
            None => {
                let features = Prompt::read(&line.replace("\\n", "\n")).features();
                examples.push(Example { features, kind, weight: WRITTEN_WEIGHT, person: None });
            }
        }
    }
    examples
}

#[cfg(test)]
mod tests {
    use demur_language::Model;

    #[test]
    fn the_weights_are_not_stale() {
        assert!(Model::SHIPPED.0.starts_with(&super::stamp()), "prompts are read in a new way: run ./x train");
    }
}
