//! Readers for single fields, which take values as people write them and say what they expected.

use std::collections::BTreeMap;

use serde::de::value::StringDeserializer;
use serde::de::{DeserializeOwned, Error, Unexpected};
use serde::{Deserialize, Deserializer};

/// A whole number of at least 1. `60.0` is one too.
pub(crate) fn positive<'de, D: Deserializer<'de>>(field: D) -> Result<u32, D::Error> {
    whole_from(1, field)
}

/// Globs that each add paths. One that would take paths back is refused, since it would otherwise do nothing.
pub(crate) fn globs<'de, D: Deserializer<'de>>(field: D) -> Result<Vec<String>, D::Error> {
    let globs = Vec::<String>::deserialize(field)?;
    if globs.iter().any(|glob| glob.starts_with('!')) {
        return Err(D::Error::custom("a glob may not start with `!`"));
    }
    Ok(globs)
}

pub(crate) fn whole<'de, D: Deserializer<'de>>(field: D) -> Result<u32, D::Error> {
    whole_from(0, field)
}

fn whole_from<'de, D: Deserializer<'de>>(least: u32, field: D) -> Result<u32, D::Error> {
    let fits = |number: f64| f64::from(number as u32) == number && number as u32 >= least;
    number(field, fits, &format!("a whole number from {least} to {}", u32::MAX)).map(|number| number as u32)
}

pub(crate) fn share<'de, D: Deserializer<'de>>(field: D) -> Result<f64, D::Error> {
    number(field, |share| (0.0..=1.0).contains(&share), "a number from 0 to 1")
}

/// The version of a format, of which there is only one so far.
pub(crate) fn version<'de, D: Deserializer<'de>>(field: D) -> Result<u32, D::Error> {
    number(field, |version| version == 1.0, "1, the format that this version of demur reads").map(|_| 1)
}

fn number<'de, D: Deserializer<'de>>(field: D, fits: impl Fn(f64) -> bool, expected: &str) -> Result<f64, D::Error> {
    let value = serde_json::Value::deserialize(field)?;
    value.as_f64().filter(|number| fits(*number)).ok_or_else(|| mismatch(&value.to_string(), expected))
}

pub(crate) fn mismatch<E: Error>(found: &str, expected: &str) -> E {
    E::invalid_value(Unexpected::Other(found), &expected)
}

/// One of an enum's names, in any letter case.
pub(crate) fn any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(field: D) -> Result<T, D::Error> {
    T::deserialize(StringDeserializer::new(String::deserialize(field)?.trim().to_ascii_lowercase()))
}

/// A table from names that are not blank to an enum's names, in any letter case.
pub(crate) fn table<'de, D: Deserializer<'de>, T: DeserializeOwned>(field: D) -> Result<BTreeMap<String, T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(bound = "T: DeserializeOwned")]
    struct AnyCase<T>(#[serde(deserialize_with = "any_case")] T);

    let table = BTreeMap::<String, AnyCase<T>>::deserialize(field)?;
    if table.keys().any(|name| name.trim().is_empty()) {
        return Err(D::Error::custom("needs a name"));
    }
    Ok(table.into_iter().map(|(name, AnyCase(value))| (name, value)).collect())
}
