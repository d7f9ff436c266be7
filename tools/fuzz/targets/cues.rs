//! The cue compiler. It is part of a build script, so its files are included by path. The `text` target has the matcher.
#![no_main]

#[allow(dead_code)] // The matcher uses the rest.
#[path = "../../../crates/language/src/code.rs"]
mod code;
#[path = "../../../crates/language/build/emit.rs"]
mod emit;
#[path = "../../../crates/language/build/parse.rs"]
mod parse;

libfuzzer_sys::fuzz_target!(|source: &str| {
    // A faulty file is an error, not a crash.
    compile(source).ok();
});

fn compile(source: &str) -> Result<(), String> {
    let folds = parse::folds(source).unwrap_or_default();
    emit::folds(&folds);
    let (mut language, mut topics) = (parse::Language::default(), Vec::new());
    parse::cues(source, &folds, &mut language, &mut topics, true)?;
    let words = language.words();
    let (vocabulary, languages) = (Vec::from_iter(words.iter().copied()), [language]);
    emit::vocabulary(&vocabulary, &words)?;
    topics.iter().enumerate().try_for_each(|(index, topic)| emit::cues(index, topic, &languages, &vocabulary).map(drop))
}
