//! The agent built into VS Code. Its transcript has Copilot's format.

pub(crate) mod hook;

use crate::client::{Adapter, Home, Logs, Spec};

pub(crate) struct Vscode;

impl Adapter for Vscode {
    fn spec(&self) -> &'static Spec {
        const SPEC: Spec = Spec { id: "vscode", title: "VS Code", home: Home::new(".copilot", None), logs: &[] };
        &SPEC
    }
}

impl Logs for Vscode {}
