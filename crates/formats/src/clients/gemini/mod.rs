//! Gemini CLI.

pub(crate) mod hook;
mod logs;
pub(crate) mod transcript;

use crate::client::{Adapter, Home, Spec};

pub(crate) struct Gemini;

impl Adapter for Gemini {
    fn spec(&self) -> &'static Spec {
        const SPEC: Spec = Spec {
            id: "gemini",
            title: "Gemini CLI",
            home: Home { inside_variable: ".gemini", ..Home::new(".gemini", Some("GEMINI_CLI_HOME")) },
            logs: &[logs::PROJECTS],
        };
        &SPEC
    }
}
