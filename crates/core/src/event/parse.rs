//! Reads an event field by field, so that every error names its field.

use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Body, EVENT_VERSION, Event, ToolCall, ToolInput};
use crate::json::{self, mismatch};
use crate::{Error, Result, time};

const FIELDS: [&str; 16] = [
    "type",
    "v",
    "session",
    "client",
    "at",
    "id",
    "cwd",
    "agent",
    "agent_type",
    "text",
    "late",
    "name",
    "ok",
    "created",
    "paths",
    "output",
];

impl Event {
    /// Reads one event from JSON text.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_recorded(text).map(|(event, _)| event)
    }

    /// Reads one line of a log, with the `outcome` that was recorded beside the event, if any.
    pub fn parse_recorded(text: &str) -> Result<(Self, Option<Box<RawValue>>)> {
        let mut fields: Fields = json::parse(text)?;
        Ok((fields.event()?, fields.outcome))
    }
}

/// The known fields of an event, not yet checked. Null means absent.
#[derive(Default)]
struct Fields {
    values: [Value; FIELDS.len()],
    input: ToolInput,
    outcome: Option<Box<RawValue>>,
}

fn slot(name: &str) -> Option<usize> {
    FIELDS.iter().position(|field| *field == name)
}

impl Fields {
    fn event(&mut self) -> Result<Event> {
        self.check_version()?;
        Ok(Event {
            body: self.body()?,
            session: self.name("session")?.unwrap_or_else(|| "default".into()),
            client: self.name("client")?.unwrap_or_else(|| "generic".into()),
            at: self.time()?,
            id: self.id()?,
            cwd: self.name("cwd")?,
            agent: self.name("agent")?,
            agent_type: self.name("agent_type")?,
        })
    }

    fn body(&mut self) -> Result<Body> {
        let kind = self.required("type")?;
        Ok(match kind.trim().to_ascii_lowercase().as_str() {
            "start" => Body::Start,
            "prompt" => Body::Prompt { text: self.required("text")? },
            "reply" => Body::Reply { text: self.required("text")?, late: self.flag("late")?.unwrap_or(false) },
            "tool" => Body::Tool(ToolCall {
                name: self.required("name")?,
                input: std::mem::take(&mut self.input),
                ok: self.flag("ok")?,
                created: self.flag("created")?.unwrap_or(false),
                paths: self.paths()?,
                output: self.text("output")?,
            }),
            "stop" => Body::Stop,
            _ => return Err(mismatch("type", "start, prompt, reply, tool or stop", &Value::String(kind))),
        })
    }

    fn check_version(&mut self) -> Result<()> {
        match self.take("v") {
            Value::Null => Ok(()),
            version if version.as_f64() == Some(EVENT_VERSION.into()) => Ok(()),
            other => Err(mismatch("v", "1, the format that this version of demur reads", &other)),
        }
    }

    fn take(&mut self, field: &str) -> Value {
        slot(field).map_or(Value::Null, |slot| self.values[slot].take())
    }

    fn text(&mut self, field: &str) -> Result<Option<String>> {
        match self.take(field) {
            Value::Null => Ok(None),
            Value::String(text) => Ok(Some(text)),
            other => Err(mismatch(field, "a string", &other)),
        }
    }

    fn required(&mut self, field: &str) -> Result<String> {
        self.text(field)?.ok_or_else(|| Error::field(field, "is missing"))
    }

    /// A string for which empty means absent.
    fn name(&mut self, field: &str) -> Result<Option<String>> {
        Ok(self.text(field)?.filter(|text| !text.is_empty()))
    }

    fn flag(&mut self, field: &str) -> Result<Option<bool>> {
        match self.take(field) {
            Value::Null => Ok(None),
            Value::Bool(flag) => Ok(Some(flag)),
            other => Err(mismatch(field, "true or false", &other)),
        }
    }

    fn id(&mut self) -> Result<Option<String>> {
        match self.take("id") {
            Value::Null => Ok(None),
            Value::String(id) => Ok(Some(id).filter(|id| !id.is_empty())),
            Value::Number(id) => Ok(Some(id.to_string())),
            other => Err(mismatch("id", "a string", &other)),
        }
    }

    fn time(&mut self) -> Result<Option<i64>> {
        let value = self.take("at");
        let at = match &value {
            Value::Null => return Ok(None),
            Value::String(text) => time::parse(text).or_else(|| time::from_number(text.parse::<u64>().ok()? as f64)),
            other => other.as_f64().and_then(time::from_number),
        };
        at.map(Some).ok_or_else(|| mismatch("at", "an RFC 3339 time or epoch milliseconds", &value))
    }

    fn paths(&mut self) -> Result<Vec<String>> {
        let wrong = |found: &Value| mismatch("paths", "an array of strings", found);
        match self.take("paths") {
            Value::Null => Ok(Vec::new()),
            Value::Array(items) => items
                .into_iter()
                .map(|item| if let Value::String(path) = item { Ok(path) } else { Err(wrong(&item)) })
                .collect(),
            other => Err(wrong(&other)),
        }
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(FieldsVisitor)
    }
}

struct FieldsVisitor;

impl<'de> Visitor<'de> for FieldsVisitor {
    type Value = Fields;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an event, which is an object with a `type`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> std::result::Result<Fields, A::Error> {
        let mut fields = Fields::default();
        while let Some(key) = map.next_key::<String>()? {
            match (key.as_str(), slot(&key)) {
                (_, Some(slot)) => fields.values[slot] = map.next_value()?,
                ("input", _) => fields.input = map.next_value()?,
                ("outcome", _) => fields.outcome = map.next_value()?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(fields)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_type_is_required() {
        assert_eq!(Event::parse(r#"{"type":"stop","session":null,"extra":[1]}"#), Ok(Event::new(Body::Stop)));
    }

    #[test]
    fn an_event_survives_a_round_trip() {
        let text = r#"{"type":"tool","name":"Edit","input":{"file_path":"a.rs"},"ok":false,"created":true,"paths":["b"],"output":"o","session":"s","client":"c","at":5,"id":"i","cwd":"/p","agent":"a","agent_type":"t"}"#;
        assert_eq!(json::to_string(&Event::parse(text).unwrap()), text);
    }

    #[test]
    fn so_does_a_time_whose_number_would_be_misread() {
        for time in ["0001-01-01T00:00:00.001Z", "1971-06-01T12:00:00.250Z"] {
            let event = Event { at: time::parse(time), ..Event::new(Body::Stop) };
            assert!(json::to_string(&event).contains(time));
            assert_eq!(Event::parse(&json::to_string(&event)), Ok(event));
        }
    }

    #[test]
    fn errors_name_the_field() {
        for (text, field) in [
            (r#"{}"#, "`type`"),
            (r#"[]"#, "`type`"),
            (r#"{"type":"thought"}"#, "`type`"),
            (r#"{"type":"prompt"}"#, "`text`"),
            (r#"{"type":"reply","text":"","late":1}"#, "`late`"),
            (r#"{"type":"tool"}"#, "`name`"),
            (r#"{"type":"tool","name":"x","ok":"yes"}"#, "`ok`"),
            (r#"{"type":"tool","name":"x","paths":[1]}"#, "`paths`"),
            (r#"{"type":"stop","at":"noon"}"#, "`at`"),
            (r#"{"type":"stop","session":7}"#, "`session`"),
            (r#"{"type":"stop","v":2}"#, "`v`"),
        ] {
            let error = Event::parse(text).unwrap_err().to_string();
            assert!(error.contains(field), "{text}: {error}");
        }
    }
}
