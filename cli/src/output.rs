//! What the reports of install and doctor share.

use demur_core::sanitize;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Replaces what a terminal would obey. Unlike `sanitize::line`, it keeps the spacing of a path or a diff.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| sanitize::is_unprintable(c) && c != '\t', "\u{fffd}")
}
