//! What a prompt or a reply does. Text is read as the speaker's own words, folded and cut into sentences.
//!
//! Phrases live in one cue file for each language, which the build script compiles to tables: see `cues.rs`.
//! Work is linear in the text, and only the two ends of a long text are looked at.

pub mod claim;
mod code;
mod cues;
mod grammar;
pub mod label;
pub mod model;
mod own;
pub mod prompt;
pub mod reply;
pub mod request;
pub mod restate;
mod split;
#[cfg(test)]
mod tests;
mod text;
mod vocabulary;

use code::{BREAK, QUESTION, Word, word};
use cues::{Classes, Cues, Hit};
pub use model::Model;
use split::{CODE, NUMBER, QUOTE};
use text::{Sentence, Text};

/// Declares a module that holds a topic's table and its class constants.
macro_rules! include_cues {
    ($module:ident, $name:literal) => {
        // A class that only feeds a model is never named in code.
        #[allow(dead_code)]
        mod $module {
            include!(concat!(env!("OUT_DIR"), "/", $name, ".cues.rs"));
        }
    };
}
pub(crate) use include_cues;

include_cues!(common, "common");
