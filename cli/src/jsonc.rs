//! Edits to JSON with comments that can be taken back to the byte.
//!
//! jsonc-parser finds the ranges. Its own editor, `cst`, can't be undone: it drops blank lines when it appends, and
//! a comment that shares a line with what it removes.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use demur_core::config::SYNTAX;
use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseResult};
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Value, json};

/// The value of a text, or `None` if it has only blanks and comments.
pub fn value(text: &str) -> Result<Option<Value>> {
    Ok(parse(text)?.value.map(Value::from))
}

/// The value of a settings file. One without any is an empty object.
pub fn settings(text: &str) -> Result<Value> {
    let value = value(text)?.unwrap_or_else(|| json!({}));
    ensure!(value.is_object(), "not a JSON object");
    Ok(value)
}

fn parse(text: &str) -> Result<ParseResult<'_>> {
    let collect = CollectOptions { tokens: true, ..CollectOptions::default() };
    jsonc_parser::parse_to_ast(text, &collect, &SYNTAX).context("not valid JSON")
}

/// A text under edit. A path is a list of keys and array indexes.
pub struct Document {
    pub text: String,
}

/// Where the parts of an object or array are.
struct Container {
    /// Between the brackets.
    inside: Range<usize>,
    items: Vec<Item>,
}

struct Item {
    /// The key, or the index.
    name: String,
    range: Range<usize>,
    value_start: usize,
    comma: Option<usize>,
}

impl Container {
    /// Of two equal keys the last counts, as it does in the clients.
    fn position(&self, name: &str) -> Result<usize> {
        self.items.iter().rposition(|item| item.name == name).with_context(|| format!("no \"{name}\""))
    }
}

impl Document {
    pub fn newline(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }

    /// The blanks inside a container that has nothing else, not even a comment.
    pub fn blanks_in(&self, path: &[&str]) -> Option<&str> {
        let inside = &self.text[self.container(path).ok()?.inside];
        inside.trim().is_empty().then_some(inside)
    }

    pub fn set_blanks_in(&mut self, path: &[&str], blanks: &str) -> Result<()> {
        self.text.replace_range(self.container(path)?.inside, blanks);
        Ok(())
    }

    /// Adds a last item, in the style of its neighbours. `key` is for an object.
    pub fn append(&mut self, path: &[&str], key: Option<&str>, value: &impl Serialize) -> Result<()> {
        let Container { inside, items } = self.container(path)?;
        let label = key.map(|key| format!("{}: ", Value::from(key))).unwrap_or_default();
        let held = self.text[inside.clone()].trim_end();
        let outer = self.indent_at(inside.start);
        let indent = match items.last().map(|last| self.indent_at(last.range.start)) {
            Some(indent) if indent.len() > outer.len() => indent.to_owned(),
            _ => format!("{outer}{}", self.indent_unit()),
        };
        let on_own_line = if held.is_empty() {
            path.is_empty() || self.text.trim().contains('\n')
        } else {
            self.text[inside.clone()].contains('\n')
        };
        let mut added = if on_own_line {
            format!("{}{indent}{label}{}", self.newline(), self.render(value, &indent)?)
        } else {
            format!(" {label}{}", serde_json::to_string(value)?)
        };

        if held.is_empty() {
            let closing = if on_own_line { format!("{}{outer}", self.newline()) } else { " ".to_owned() };
            self.text.replace_range(inside, &(added + &closing));
            return Ok(());
        }
        if items.last().is_some_and(|last| last.comma.is_some()) {
            added.push(',');
        }
        // After any comment, which stays beside what it describes.
        self.text.insert_str(inside.start + held.len(), &added);
        if let Some(last) = items.last().filter(|last| last.comma.is_none()) {
            self.text.insert(last.range.end, ',');
        }
        Ok(())
    }

    /// Takes out an item with the blanks before it and one comma: the reverse of [`Self::append`].
    pub fn remove(&mut self, path: &[&str], name: &str) -> Result<()> {
        let container = self.container(path)?;
        let position = container.position(name)?;
        let item = &container.items[position];
        let cut_from = |start: usize| {
            let mut text = self.text.clone();
            if let Some(comma) = item.comma {
                text.remove(comma);
            }
            text.replace_range(start..item.range.end, "");
            if let (None, Some(Item { comma: Some(comma), .. })) = (item.comma, container.items[..position].last()) {
                text.remove(*comma);
            }
            text
        };
        let (tidy, safe) = (cut_from(self.text[..item.range.start].trim_end().len()), cut_from(item.range.start));
        // The blanks may hold the line break that ends a comment.
        self.text = if value(&tidy).ok() == Some(value(&safe)?) { tidy } else { safe };
        Ok(())
    }

    pub fn replace(&mut self, path: &[&str], name: &str, value: &impl Serialize) -> Result<()> {
        let container = self.container(path)?;
        let item = &container.items[container.position(name)?];
        let range = item.value_start..item.range.end;
        let text = if self.text[range.clone()].contains('\n') {
            self.render(value, self.indent_at(item.range.start))?
        } else {
            serde_json::to_string(value)?
        };
        self.text.replace_range(range, &text);
        Ok(())
    }

    /// Where an item's value is written.
    pub fn range_of(&self, path: &[&str], name: &str) -> Result<Range<usize>> {
        let container = self.container(path)?;
        let item = &container.items[container.position(name)?];
        Ok(item.value_start..item.range.end)
    }

    /// The text around the outermost brackets, less the line break that follows them.
    pub fn without_root(&self) -> Result<String> {
        let inside = self.container(&[])?.inside;
        let after = &self.text[inside.end + 1..];
        Ok(format!("{}{}", &self.text[..inside.start - 1], after.strip_prefix(self.newline()).unwrap_or(after)))
    }

    fn container(&self, path: &[&str]) -> Result<Container> {
        let parsed = parse(&self.text)?;
        let mut node = parsed.value.as_ref().context("no JSON value")?;
        for step in path {
            let child = children(node)?.into_iter().rfind(|(name, ..)| name == step);
            node = child.with_context(|| format!("no \"{step}\""))?.2;
        }
        let tokens = parsed.tokens.as_deref().unwrap_or_default();
        let items = children(node)?.into_iter().map(|(name, start, value)| {
            let next = tokens.get(tokens.partition_point(|token| token.range.start < value.end()));
            let comma = next.filter(|next| next.token == Token::Comma).map(|next| next.range.start);
            Item { name, range: start..value.end(), value_start: value.start(), comma }
        });
        Ok(Container { inside: node.start() + 1..node.end() - 1, items: items.collect() })
    }

    fn render(&self, value: &impl Serialize, indent: &str) -> Result<String> {
        let mut bytes = Vec::new();
        let formatter = PrettyFormatter::with_indent(self.indent_unit().as_bytes());
        value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter))?;
        Ok(String::from_utf8(bytes)?.replace('\n', &format!("{}{indent}", self.newline())))
    }

    /// The indent of the line that holds this position.
    fn indent_at(&self, position: usize) -> &str {
        indent_of(self.text[..position].rsplit('\n').next().unwrap_or_default())
    }

    fn indent_unit(&self) -> &str {
        let keys = self.text.lines().filter(|line| line.trim_start().starts_with('"'));
        keys.map(indent_of).find(|indent| !indent.is_empty()).unwrap_or("  ")
    }
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Each item's name, start and value.
fn children<'a>(node: &'a ast::Value<'a>) -> Result<Vec<(String, usize, &'a ast::Value<'a>)>> {
    Ok(match node {
        ast::Value::Object(object) => {
            object.properties.iter().map(|item| (item.name.as_str().to_owned(), item.start(), &item.value)).collect()
        }
        ast::Value::Array(array) => {
            array.elements.iter().enumerate().map(|(index, item)| (index.to_string(), item.start(), item)).collect()
        }
        _ => bail!("neither an object nor a list"),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn appended(text: &str) -> String {
        let mut document = Document { text: text.to_owned() };
        document.append(&[], Some("z"), &[1]).unwrap();
        document.text
    }

    #[test]
    fn an_item_follows_the_style_of_its_neighbours() {
        assert_eq!(appended(r#"{"a": 1}"#), r#"{"a": 1, "z": [1]}"#);
        assert_eq!(appended("{\n\t\"a\": 1 // why\n}"), "{\n\t\"a\": 1, // why\n\t\"z\": [\n\t\t1\n\t]\n}");
        assert_eq!(appended("{\r\n \"a\": 1,\r\n}"), "{\r\n \"a\": 1,\r\n \"z\": [\r\n  1\r\n ],\r\n}");
    }

    #[test]
    fn removal_never_pulls_code_into_a_comment() {
        let mut document = Document { text: "{\"a\": 1, // why\n\"z\": 2}".to_owned() };
        document.remove(&[], "z").unwrap();
        assert_eq!(document.text, "{\"a\": 1 // why\n}");
    }
}
