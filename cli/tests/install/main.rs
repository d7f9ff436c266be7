//! `demur install`, `uninstall` and `doctor`, run as a person would on a throwaway machine.
// Elsewhere the home folder cannot be moved by setting HOME, and the hooks' lines need a POSIX shell.
#![cfg(unix)]

mod choosing;
mod commands;
mod doctor;
mod machine;
mod plugin;
mod releases;
mod reviewers;
mod round_trip;
mod settings;
mod status_line;
