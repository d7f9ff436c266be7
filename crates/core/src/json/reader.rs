//! Reads stored state and cursors. They are ordinary JSON, but serde_json's reader is compiled anew for every type in it, with an
//! array form and error messages for each, which comes to a tenth of the WASM modules. This one does its work in a few
//! shared functions, and says only that state is damaged.
//!
//! It knows what state is made of: integers, booleans, strings, options, lists, structs and plain enums. Fields and
//! variants are passed by position, so they may not have a `serde(alias)`.

use std::fmt;

use serde::de::value::U32Deserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// The text is not what was stored.
#[derive(Debug, PartialEq)]
pub struct Damaged;

type Result<T> = std::result::Result<T, Damaged>;
type Names = &'static [&'static str];

/// Reads what [`to_plain_string`](super::to_plain_string) wrote.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut reader = Reader { rest: text };
    let value = T::deserialize(&mut reader)?;
    if reader.rest.trim_ascii().is_empty() { Ok(value) } else { Err(Damaged) }
}

struct Reader<'a> {
    rest: &'a str,
}

// Not inlined, since a copy of these in every type's code is what this file is there to avoid.
impl<'a> Reader<'a> {
    #[inline(never)]
    fn take(&mut self, token: &str) -> bool {
        let rest = self.rest.trim_ascii_start().strip_prefix(token);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.take(token) { Ok(()) } else { Err(Damaged) }
    }

    #[inline(never)]
    fn integer(&mut self) -> Result<i64> {
        let rest = self.rest.trim_ascii_start();
        let (digits, rest) = rest.split_at(rest.bytes().take_while(|byte| matches!(byte, b'-' | b'0'..=b'9')).count());
        self.rest = rest;
        digits.parse().map_err(|_| Damaged)
    }

    /// The text of a string that has no escapes.
    fn plain_string(&mut self) -> Option<&'a str> {
        let body = self.rest.trim_ascii_start().strip_prefix('"')?;
        let (text, rest) = body.split_at(memchr::memchr2(b'"', b'\\', body.as_bytes())?);
        self.rest = rest.strip_prefix('"')?;
        Some(text)
    }

    #[inline(never)]
    fn string(&mut self) -> Result<String> {
        self.plain_string().map_or_else(|| self.by_serde_json(), |text| Ok(text.into()))
    }

    /// The place of the next string among `names`, or one past them.
    #[inline(never)]
    fn position(&mut self, names: Names) -> Result<u32> {
        let found = self.plain_string().ok_or(Damaged)?;
        Ok(names.iter().position(|name| *name == found).unwrap_or(names.len()) as u32)
    }

    #[inline(never)]
    fn by_serde_json<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter();
        let value = values.next().and_then(|value| value.ok()).ok_or(Damaged)?;
        self.rest = &self.rest[values.byte_offset()..];
        Ok(value)
    }
}

impl<'de> Deserializer<'de> for &mut Reader<'_> {
    type Error = Damaged;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i64(self.integer()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.take("true") || self.expect("false").map(|()| false)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.string()?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.take("null") { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.expect("[")?;
        let value = visitor.visit_seq(Items { reader: self, fields: &[], started: false })?;
        self.expect("]").map(|()| value)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: Names, visitor: V) -> Result<V::Value> {
        self.expect("{")?;
        visitor.visit_map(Items { reader: self, fields, started: false })
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, variants: Names, visitor: V) -> Result<V::Value> {
        visitor.visit_enum(U32Deserializer::new(self.position(variants)?))
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.by_serde_json::<IgnoredAny>()?;
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct map identifier
    }
}

/// The items of a list, or the fields of a struct.
struct Items<'r, 'a> {
    reader: &'r mut Reader<'a>,
    fields: Names,
    started: bool,
}

impl Items<'_, '_> {
    #[inline(never)]
    fn has_item(&mut self) -> bool {
        let first = !std::mem::replace(&mut self.started, true);
        if first { !self.reader.rest.trim_ascii_start().starts_with([']', '}']) } else { self.reader.take(",") }
    }

    #[inline(never)]
    fn field(&mut self) -> Result<Option<u32>> {
        if !self.has_item() {
            return self.reader.expect("}").map(|()| None);
        }
        let position = self.reader.position(self.fields)?;
        self.reader.expect(":").map(|()| Some(position))
    }
}

impl<'de> SeqAccess<'de> for Items<'_, '_> {
    type Error = Damaged;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.has_item().then(|| seed.deserialize(&mut *self.reader)).transpose()
    }
}

impl<'de> MapAccess<'de> for Items<'_, '_> {
    type Error = Damaged;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.field()?.map(|position| seed.deserialize(U32Deserializer::new(position))).transpose()
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(&mut *self.reader)
    }
}

impl de::Error for Damaged {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

impl fmt::Display for Damaged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("damaged")
    }
}

impl std::error::Error for Damaged {}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct Sample {
        count: u32,
        at: Option<i64>,
        open: bool,
        quotes: Vec<(u8, String)>,
        pair: [u32; 2],
        level: Option<crate::Level>,
        inner: Option<Box<Sample>>,
    }

    const SAMPLE: &str = r#"{"count":7,"at":-5,"open":true,"quotes":[[1,"é"],[2,"a\"b\n"]],"later":{"x":[1.5,"]"]},
        "pair": [3, 4], "inner": {"at": null, "open": false, "quotes": [], "new": 1, "inner": {}}, "level": "warn"} "#;

    #[test]
    fn it_reads_what_serde_json_reads() {
        assert_eq!(read(SAMPLE), Ok(serde_json::from_str::<Sample>(SAMPLE).unwrap()));
    }

    #[test]
    fn it_refuses_what_serde_json_refuses() {
        let chars: Vec<char> = SAMPLE.chars().collect();
        for at in 0..chars.len() {
            for new in ["", "\"", ",", "]", "}", "-", "\\", "é", "9999999999"] {
                let text = String::from_iter(&chars[..at]) + new + &String::from_iter(&chars[at + 1..]);
                if let Ok(value) = read::<Sample>(&text) {
                    // The one liberty that it takes is with control characters in a string.
                    let strict = serde_json::from_str::<Sample>(&text.replace('\n', " "));
                    assert_eq!(strict.ok(), Some(value), "{text}");
                }
            }
        }
    }
}
