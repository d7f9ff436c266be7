//! The settings that hold words for the agent or for a reviewer, and what each must be.

use serde::{Deserialize, Deserializer, Serialize};

use crate::{Reviewer, field};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[serde(rename_all = "kebab-case", deny_unknown_fields, expecting = "an object")]
pub struct PerReviewer<T> {
    pub critical_reviewer: T,
    pub pre_mortem: T,
}

impl<T> PerReviewer<T> {
    pub fn get(&self, reviewer: Reviewer) -> &T {
        match reviewer {
            Reviewer::CriticalReviewer => &self.critical_reviewer,
            Reviewer::PreMortem => &self.pre_mortem,
        }
    }
}

pub(super) fn own_text<'de, D: Deserializer<'de>>(text: D) -> Read<'de, D, Option<String>> {
    let text = Option::deserialize(text)?;
    require(&text, is_written, "some text")?;
    Ok(text)
}

pub(super) fn instructions<'de, D: Deserializer<'de>>(texts: D) -> Read<'de, D, PerReviewer<Option<String>>> {
    per_reviewer(texts, is_written, "some text")
}

pub(super) fn phrases<'de, D: Deserializer<'de>>(phrases: D) -> Read<'de, D, PerReviewer<Vec<String>>> {
    per_reviewer(phrases, is_written, "a list of phrases, none of them empty")
}

/// The name goes into advice, so it must not be able to carry a sentence.
pub(super) fn agent_names<'de, D: Deserializer<'de>>(names: D) -> Read<'de, D, PerReviewer<Option<String>>> {
    let is_name = |name: &str| {
        (1..=64).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte))
    };
    per_reviewer(names, is_name, "a subagent's name, of up to 64 letters, digits and - _ . :")
}

pub(super) type Read<'de, D, T> = Result<T, <D as Deserializer<'de>>::Error>;

fn is_written(text: &str) -> bool {
    !text.trim().is_empty()
}

fn per_reviewer<'de, D, T>(table: D, fits: fn(&str) -> bool, expected: &str) -> Read<'de, D, PerReviewer<T>>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
    for<'t> &'t T: IntoIterator<Item = &'t String>,
{
    let table = PerReviewer::<T>::deserialize(table)?;
    require(Reviewer::ALL.into_iter().flat_map(|reviewer| table.get(reviewer)), fits, expected)?;
    Ok(table)
}

fn require<'t, E: serde::de::Error>(
    texts: impl IntoIterator<Item = &'t String>,
    fits: fn(&str) -> bool,
    expected: &str,
) -> Result<(), E> {
    texts
        .into_iter()
        .find(|text| !fits(text))
        .map_or(Ok(()), |text| Err(field::mismatch(&format!("{text:?}"), expected)))
}
