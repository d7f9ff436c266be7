//! Field types for records whose shapes change with every client release. Each takes any JSON, so a field that is
//! missing or has changed its type reads as absent and costs nothing else.
//!
//! Nine tenths of a transcript is file contents. A struct names only the fields that demur uses, serde_json skips
//! the rest, and a [`Raw`] field is decoded only when it is asked for.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use demur_core::time;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// The items of one list, or members of one object, that are kept. This bounds the memory that a record can take.
const MAX_ITEMS: usize = 1 << 16;
/// Ids, names and folders end up in cursors and on every event, so a longer one is not believed.
pub(crate) const MAX_NAME: usize = 4096;
pub(crate) const UNNAMED_TOOL: &str = "unknown";

/// A value's JSON text, which is empty when the field is missing. Its lone surrogates have been mended.
#[derive(Clone, Copy, Default)]
pub(crate) struct Raw<'a>(&'a str);

impl<'de: 'a, 'a> Deserialize<'de> for Raw<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|value| Self(value.get()))
    }
}

impl<'a> Raw<'a> {
    pub const ABSENT: Raw<'static> = Raw("");

    /// For JSON that is not part of a record.
    pub fn of(json: &'a str) -> Self {
        Self(json)
    }

    pub fn json(self) -> &'a str {
        self.0
    }

    /// Present and not `null`.
    pub fn exists(self) -> bool {
        !matches!(self.0, "" | "null")
    }

    pub fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_true(self) -> bool {
        self.0 == "true"
    }

    pub fn flag(self) -> Option<bool> {
        self.0.parse().ok()
    }

    /// Tools that save JSON again may add `.0` to it.
    pub fn integer(self) -> Option<i64> {
        self.0.strip_suffix(".0").unwrap_or(self.0).parse().ok()
    }

    /// A string as it is written, for matching against words that have no escapes. Empty for any other value.
    pub fn tag(self) -> &'a str {
        self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or_default()
    }

    /// A string's text, unless it is empty.
    pub fn text(self) -> Option<Cow<'a, str>> {
        match self.tag() {
            "" => None,
            escaped if escaped.contains('\\') => serde_json::from_str(self.0).ok().map(Cow::Owned),
            plain => Some(Cow::Borrowed(plain)),
        }
    }

    pub fn string(self) -> Option<String> {
        self.text().map(Cow::into_owned)
    }

    /// An id or a name, short enough to be kept.
    pub fn name(self) -> Option<String> {
        (self.tag().len() <= MAX_NAME).then(|| self.string())?
    }

    /// A tool's name. A call that has none was still made.
    pub fn tool(self) -> String {
        self.name().unwrap_or_else(|| UNNAMED_TOOL.into())
    }

    /// A string, or the `text` of each part in a list: the two ways in which every client writes content.
    pub fn prose(self) -> Cow<'a, str> {
        if self.is_list() {
            return self.read::<Part>().prose(|part| part.text).into_owned().into();
        }
        self.text().unwrap_or_default()
    }

    /// An RFC 3339 time or an epoch number, as epoch milliseconds.
    pub fn time(self) -> Option<i64> {
        let text = self.text().unwrap_or(Cow::Borrowed(self.0));
        text.parse().map_or_else(|_| time::parse(&text), time::from_number)
    }

    /// Reads the inside of a value. That takes another pass over it, so a field that is always needed is [`Nested`].
    pub fn read<T: Deserialize<'a> + Default>(self) -> Nested<'a, T> {
        let has_inside = self.is_object() || self.is_list();
        has_inside.then(|| serde_json::from_str(self.0).ok()).flatten().unwrap_or_default()
    }

    pub fn members(self) -> Members<'a> {
        self.read().fields
    }

    pub fn get(self, key: &str) -> Self {
        self.members().get(key)
    }

    pub fn items(self) -> Vec<Self> {
        let items = || serde_json::Deserializer::from_str(self.0).deserialize_seq(Items).ok();
        self.is_list().then(items).flatten().unwrap_or_default()
    }

    pub fn first(self) -> Self {
        self.items().first().copied().unwrap_or_default()
    }
}

/// An event's id is either a log's own, or one that its reader has made.
impl From<Raw<'_>> for Option<String> {
    fn from(id: Raw) -> Self {
        id.name()
    }
}

struct Items;

impl<'de> Visitor<'de> for Items {
    type Value = Vec<Raw<'de>>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        first_items(list, |_| true)
    }
}

fn first_items<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(
    mut list: A,
    keep: fn(&T) -> bool,
) -> Result<Vec<T>, A::Error> {
    let mut items = Vec::new();
    while let Some(item) = list.next_element()? {
        if items.len() < MAX_ITEMS && keep(&item) {
            items.push(item);
        }
    }
    Ok(items)
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Part<'a> {
    #[serde(borrow)]
    text: Raw<'a>,
}

/// An object with the fields of `T`, a string, or a list of those. For any but an object, it derefs to a `T`
/// whose fields are all absent.
#[derive(Default)]
pub(crate) struct Nested<'a, T> {
    fields: T,
    shape: Shape<'a, T>,
}

#[derive(Default)]
enum Shape<'a, T> {
    Object,
    List(Vec<Nested<'a, T>>),
    Text(Cow<'a, str>),
    #[default]
    Other,
}

impl<T> Deref for Nested<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.fields
    }
}

impl<'a, T> Nested<'a, T> {
    pub fn is_object(&self) -> bool {
        matches!(self.shape, Shape::Object)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.shape, Shape::List(_))
    }

    pub fn items(&self) -> &[Self] {
        if let Shape::List(items) = &self.shape { items } else { &[] }
    }

    /// A string, or the texts in a list, a line apart. `text_of` picks the field that has an object's text.
    pub fn prose(&self, text_of: fn(&T) -> Raw<'a>) -> Cow<'_, str> {
        if let Shape::Text(text) = &self.shape {
            return Cow::Borrowed(text);
        }
        let texts = self.items().iter().filter_map(|item| match &item.shape {
            Shape::Text(text) => (!text.is_empty()).then_some(Cow::Borrowed(&**text)),
            _ => text_of(item).text(),
        });
        texts.reduce(|all, next| all + "\n" + next).unwrap_or_default()
    }
}

impl<'de: 'a, 'a, T: Deserialize<'de> + Default> Deserialize<'de> for Nested<'a, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NestedVisitor(PhantomData))
    }
}

struct NestedVisitor<'a, T>(PhantomData<Nested<'a, T>>);

impl<'de: 'a, 'a, T: Deserialize<'de> + Default> Visitor<'de> for NestedVisitor<'a, T> {
    type Value = Nested<'a, T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Ok(Nested { fields: T::deserialize(MapAccessDeserializer::new(map))?, shape: Shape::Object })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let items = first_items(list, |item: &Self::Value| matches!(item.shape, Shape::Object | Shape::Text(_)))?;
        Ok(Nested { fields: T::default(), shape: Shape::List(items) })
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Nested { fields: T::default(), shape: Shape::Text(Cow::Borrowed(text)) })
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Nested { fields: T::default(), shape: Shape::Text(Cow::Owned(text.into())) })
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<Self::Value, E> {
        Ok(Nested::default())
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<Self::Value, E> {
        Ok(Nested::default())
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<Self::Value, E> {
        Ok(Nested::default())
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Self::Value, E> {
        Ok(Nested::default())
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Nested::default())
    }
}

/// An object whose keys are not known beforehand, in the order in which they were written.
#[derive(Default)]
pub(crate) struct Members<'a>(pub Vec<(Raw<'a>, Raw<'a>)>);

impl<'a> Members<'a> {
    pub fn get(&self, key: &str) -> Raw<'a> {
        self.0.iter().find(|(name, _)| name.tag() == key).map_or(Raw::ABSENT, |(_, value)| *value)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Members<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
            self.0.truncate(MAX_ITEMS);
        }
        Ok(self)
    }
}

/// What is wrong with a text that is not JSON, for a message.
pub(crate) fn describe(error: &serde_json::Error) -> String {
    let whole = error.to_string();
    whole.rsplit_once(" at line ").map_or(&*whole, |(cause, _)| cause).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_a_date_or_a_number_of_either_unit() {
        let list = Raw(r#"["2026-03-10T10:00:00.5Z", 1773136800500, 1773136800.5, "1773136800500", "noon", null, {}]"#);
        let times: Vec<_> = list.items().into_iter().map(Raw::time).collect();
        assert_eq!(times, [&[Some(1_773_136_800_500); 4][..], &[None; 3]].concat());
    }

    #[test]
    fn prose_is_a_string_or_the_texts_in_a_list() {
        assert_eq!(Raw(r#""a\tb""#).prose(), "a\tb");
        assert_eq!(Raw(r#"[{"text":"a"}, 7, {"text":[]}, "", "b\u00e9", {"image":"x"}]"#).prose(), "a\nbé");
        assert_eq!(Raw(r#"{"text":"a"}"#).prose(), "");
    }

    #[test]
    fn a_huge_list_does_not_hide_the_fields_after_it() {
        let text = format!(r#"{{"lines":[{}0],"type":"user"}}"#, "0,".repeat(2 * MAX_ITEMS));
        assert_eq!(Raw(&text).get("type").tag(), "user");
        assert_eq!(Raw(&text).get("lines").items().len(), MAX_ITEMS);
    }
}
