//! Reads an event. The fields of every type are read side by side, since serde's tagged enums would first copy the
//! whole text, file contents included, and would not name a bad field.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::{Body, Event};
use crate::{Error, Result, ToolCall, ToolInput, Verdict, VerdictBy, field, json, time};

impl Event {
    /// Reads one event from JSON text.
    pub fn parse(text: &str) -> Result<Self> {
        let fields: Fields = json::parse(text)?;
        let required = |name: &str, text: Option<String>| text.ok_or_else(|| Error::field(name, "is missing"));
        let body = match fields.r#type {
            Type::Start => Body::Start,
            Type::Prompt => Body::Prompt { text: required("text", fields.text)? },
            Type::Reply => Body::Reply { text: required("text", fields.text)?, late: fields.late.unwrap_or(false) },
            Type::Tool => Body::Tool(ToolCall {
                name: required("name", fields.name)?,
                input: fields.input.unwrap_or_default(),
                ok: fields.ok,
                created: fields.created.unwrap_or(false),
                paths: fields.paths.unwrap_or_default(),
                output: fields.output,
                run: fields.run,
                task: fields.task,
            }),
            Type::Stop => Body::Stop,
            Type::Verdict => Body::Verdict {
                finding: required("finding", fields.finding)?,
                verdict: Verdict {
                    right: fields.right.ok_or_else(|| Error::field("right", "is missing"))?,
                    by: fields.by.unwrap_or_default(),
                },
            },
        };
        let given = |text: Option<String>| text.filter(|text| !text.is_empty());
        Ok(Self {
            body,
            session: given(fields.session).unwrap_or_else(|| super::UNNAMED_SESSION.into()),
            client: given(fields.client).unwrap_or_else(|| super::UNNAMED_CLIENT.into()),
            at: fields.at.map(|Time(at)| at),
            id: given(fields.id.map(|Id(id)| id)),
            cwd: given(fields.cwd),
            agent: given(fields.agent),
            agent_type: given(fields.agent_type),
            model: given(fields.model),
            calls_hidden: fields.calls_hidden.unwrap_or(false),
        })
    }
}

/// Null means absent.
#[derive(Deserialize)]
#[serde(expecting = "an object with a `type`")]
struct Fields {
    #[serde(deserialize_with = "field::any_case")]
    r#type: Type,
    #[serde(rename = "v")]
    _version: Option<Version>,
    session: Option<String>,
    client: Option<String>,
    at: Option<Time>,
    id: Option<Id>,
    cwd: Option<String>,
    agent: Option<String>,
    agent_type: Option<String>,
    model: Option<String>,
    calls_hidden: Option<bool>,
    text: Option<String>,
    late: Option<bool>,
    name: Option<String>,
    input: Option<ToolInput>,
    ok: Option<bool>,
    created: Option<bool>,
    paths: Option<Vec<String>>,
    output: Option<String>,
    run: Option<demur_calls::Runs>,
    task: Option<String>,
    finding: Option<String>,
    right: Option<bool>,
    by: Option<VerdictBy>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Start,
    Prompt,
    Reply,
    Tool,
    Stop,
    Verdict,
}

struct Version;

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(version: D) -> std::result::Result<Self, D::Error> {
        field::version(version).map(|_| Self)
    }
}

struct Time(i64);

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(at: D) -> std::result::Result<Self, D::Error> {
        let value = Value::deserialize(at)?;
        let at = match &value {
            Value::String(text) => time::parse(text).or_else(|| time::from_number(text.parse::<u64>().ok()? as f64)),
            other => other.as_f64().and_then(time::from_number),
        };
        at.map(Self).ok_or_else(|| field::mismatch(&value.to_string(), "an RFC 3339 time or epoch milliseconds"))
    }
}

/// Some hosts number their events.
struct Id(String);

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(id: D) -> std::result::Result<Self, D::Error> {
        match Value::deserialize(id)? {
            Value::String(id) => Ok(Self(id)),
            Value::Number(id) => Ok(Self(id.to_string())),
            other => Err(field::mismatch(&other.to_string(), "a string")),
        }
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
        let text = r#"{"type":"tool","name":"Edit","input":{"file_path":"a.rs"},"ok":false,"created":true,"paths":["b"],"output":"o","run":{"test":"failed"},"task":"t","session":"s","client":"c","at":5,"id":"i","cwd":"/p","agent":"a","agent_type":"t","model":"m","calls_hidden":true}"#;
        let verdict = r#"{"type":"verdict","finding":"f","right":false,"by":"judge","session":"s","client":"c"}"#;
        for text in [text, verdict] {
            assert_eq!(json::to_string(&Event::parse(text).unwrap()), text);
        }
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
            (r#"{"type":"tool","name":"x","paths":[1]}"#, "`paths[0]`"),
            (r#"{"type":"verdict","right":false}"#, "`finding`"),
            (r#"{"type":"verdict","finding":"f"}"#, "`right`"),
            (r#"{"type":"verdict","finding":"f","right":true,"by":"me"}"#, "`by`"),
            (r#"{"type":"stop","at":"noon"}"#, "`at`"),
            (r#"{"type":"stop","session":7}"#, "`session`"),
            (r#"{"type":"stop","v":2}"#, "`v`"),
        ] {
            let error = Event::parse(text).unwrap_err().to_string();
            assert!(error.contains(field), "{text}: {error}");
        }
    }
}
