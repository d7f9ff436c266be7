use std::fmt;

use crate::{mask, sanitize};

/// Bad input. The message names the field and the cause, and is safe to print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(message: impl AsRef<str>) -> Self {
        Self(sanitize::line(message.as_ref(), 400))
    }

    pub fn field(name: &str, problem: &str) -> Self {
        Self::new(format!("`{}` {problem}", sanitize::line(name, 100)))
    }

    /// Words an error of serde_json's about the field at `path`, which is empty for the whole text.
    pub fn from_json(path: &str, error: &serde_json::Error) -> Self {
        let whole = error.to_string();
        if whole.starts_with("recursion limit") {
            return Self::new("nested too deep: the limit is under 128 levels");
        } else if !error.is_data() {
            return Self::new(format!("not valid JSON: {whole}"));
        }
        let message =
            whole.rsplit_once(" at line ").filter(|_| error.line() > 0).map_or(&*whole, |(message, _)| message);
        if let Some(name) = message.strip_prefix("missing field ") {
            let name = name.trim_matches('`');
            return Self::field(&if path.is_empty() { name.into() } else { format!("{path}.{name}") }, "is missing");
        }
        let problem = match message.rsplit_once(", expected ") {
            Some((found, known)) if found.starts_with("unknown field") => {
                format!("is not a known key; expected {known}")
            }
            Some((found, expected)) => {
                let prefixes = ["invalid type: ", "invalid value: ", "unknown variant "];
                let found = prefixes.iter().find_map(|prefix| found.strip_prefix(prefix)).unwrap_or(found);
                // The value is outside text, and could be a key that was put in the wrong place.
                format!("must be {expected}, not {}", sanitize::line(&mask::head(found, 200), 50))
            }
            None => message.into(),
        };
        if path.is_empty() { Self::new(problem) } else { Self::field(path, &problem) }
    }

    /// Says which input the error is about, such as `event` or a file's name.
    #[must_use]
    pub fn within(self, source: &str) -> Self {
        Self(format!("{}: {}", sanitize::line(source, 300), self.0))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
