//! Writes state and outcomes, which every event does. The text is serde_json's, at a fraction of its code and time
//! in WASM: keys need no escaping, and strings are checked for it eight bytes at a time.

use std::fmt;

use serde::ser::{self, Impossible, Serialize, Serializer};

/// Compact JSON for a type made of integers, booleans, strings, options, lists, structs and plain enums.
pub fn to_plain_string<T: Serialize + ?Sized>(value: &T) -> String {
    let mut writer = Writer(String::with_capacity(TYPICAL_BYTES));
    let written = value.serialize(&mut writer);
    debug_assert!(written.is_ok(), "only serde_json can write {}", std::any::type_name::<T>());
    writer.0
}

/// Room for most states, so that few are moved as they grow.
const TYPICAL_BYTES: usize = 2560;

type Written = fmt::Result;
type Unsupported = Impossible<(), fmt::Error>;

struct Writer(String);

// Not inlined, since a copy of these in every type's code is what this file is there to avoid.
impl Writer {
    #[inline(never)]
    fn mark(&mut self, mark: u8) {
        self.0.push(char::from(mark & 0x7f));
    }

    #[inline(never)]
    fn word(&mut self, word: &str) {
        self.0.push_str(word);
    }

    fn is_first(&self) -> bool {
        matches!(self.0.as_bytes().last(), Some(b'[' | b'{'))
    }

    #[inline(never)]
    fn separate(&mut self) {
        if !self.is_first() {
            self.mark(b',');
        }
    }

    #[inline(never)]
    fn key(&mut self, key: &str) {
        if !self.is_first() {
            self.0.push(',');
        }
        self.0.push('"');
        self.0.push_str(key);
        self.0.push_str("\":");
    }

    #[inline(never)]
    fn string(&mut self, text: &str) {
        if needs_escapes(text) {
            return self.word(&super::to_string(text));
        }
        self.0.push('"');
        self.0.push_str(text);
        self.0.push('"');
    }

    #[inline(never)]
    fn digits(&mut self, number: u64) {
        if number >= 10 {
            self.digits(number / 10);
        }
        self.0.push(char::from(b'0' + (number % 10) as u8));
    }
}

fn needs_escapes(text: &str) -> bool {
    const ONES: u64 = u64::MAX / 255;
    let any_below = |bytes: u64, limit: u64| bytes.wrapping_sub(ONES * limit) & !bytes & (ONES * 0x80) != 0;
    let any_is = |bytes: u64, byte: u8| any_below(bytes ^ (ONES * u64::from(byte)), 1);
    let (chunks, rest) = text.as_bytes().as_chunks();
    let mut chunks = chunks.iter().map(|chunk| u64::from_le_bytes(*chunk));
    chunks.any(|bytes| any_below(bytes, 0x20) | any_is(bytes, b'"') | any_is(bytes, b'\\'))
        || rest.iter().any(|byte| matches!(byte, ..0x20 | b'"' | b'\\'))
}

macro_rules! widen {
    ($to:ident: $($method:ident($type:ty))*) => {$(
        fn $method(self, number: $type) -> Written {
            self.$to(number.into())
        }
    )*};
}

macro_rules! unsupported {
    ($($method:ident($($type:ty),*) -> $output:ty;)*) => {$(
        fn $method(self, $(_: $type),*) -> Result<$output, fmt::Error> {
            Err(fmt::Error)
        }
    )*};
}

impl Serializer for &mut Writer {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeStruct = Self;
    type SerializeMap = Unsupported;
    type SerializeTupleVariant = Unsupported;
    type SerializeStructVariant = Unsupported;

    widen!(serialize_u64: serialize_u8(u8) serialize_u16(u16) serialize_u32(u32));
    widen!(serialize_i64: serialize_i8(i8) serialize_i16(i16) serialize_i32(i32));

    fn serialize_u64(self, number: u64) -> Written {
        self.digits(number);
        Ok(())
    }

    fn serialize_i64(self, number: i64) -> Written {
        if number < 0 {
            self.mark(b'-');
        }
        self.serialize_u64(number.unsigned_abs())
    }

    fn serialize_bool(self, flag: bool) -> Written {
        self.word(if flag { "true" } else { "false" });
        Ok(())
    }

    fn serialize_str(self, text: &str) -> Written {
        self.string(text);
        Ok(())
    }

    fn serialize_none(self) -> Written {
        self.word("null");
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Written {
        self.serialize_str(variant)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, fmt::Error> {
        self.mark(b'[');
        Ok(self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, fmt::Error> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, fmt::Error> {
        self.serialize_seq(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, fmt::Error> {
        self.mark(b'{');
        Ok(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, _: &str, _: &T) -> Written {
        Err(fmt::Error)
    }

    unsupported! {
        serialize_f32(f32) -> ();
        serialize_f64(f64) -> ();
        serialize_char(char) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(&str) -> ();
        serialize_map(Option<usize>) -> Unsupported;
        serialize_tuple_variant(&str, u32, &str, usize) -> Unsupported;
        serialize_struct_variant(&str, u32, &str, usize) -> Unsupported;
    }
}

macro_rules! list {
    ($($trait:ident::$method:ident)*) => {$(
        impl ser::$trait for &mut Writer {
            type Ok = ();
            type Error = fmt::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Written {
                self.separate();
                item.serialize(&mut **self)
            }

            fn end(self) -> Written {
                self.mark(b']');
                Ok(())
            }
        }
    )*};
}

list!(SerializeSeq::serialize_element SerializeTuple::serialize_element SerializeTupleStruct::serialize_field);

impl ser::SerializeStruct for &mut Writer {
    type Ok = ();
    type Error = fmt::Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Written {
        self.key(key);
        value.serialize(&mut **self)
    }

    fn end(self) -> Written {
        self.mark(b'}');
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::to_string;

    #[test]
    fn it_writes_what_serde_json_writes() {
        let empty: [Vec<u8>; 2] = Default::default();
        let value = (crate::Outcome::default(), [i64::MIN, -1, 0, 10], u64::MAX, Some(true), crate::Rule::ALL, empty);
        assert_eq!(to_plain_string(&value), to_string(&value));
    }

    #[test]
    fn any_character_anywhere_is_written_as_serde_json_does() {
        for character in ('\0'..='\u{17f}').chain(['\u{2028}', '😀']) {
            for at in 0..18 {
                let text = format!("{}{character}{}", "[".repeat(at), "]".repeat(17 - at));
                assert_eq!(to_plain_string(&[&text, &text]), to_string(&[&text, &text]));
            }
        }
    }
}
