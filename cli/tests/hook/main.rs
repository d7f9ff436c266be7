//! `demur hook` and `demur mute`, run as the clients run them: a process a payload, in a throwaway home.

mod claude;
mod codex;
mod copilot;
mod cursor;
#[cfg(unix)]
mod faults;
mod gemini;
mod generic;
mod input;
mod parallel;
mod rig;
mod silence;
mod storage;
mod vscode;
