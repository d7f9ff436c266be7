//! The registry. Each folder holds all that is true of one client, and no file outside the folders names one.

mod claude;
mod codex;
mod copilot;
mod cursor;
mod gemini;
mod generic;
mod messages;
mod opencode;
mod vscode;

crate::client::registry! {
    // Clients are asked from the bottom up, and the others' records may look like messages.
    Messages => messages,
    Claude => claude,
    Codex => codex,
    Gemini => gemini,
    Copilot => copilot,
    Vscode => vscode,
    Cursor => cursor,
    Opencode => opencode,
    Generic => generic,
}
