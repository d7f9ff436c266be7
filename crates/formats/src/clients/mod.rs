//! The registry. Each folder holds all that is true of one client, and no file outside the folders names one.

pub(crate) mod claude;
pub(crate) mod codex;
pub(crate) mod copilot;
pub(crate) mod cursor;
pub(crate) mod gemini;
pub(crate) mod generic;
pub(crate) mod vscode;

crate::client::registry! {
    claude::Claude,
    codex::Codex,
    gemini::Gemini,
    copilot::Copilot,
    vscode::Vscode,
    cursor::Cursor,
    generic::Generic,
}
