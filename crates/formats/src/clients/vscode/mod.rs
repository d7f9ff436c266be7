//! The chat built into VS Code. The editor saves each session (`session`), and Copilot Chat may keep a transcript of it.

mod hook;
mod install;
mod logs;
mod markup;
mod part;
mod reader;
mod rounds;
mod session;
mod steps;
mod transcript;
mod turn;
mod uri;

pub(super) use install::INSTALL;
pub(super) use reader::Reader;

use crate::client::{Adapter, Home, Spec};

pub(super) static ADAPTER: Adapter = Adapter {
    spec: Spec {
        id: "vscode",
        title: "VS Code",
        resume: None,
        export: Some("The file that `Chat: Export Chat` saves"),
        home: Home::new(".copilot", None),
        logs: &[logs::STORAGE],
    },
    logs: &logs::Storage,
    hooks: Some(&hook::Protocol),
};
