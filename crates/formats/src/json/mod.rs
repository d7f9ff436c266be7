//! A forgiving, borrowed view of one JSON record.
//!
//! Nine tenths of a transcript is file contents that demur never looks at, and its shapes change with every
//! client release. So a record is indexed in one pass that jumps over strings, and only the fields asked for
//! are decoded. A missing field and one of another type both read as absent. With serde, each such field
//! needs a hand-written visitor, and the WebAssembly build is both larger and slower.

mod index;
mod quote;
mod string;

use std::borrow::Cow;

use demur_core::time;
pub(crate) use index::{Fault, Index};
pub(crate) use string::unescape;

/// A value inside an indexed record, or the absence of one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Value<'a> {
    source: &'a [u8],
    /// This value's node, then those of its descendants. Empty when the value is absent.
    nodes: &'a [index::Node],
}

impl<'a> Value<'a> {
    pub const ABSENT: Value<'static> = Value { source: &[], nodes: &[] };

    /// The value's JSON text.
    #[inline(always)]
    pub fn raw(self) -> &'a [u8] {
        self.nodes.first().map_or(&[], |node| &self.source[node.start as usize..node.end as usize])
    }

    /// Present and not `null`.
    pub fn exists(self) -> bool {
        !matches!(self.raw(), [] | [b'n', ..])
    }

    #[inline(always)]
    pub fn is_object(self) -> bool {
        self.raw().first() == Some(&b'{')
    }

    pub fn is_array(self) -> bool {
        self.raw().first() == Some(&b'[')
    }

    pub fn is_true(self) -> bool {
        self.flag() == Some(true)
    }

    pub fn flag(self) -> Option<bool> {
        match self.raw().first() {
            Some(b't') => Some(true),
            Some(b'f') => Some(false),
            _ => None,
        }
    }

    pub fn integer(self) -> Option<i64> {
        str::from_utf8(self.raw()).ok()?.parse().ok()
    }

    /// A string's bytes as written, for matching against a tag that has no escapes. Empty for any other value.
    #[inline(always)]
    pub fn tag(self) -> &'a [u8] {
        match self.raw() {
            [b'"', inner @ .., b'"'] => inner,
            _ => &[],
        }
    }

    /// A string's text, unless it is empty.
    pub fn text(self) -> Option<Cow<'a, str>> {
        Some(self.tag()).filter(|tag| !tag.is_empty()).map(unescape)
    }

    pub fn string(self) -> Option<String> {
        self.text().map(Cow::into_owned)
    }

    /// A string, or the `text` of each part in a list: the two ways in which every client writes content.
    pub fn prose(self) -> Cow<'a, str> {
        let mut prose = self.text().unwrap_or_default();
        for text in self.items().filter_map(|part| part.get("text").or(part).text()) {
            if prose.is_empty() {
                prose = text;
            } else {
                prose.to_mut().extend(["\n", &text]);
            }
        }
        prose
    }

    /// An RFC 3339 time or an epoch number, as epoch milliseconds.
    pub fn time(self) -> Option<i64> {
        let text = self.text().or_else(|| str::from_utf8(self.raw()).ok().map(Cow::Borrowed))?;
        time::parse(&text).or_else(|| time::from_number(demur_core::json::parse(&text).ok()?))
    }

    pub fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    pub fn get(self, key: &str) -> Self {
        let (nodes, mut at) = (if self.is_object() { self.nodes } else { &[] }, 1);
        while at + 1 < nodes.len() {
            let (name, next) = (nodes[at], at + 1 + nodes[at + 1].span as usize);
            let (start, end) = (name.start as usize + 1, name.end as usize - 1);
            if end - start == key.len() && self.source[start..end].iter().zip(key.as_bytes()).all(|(a, b)| a == b) {
                return Value { nodes: &nodes[at + 1..next], ..self };
            }
            at = next;
        }
        Value::ABSENT
    }

    pub fn items(self) -> Children<'a> {
        Children(if self.is_array() { Value { nodes: &self.nodes[1..], ..self } } else { Value::ABSENT })
    }

    #[inline(always)]
    pub fn members(self) -> impl Iterator<Item = (Self, Self)> {
        let mut children =
            Children(if self.is_object() { Value { nodes: &self.nodes[1..], ..self } } else { Value::ABSENT });
        std::iter::from_fn(move || Some((children.next()?, children.next()?)))
    }

    pub fn first(self) -> Self {
        self.items().next().unwrap_or(Value::ABSENT)
    }
}

pub(crate) struct Children<'a>(Value<'a>);

impl<'a> Iterator for Children<'a> {
    type Item = Value<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Value<'a>> {
        let (nodes, rest) = self.0.nodes.split_at(self.0.nodes.first()?.span as usize);
        self.0.nodes = rest;
        Some(Value { nodes, ..self.0 })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Tree, json};

    use super::*;

    fn random_text(rng: &mut fastrand::Rng) -> String {
        const PIECES: [&str; 10] = ["a", "\\", "\"", "\n", "é", "😀", "\u{1}", "{", "some longer stretch of text", "/"];
        (0..rng.usize(..12)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
    }

    fn random_tree(rng: &mut fastrand::Rng, depth: u32) -> Tree {
        match rng.u8(..if depth == 0 { 4 } else { 6 }) {
            0 => Tree::Null,
            1 => json!(rng.bool()),
            2 => json!(rng.i64(..)),
            3 => json!(random_text(rng)),
            4 => (0..rng.usize(..4)).map(|_| random_tree(rng, depth - 1)).collect(),
            _ => (0..rng.usize(..4)).map(|_| (random_text(rng), random_tree(rng, depth - 1))).collect(),
        }
    }

    fn rebuild(value: Value) -> Tree {
        let text = |value: Value| value.string().unwrap_or_default();
        match value.raw()[0] {
            b'{' => value.members().map(|(key, value)| (text(key), rebuild(value))).collect(),
            b'[' => value.items().map(rebuild).collect(),
            b'"' => json!(text(value)),
            b't' | b'f' => json!(value.flag()),
            _ => json!(value.integer()),
        }
    }

    #[test]
    fn reads_what_serde_json_writes_and_knows_a_prefix_from_the_whole() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut index = Index::default();
        for _ in 0..2000 {
            let tree = json!({"value": random_tree(&mut rng, 4)});
            let text = if rng.bool() { format!("{tree}") } else { format!("{tree:#}") };
            assert_eq!(index.scan(text.as_bytes()).map(rebuild), Ok(tree));
            let cut = index.scan(&text.as_bytes()[..rng.usize(..text.len())]).err();
            assert!(matches!(cut, Some(Fault::Unclosed | Fault::CutOff)), "{text}");
        }
    }

    #[test]
    fn a_time_is_a_date_or_a_number_of_either_unit() {
        let text = br#"["2026-03-10T10:00:00.5Z", 1773136800500, 1773136800.5, "1773136800500", "noon", null, {}]"#;
        let mut index = Index::default();
        let times: Vec<_> = index.scan(text).unwrap().items().map(Value::time).collect();
        assert_eq!(times, [&[Some(1_773_136_800_500); 4][..], &[None; 3]].concat());
    }

    #[test]
    fn refuses_broken_structure() {
        for text in [r#"{"a" 1}"#, r#"{"a":1 "b":2}"#, r#"{a:1}"#, r#"{"a":[1}"#, r#"{"a":yes}"#, r#"{"a":1,}"#] {
            assert!(matches!(Index::default().scan(text.as_bytes()), Err(Fault::Unexpected(_))), "{text}");
        }
    }

    #[test]
    fn bulk_does_not_hide_the_fields_after_it() {
        let text = format!(r#"{{"result":{{"lines":[{}0]}},"type":"user"}}"#, "0,".repeat(1_000_000));
        assert_eq!(Index::default().scan(text.as_bytes()).unwrap().get("type").tag(), b"user");
    }
}
