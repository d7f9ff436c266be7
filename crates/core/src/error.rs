use std::fmt;

/// Bad input. The message names the field and the cause, and is safe to print.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(message: impl AsRef<str>) -> Self {
        Self(crate::sanitize::line(message.as_ref(), 400))
    }

    pub fn field(name: &str, problem: &str) -> Self {
        Self::new(format!("`{}` {problem}", crate::sanitize::line(name, 100)))
    }

    /// Says which input the error is about, such as `event` or a file's name.
    #[must_use]
    pub fn within(self, source: &str) -> Self {
        Self(format!("{}: {}", crate::sanitize::line(source, 300), self.0))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
